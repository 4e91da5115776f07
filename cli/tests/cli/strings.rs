//! `storydeck strings`, as a writer, a translator and a CI job use it.

use crate::*;

const FERRY: &str = "
qualities: {coin: 3}
cards:
  - id: ferry
    title: The ferryman
    text: He looks at your {coin} coins.
    choices:
      - {id: pay, label: Pay him}
";
const FRENCH: [(&str, &str); 3] = [
    ("The ferryman", "Le passeur"),
    ("He looks at your {coin} coins.", "Il regarde vos {coin} pièces."),
    ("Pay him", "Le payer"),
];
const SHEET: &str = "id,source,translation
card/ferry/title,The ferryman,Le passeur
card/ferry/text,He looks at your {coin} coins.,Il regarde vos {coin} pièces.
card/ferry/pay/label,Pay him,Le payer
";
const FILES: [&str; 2] = ["fr.po", "fr.csv"];

fn naming(file: &str, yaml: &str) -> Desk {
    deck(&format!("languages: {{source: en, translations: {{fr: {file}}}}}\n{yaml}"))
}

impl Desk {
    fn strings(&self, flags: &str) -> Ran {
        self.run(&format!("strings deck.yaml {flags}"))
    }

    #[track_caller]
    fn edited(self, name: &str, old: &str, new: &str) -> Self {
        let text = self.read(name);
        assert!(text.contains(old), "no {old:?} in:\n{text}");
        self.with(name, &text.replace(old, new))
    }

    fn french(&self) -> Value {
        self.strings("--json --deny nothing").json()["languages"][0].take()
    }

    fn line_ids(&self) -> Vec<String> {
        let listed = self.strings("--json --deny nothing").json();
        ids(&listed["lines"]).into_iter().map(String::from).collect()
    }
}

/// Begins the file, and fills it in as a translator would.
fn translated(file: &str, yaml: &str, french: &[(&str, &str)]) -> Desk {
    let desk = naming(file, yaml);
    desk.strings("--update").exits(0);
    french.iter().fold(desk, |desk, (source, text)| match file.ends_with(".po") {
        true => {
            let before = format!("msgid \"{source}\"\nmsgstr \"");
            desk.edited(file, &before, &format!("{before}{text}"))
        }
        false => desk.edited(file, &format!(",{source},"), &format!(",{source},{text}")),
    })
}

#[test]
fn a_translation_is_begun_filled_in_and_passed() {
    for file in FILES {
        let desk = naming(file, FERRY);
        assert_says(&desk.draw("").exits(2).err, "storydeck strings DECK --update");
        assert_says(&desk.strings("--update").exits(0).out, "0 of 3 translated, 3 missing");
        assert_says(&desk.strings("").exits(1).out, "missing card/ferry/title deck.yaml:6");
        desk.strings("--deny stale").exits(0);
        desk.draw("").exits(0);

        let desk = translated(file, FERRY, &FRENCH);
        assert_says(&desk.strings("").exits(0).out, "✓ fr 3 of 3 translated");
        let before = desk.read(file);
        assert_eq!(desk.strings("--update --json").json()["languages"][0]["written"], false);
        assert_eq!(desk.read(file), before);
    }
}

#[test]
fn a_reworded_line_is_stale_until_its_mark_is_removed() {
    for (file, mark) in [("fr.po", "#, fuzzy\n"), ("fr.csv", "stale")] {
        let mut desk = translated(file, FERRY, &FRENCH);
        for (old, new) in [("Pay him", "Rob him"), ("Rob him", "Thank him")] {
            desk = desk.edited("deck.yaml", old, new);
            assert_says(&desk.strings("").exits(1).out, &format!("was Pay him now {new}"));
            desk.strings("--update").exits(0);
            assert_eq!(desk.french()["stale"][0]["translation"], "Le payer");
        }
        desk.edited(file, mark, "").strings("").exits(0);
    }
}

#[test]
fn a_renamed_card_keeps_its_translations_to_be_looked_at() {
    for file in FILES {
        let desk = translated(file, FERRY, &FRENCH).edited("deck.yaml", "id: ferry", "id: boat");
        desk.strings("--update").exits(0);
        let french = desk.french();
        assert_eq!(item(&french["stale"], "card/boat/title")["translation"], "Le passeur");
        assert_eq!((ids(&french["stale"]).len(), ids(&french["left_over"]).len()), (3, 0));
    }
}

