//! The decks that readers are shown must work.

use crate::*;

fn listed(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn every_deck_in_the_documents_loads_without_a_diagnostic() {
    let pages = listed(".").filter(|path| path.ends_with("README.md")).chain(listed("docs"));
    let mut decks = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        let blocks = text.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next());
        for block in blocks.filter(|block| block.lines().any(|line| line.starts_with("cards:"))) {
            let drawn = deck(block).draw("");
            assert!(drawn.status == Some(0) && drawn.err.is_empty(), "{page:?}:\n{}", drawn.err);
            decks += 1;
        }
    }
    assert!(decks > 0);
}

#[test]
fn every_example_deck_simulates_with_no_problem() {
    let decks: Vec<_> = listed("decks").filter(|path| !path.ends_with("README.md")).collect();
    assert!(!decks.is_empty());
    for path in decks {
        let sim = Ran::of(command(repository(), "sim").arg(&path)).exits(0);
        assert!(sim.err.is_empty() && sim.out.contains("\n✓ "), "{}{}", sim.err, sim.out);
    }
}
