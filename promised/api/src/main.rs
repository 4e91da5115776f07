//! Prints each public item in some files of rustdoc's JSON.

fn main() -> Result<(), public_api::Error> {
    for path in std::env::args().skip(1) {
        let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
        api.items().for_each(|item| println!("{item}"));
    }
    Ok(())
}
