//! Twee and HTML, as they are really saved.

use std::fs;

use storydeck_formats::{Load, Loaded};

use super::{Game, load, warnings};

const TWEE: &str = "Notes.\n::StoryData\n{\"start\":\"Café\"}\n:: Café [a b] {\"position\":\"1,1\"}\n\
                    <<if 1 < 2>>\\\n[[Tom's]]<</if>>\n[[Gone]]\n:: Tom's\nEnd.\n";

const HTML: &str = "<script>x = '<tw-storydata name=\"no\"></tw-storydata>'</script>\n\
    <tw-storydata hidden startnode=\"7\" name=\"One\" format=\"SugarCube\" format-version=\"2.36.1\">\n\
    <script type=\"text/twine-javascript\">setup.less = 1 < 2 && 1</script>\n\
    <tw-passagedata pid=\"1\" name=\"Tom&#39;s\" tags=\"\">End.</tw-passagedata>\n\
    <tw-passagedata pid=\"7\" name=\"Café\" tags=\"a b\">&lt;&lt;if setup.less&gt;&gt;\\\n\
    [[Tom&apos;s]]&lt;&lt;/if&gt;&gt;\n[[Gone]]</tw-passagedata></tw-storydata>\n";

pub(super) fn saved(files: &[(&str, &[u8])], path: &str) -> Loaded {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    storydeck_formats::load(folder.path().join(path)).unwrap()
}

#[test]
fn any_encoding_and_line_end_gives_the_clean_files_result() {
    for (name, text) in [("story.twee", TWEE), ("STORY.HTML", HTML)] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let forms: [Vec<u8>; 6] = [
            text.into(),
            text.replace('\n', "\r").into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(|letter| letter as u8).collect(),
        ];
        for bytes in forms {
            let loaded = saved(&[(name, &bytes)], name);
            let mut found = warnings(&loaded);
            found.retain(|it| it.0 != "encoding");
            assert_eq!(found, [("unknown-name", 7)], "{name}");
            let mut game = Game::of(loaded.deck(), 0);
            assert_eq!((game.plays("Café"), game.click("Tom's").text()), (1, "End.".into()));
        }
    }
}

#[test]
fn a_folder_is_its_twee_its_scripts_and_the_file_beside_them() {
    let files: [(&str, &[u8]); 5] = [
        ("a.tw", b"\xef\xbb\xbf:: Start\n<<set $n to setup.n>>[[End]]"),
        ("more/b.twee", b":: End"),
        ("code.js", b"setup.n = 3"),
        ("package.json", b"{\"name\": \"story\"}"),
        ("storydeck.yaml", b"endings: [{id: End}]"),
    ];
    let loaded = saved(&files, "");
    let mut game = Game::of(loaded.deck(), 0);
    assert_eq!(game.get("n"), "3");
    assert!(matches!(game.click("End").0.status(), storydeck_engine::Status::Ended(_)));
}

#[test]
fn one_story_of_an_archive_is_picked_by_name() {
    let archive = Load::text("all.html", &format!("{HTML}{}", HTML.replace("\"One\"", "\"Two\"")));
    assert!(archive.run().unwrap_err().to_string().contains("`One`, `Two`"));
    assert_eq!(archive.story("Two").run().unwrap().deck().title(), Some("Two"));
}

#[test]
fn names_are_unescaped_and_the_last_of_two_passages_wins() {
    let loaded = load(
        "::Start\n<<link \"Go\" \"A [1]\">><</link>>\n:: A \\[1\\] [x]\nFirst.\n::A \\[1\\]\nSecond.",
    );
    assert_eq!(warnings(&loaded), [("duplicate", 5)]);
    assert_eq!(Game::of(loaded.deck(), 0).click("A [1]").text(), "Second.");
}