#[test]
fn a_deleted_line_is_left_over_and_comes_back() {
    for file in FILES {
        let desk = translated(file, FERRY, &FRENCH).edited("deck.yaml", "title:", "#title:");
        let desk = desk.edited("deck.yaml", "id: ferry", "id: ferry\n    pile: none");
        desk.strings("--update").exits(0);
        assert_eq!(ids(&desk.french()["left_over"]), ["card/ferry/title"]);
        desk.strings("").exits(0);
        desk.strings("--deny left-over").exits(1);
        assert_eq!(desk.edited("deck.yaml", "#title:", "title:").french()["translated"], 3);
    }
}

const TALK: &str = "
chapters:
  - id: one
    title: Landfall
    beats:
      - {kind: say, speaker: ana, text: We need rope for the cliff.}
      - {kind: say, speaker: ana, text: Follow me.}
";

/// Translators' files hold these, so they can never change.
#[test]
fn an_unnamed_line_keeps_its_id_wherever_it_moves() {
    let before = deck(TALK).line_ids();
    let says = ["chapter/one/say/text~0e788b11", "chapter/one/say/text~8ea37396"];
    assert_eq!(before, ["chapter/one/title", "speaker/ana/name", says[0], says[1]]);
    let added = "beats:\n      - {kind: say, speaker: ana, text: Land!}";
    let mut after = deck(&TALK.replace("beats:", added)).line_ids();
    after.remove(2);
    assert_eq!(after, before);
}

#[test]
fn a_reworded_unnamed_line_is_matched_by_likeness_and_a_new_one_is_not() {
    let french = [("We need rope for the cliff.", "Il faut une corde."), ("Follow me.", "Venez.")];
    let desk =
        translated("fr.po", TALK, &french).edited("deck.yaml", "need rope", "need more rope");
    let french = desk.edited("deck.yaml", "Follow me.", "Wait here.").french();
    assert_eq!(ids(&french["stale"]).len(), 1);
    assert_eq!(french["stale"][0]["translation"], "Il faut une corde.");
    assert_eq!(french["left_over"][0]["translation"], "Venez.");
}

#[test]
fn an_update_keeps_a_translator_s_comments_flags_and_header() {
    let kept = ["# Or « nocher »?\n", "#, no-wrap\n", "\"Last-Translator: Odile\\n\"\n"];
    let context = "msgctxt \"card/ferry/title\"";
    let desk = translated("fr.po", FERRY, &FRENCH)
        .edited("fr.po", context, &format!("{}{}{context}", kept[0], kept[1]))
        .edited("fr.po", "\"MIME", &format!("{}\"MIME", kept[2]))
        .edited("fr.po", "\"Le passeur\"", "\"\"\n\"Le \"\n\"passeur\"")
        .edited("deck.yaml", "Pay him", "Pay her");
    desk.strings("--update").exits(0);
    let file = desk.read("fr.po");
    assert!(kept.iter().chain(&["msgstr \"Le passeur\""]).all(|it| file.contains(it)), "{file}");
}

#[test]
fn an_update_keeps_a_sheet_s_title_separator_and_own_columns() {
    let sheet = "Ferry, in French\n\nTranslation;Who;ID;Source\n;;;\nLe passeur;Odile;card/ferry/title;The ferryman\n";
    let desk = naming("fr.csv", FERRY).with("fr.csv", sheet);
    desk.strings("--update").exits(0);
    let file = desk.read("fr.csv");
    assert!(file.starts_with("\u{feff}\"Ferry, in French\"\r\nid;"), "{file}");
    assert!(file.contains(";Who\r\n") && file.contains(";The ferryman;Le passeur;;;Odile\r\n"));
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let utf_16 =
        [0xfeff].into_iter().chain(SHEET.replace(',', "\t").encode_utf16().collect::<Vec<_>>());
    let quoted = SHEET.lines().map(|line| format!("\"{}\"\r\n", line.replace(',', "\",\"")));
    for bytes in [
        format!("sep=;\r\n{}", SHEET.replace(',', ";").replace('\n', "\r\n")).into_bytes(),
        SHEET.replace('\n', "\r").replace("id,source", " Id , SOURCE").into_bytes(),
        format!("\u{feff}{SHEET},,\n{SHEET}").into_bytes(),
        SHEET.replace(',', ", ").into_bytes(),
        quoted.collect::<String>().into_bytes(),
        utf_16.flat_map(u16::to_le_bytes).collect(),
    ] {
        let desk = naming("fr.csv", FERRY);
        fs::write(desk.path("fr.csv"), bytes).unwrap();
        desk.strings("--language fr --out out.po").exits(0);
        let file = desk.read("out.po");
        assert!(FRENCH.iter().all(|(_, it)| file.contains(&format!("msgstr \"{it}\""))), "{file}");
    }
}

