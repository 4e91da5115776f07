//! Guesses what a misspelt name was meant to be.

/// Comparing is quadratic in length, and nobody misspells a name this long by hand.
const LONGEST: usize = 100;

/// The known name nearest to `written`, if any is near enough to be a slip. The first wins a tie.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = folded(written);
    let length = written.chars().count();
    if length > LONGEST {
        return None;
    }
    // One slip in three letters; a name of one letter is near to nothing but its other case.
    let allowed = ((length + 1) / 3).min(3);
    known
        .into_iter()
        .filter(|name| name.chars().count().abs_diff(length) <= allowed)
        .map(|name| (strsim::osa_distance(&written, &folded(name)), name))
        .filter(|&(slips, _)| slips <= allowed)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, name)| name)
}

fn folded(name: &str) -> String {
    name.to_lowercase().replace([' ', '-'], "_")
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn slips_case_and_separators_are_forgiven() {
        let known = ["coin", "met_mara", "health"];
        assert_eq!(nearest("cion", known), Some("coin"));
        assert_eq!(nearest("Met-Mara", known), Some("met_mara"));
        assert_eq!(nearest("helth", known), Some("health"));
    }

    #[test]
    fn a_different_word_gets_no_guess() {
        assert_eq!(nearest("gold", ["coin", "health"]), None);
        assert_eq!(nearest("x", ["y"]), None);
    }
}
