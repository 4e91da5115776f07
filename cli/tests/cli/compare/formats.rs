//! The Markdown, the page and the folder of a comparison.

use serde_json::json;

use super::{both, toss};
use crate::assert_says;

#[test]
fn a_writers_text_stays_text() {
    let id = "<b>x</b>|@all [y](z)\u{1b}[2J";
    let old = json!({"title": "</title><script>", "cards": [{"id": "a"}]});
    let new =
        json!({"title": "</title><script>", "cards": [{"id": "a"}, {"id": id}, {"id": "a`<i>"}]});
    let desk = both(&old.to_string(), &new.to_string());
    let markdown = desk.compare("--format markdown").exits(0).out;
    assert_says(&markdown, r"card '\<b\>x\</b\>&#124;@&#8203;all \[y\](z)");
    assert_says(&markdown, r"card \`a\`\<i\>\` is added");
    assert!(
        markdown.lines().filter(|it| it.starts_with('|')).all(|it| it.matches('|').count() == 6)
    );
    let html = desk.compare("--format html").exits(0).out;
    assert!(
        html.contains("&lt;b&gt;x&lt;/b&gt;")
            && !html.contains("<b>x")
            && !html.contains("</title><script>")
    );
    assert!(!desk.compare("").exits(0).out.contains('\u{1b}'));
}

#[test]
fn markdown_fits_a_comment_however_much_has_changed() {
    let cards = |stem: &str| {
        let card = |nth| json!({"id": format!("{}{nth}", stem.repeat(300))});
        json!({"cards": Vec::from_iter((0..500).map(card))}).to_string()
    };
    let desk = both(&cards("<"), &cards("@"));
    let markdown = desk.compare("--runs 20 --turns 3 --format markdown").exits(0).out;
    assert!(markdown.len() < 65_536);
    assert_says(&markdown, "… and 985 more");
    assert_eq!(desk.compare("--runs 20 --turns 3 --verbose").out.matches(" is added").count(), 500);
}

#[test]
fn a_folder_takes_all_three_forms_and_nothing_of_the_users_is_written_over() {
    let desk = both(&toss(50), &toss(60)).with("taken/compare.md", "mine");
    for _ in 0..2 {
        desk.compare("--out changes --deny").exits(1);
    }
    assert_eq!(desk.read("changes/compare.json"), desk.compare("--json --deny").out);
    assert_says(&desk.read("changes/compare.md"), "**It fails: 2 changes are denied.**");
    assert_says(&desk.read("changes/compare.html"), "2 changes: 2 in endings.");
    assert_says(&desk.compare("--out taken").exits(2).err, "is in the way");
    assert_eq!(desk.read("taken/compare.md"), "mine");
}