#[test]
fn awkward_words_survive_both_formats_and_no_cell_is_a_formula() {
    let yaml =
        r#"cards: [{id: a, title: "=1+1", text: "- \"Who's there?\"; a \\{ and\na tab\t."}]"#;
    let desk = deck(yaml);
    desk.strings("--out a.csv").exits(0);
    let desk = desk.edited("a.csv", ",'=1+1,", ",'=1+1,'=2");
    let desk = desk.edited("a.csv", "tab\t.\",", "tab\t.\",\"'- \"\"Qui ?\"\"\n\\{\"");
    let desk = desk.with("deck.yaml", &naming("a.csv", yaml).read("deck.yaml"));
    desk.strings("--language fr --out b.po").exits(0);
    assert!(desk.read("b.po").contains("msgstr \"\"\n\"- \\\"Qui ?\\\"\\n\"\n\"\\\\{\"\n"));
    let desk = desk.edited("deck.yaml", "a.csv", "b.po");
    desk.strings("--language fr --out c.csv --deny missing,stale").exits(0);
    assert_eq!(desk.read("c.csv"), desk.read("a.csv"));
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_line_and_left_alone() {
    let row = |row: &str| format!("id,source,translation\n{row}\n");
    for (file, text, says) in [
        ("fr.csv", row("title,Hi,Bonjour, toi"), "stands under no column --> fr.csv:2"),
        ("fr.csv", row("title,Hi,\"Bonjour\nend,Bye,Adieu"), "where its cell ends --> fr.csv:2"),
        ("fr.csv", row("title,Hi,Salut\ntitle,Hi,Bonjour"), "translated twice --> fr.csv:3"),
        ("fr.csv", row("title,Hi, \"Salut\""), "before this cell's quote --> fr.csv:2"),
        ("fr.csv", row(",Hi,Salut"), "has no id --> fr.csv:2"),
        ("fr.csv", "id,title\nferry,Hi\n".into(), "no row names the columns"),
        ("fr.po", "msgctxt \"a\"\nmsgid \"b\"\nmsgstr \"c\n".into(), "never closed --> fr.po:3"),
        ("fr.po", "msgid \"b\"\nmsgstr \"c\"\n".into(), "has no `msgctxt` --> fr.po:1"),
        ("fr.po", "<<<<<<< HEAD\n".into(), "not what a PO file has here --> fr.po:1"),
    ] {
        let desk = naming(file, FERRY).with(file, &text);
        assert_says(&desk.strings("--update").exits(2).err, says);
        assert_eq!(desk.read(file), text);
    }
}

#[test]
fn a_file_whose_encoding_is_a_guess_is_read_but_never_rewritten() {
    let bytes: Vec<_> = SHEET.chars().map(|c| c as u8).collect();
    let desk = naming("fr.csv", FERRY);
    fs::write(desk.path("fr.csv"), &bytes).unwrap();
    assert_says(&desk.strings("").exits(0).err, "Windows-1252");
    assert_says(&desk.strings("--update").exits(2).err, "save it as UTF-8");
    assert_eq!(fs::read(desk.path("fr.csv")).unwrap(), bytes);
}

#[test]
fn a_wrong_name_in_a_translation_is_an_error_there_and_a_lost_value_a_warning() {
    for file in FILES {
        let desk = translated(file, FERRY, &FRENCH).edited(file, "vos {coin}", "vos {coins}");
        let refused = desk.strings("").exits(2).err;
        assert_says(&refused, &format!("--> {file}:"));
        assert_says(&refused, "did you mean `coin`?");
        let desk = desk.edited(file, "vos {coins}", "vos");
        assert_says(&desk.strings("").exits(0).err, "leaves out `{coin}`");
        assert_eq!(desk.draw("").exits(0).err, "");
    }
}

#[test]
fn a_call_that_names_no_translation_is_refused_and_writes_nothing() {
    assert_says(&deck(FERRY).strings("").exits(0).out, "The deck names no translation");
    deck(FERRY).strings("--deny missing").exits(2);
    let desk = naming("fr.po", FERRY);
    assert_says(&desk.strings("--language de --update").exits(2).err, "it has fr");
    desk.strings("--language en --out en.po").exits(2);
    desk.strings("--out en.txt").exits(2);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_translation_in_a_folder_deck_is_never_taken_for_cards() {
    let desk = naming("fr.csv", FERRY).with("fr.csv", SHEET).with("old/de.csv", SHEET);
    let drawn = desk.run("draw . --all --json");
    assert_eq!(drawn.err, "");
    assert_eq!(ids(&drawn.json()["hand"]), ["ferry"]);
    assert_says(&desk.run("draw fr.csv").exits(2).err, "is a translation, not a deck");
}

#[test]
fn no_translation_changes_what_the_simulator_or_the_check_finds() {
    let yaml = "
qualities: {coin: {start: 0, min: 0, max: 4}, unread: {start: 0, max: 1}}
piles: {main: {hand: 2}}
cards:
  - {id: busk, title: Busk, sticky: true, tags: [work], do: 'coin += random(0, 2); unread += 1'}
  - {id: bet, sticky: true, when: chance(0.5), choices: [{id: high, do: coin += 2}, {id: low, do: coin -= 1}]}
  - {id: never, when: coin > 3 and coin < 2}
endings: [{id: rich, when: coin >= 4}]";
    let meddling = "{if since(bet) > 900 or played(#work) > 2 or chose(bet, high): {unread / 0}}";
    let plain = translated("fr.po", yaml, &[]);
    let french = translated("fr.po", yaml, &[("Busk", meddling)]);
    assert_eq!(french.french()["translated"], 1);
    for line in [
        "sim --runs 50 --turns 20 --details --player random,explorer",
        "check",
        "graph",
        "replay --run 3",
    ] {
        let [plain, french] =
            [&plain, &french].map(|it| it.run(&format!("{line} deck.yaml --json")));
        assert!(plain.out.starts_with('{'), "{}", plain.err);
        assert_eq!((plain.status, plain.out), (french.status, french.out), "{line}");
    }
}

fn played(desk: &Desk, line: &str, script: &str) -> String {
    fs::write(desk.path("script.txt"), script).unwrap();
    let script = fs::File::open(desk.path("script.txt")).unwrap();
    Ran::of(desk.command(line).stdin(script)).exits(0).out
}

#[test]
fn a_player_changes_language_in_mid_card_and_a_save_keeps_it() {
    let desk = translated("fr.po", FERRY, &FRENCH);
    let out = played(&desk, "play deck.yaml", "ferry\nlanguage fr\nsave at.json\n");
    let (english, french) = out.split_once("language fr").expect(&out);
    assert!(english.contains("Pay him") && french.contains("Le payer"), "{out}");
    assert_says(&played(&desk, "play deck.yaml --load at.json", ""), "Le payer");
    assert_says(&played(&desk, "play deck.yaml --load at.json --language en", ""), "Pay him");
    let out = played(&desk, "play deck.yaml --language fr", "ferry\n");
    assert_says(&out, "Il regarde vos 3 pièces.");
}

#[test]
fn the_lighthouse_is_all_in_french() {
    let ran = in_repository("strings decks/the-lighthouse --deny missing,stale,left-over --json");
    assert_eq!(ran.err, "");
    let listed = ran.json();
    let lines = ids(&listed["lines"]).len();
    assert!(lines > 80);
    assert_eq!(listed["languages"][0]["code"], "fr");
    assert_eq!(listed["languages"][0]["translated"], lines);
}
