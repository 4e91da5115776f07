//! What the benchmarks that print a table have in common.

/// Whether a benchmark of this name is to run: `cargo bench` was given no filter, or one that fits.
pub fn is_wanted(name: &str) -> bool {
    let mut filters = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    filters.peek().is_none() || filters.any(|filter| name.contains(&filter))
}

/// Two or three digits, which is all that a shared machine can measure.
pub fn short(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 2.0) + usize::from(number < 20.0))
}

/// Prints a table as Markdown, unless it has no rows.
pub fn print_table(columns: &[&str], rows: &[Vec<String>]) {
    if !rows.is_empty() {
        println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
        rows.iter().for_each(|row| println!("| {} |", row.join(" | ")));
    }
}
