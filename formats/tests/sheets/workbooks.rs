//! XLSX and ODS. The samples were saved by LibreOffice 7.4.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::*;

fn sample(name: &str) -> Vec<u8> {
    fs::read(beside_tests("tests/sheets/samples").join(name)).unwrap()
}

/// A small workbook, with `old` replaced in its parts.
fn tampered(name: &str, old: &str, new: &str) -> Saved {
    let mut archive = ZipArchive::new(Cursor::new(csv("id,weight\na,77\n").as_form(name))).unwrap();
    let (mut changed, mut is_found) = (ZipWriter::new(Cursor::new(Vec::new())), false);
    for number in 0..archive.len() {
        let (mut part, mut text) = (archive.by_index(number).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        is_found |= text.contains(old);
        changed
            .start_file(String::from_utf8_lossy(part.name_raw()), SimpleFileOptions::DEFAULT)
            .unwrap();
        changed.write_all(text.replace(old, new).as_bytes()).unwrap();
    }
    assert!(is_found);
    file(name, changed.finish().unwrap().into_inner())
}

/// It has a merged title and heading, a merged condition, a padded id, percentages, formulas,
/// unticked boxes, curly quotes, and sheets of notes, of sums and of hidden cards.
#[test]
fn a_workbook_from_libreoffice_is_read_as_it_looks() {
    let meant = r#"
qualities: {coin: {start: 3, min: 0}, place: {values: [near bank, far bank]}, luck: {start: 0.5}, met: {start: false}}
endings: [{id: across, when: place == "far bank"}]
expect: [{ending: across, at_least: 90%, tolerance: 50%}]
cards:
  - id: busk
    title: Sing for pennies
    when: place == “near bank”
    weight: 0.25
    sticky: true
    text: "A café crowd.\nThey say “again”."
    do: coin += 1
    data: {Art: busk.png}
  - id: "007"
    title: The ferryman
    when: place == “near bank”
    weight: 0.5
    sticky: true
    choices: [{id: left, label: Pay, do: coin -= 2; place = "far bank"}, {id: right, label: Wait}]
  - {id: nap, when: coin < 2, weight: 2, sticky: true, text: =zzz}
  - {id: once, weight: 1.5}
"#;
    for name in ["ferry.xlsx", "ferry.ods"] {
        assert_reads_as(&file(name, sample(name)), meant);
    }
}

#[test]
fn dates_errors_and_hidden_sheets_are_reported_by_sheet_and_cell() {
    for name in ["spoilt.xlsx", "spoilt.ods"] {
        let book = file(name, sample(name));
        let spoilt = ["A2", "B3", "C4"].map(|cell| format!("bad-value 'Act one'!{cell}"));
        assert_eq!(book.faults(), [&spoilt[..], &["unread-sheet Cut!A1".into()]].concat());
        let shown = book.refusal();
        assert!(
            shown.contains(&format!("{name}:'Act one'!B3\n"))
                && shown.contains("3 | weight: #DIV/0!"),
            "{shown}"
        );
    }
}

#[test]
fn a_formula_with_no_stored_result_is_an_error() {
    for book in [
        tampered("deck.xlsx", "<v>77</v>", "<f>7*11</f><v></v>"),
        tampered(
            "deck.ods",
            r#"office:value-type="float" office:value="77""#,
            r#"table:formula="of:=7*11""#,
        ),
    ] {
        assert_eq!(book.faults(), ["bad-value cards!B2"]);
        assert!(book.refusal().contains("weight: =7*11"));
    }
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused() {
    let rows = r#"<table:table-row table:number-rows-repeated="999999999">"#;
    assert_eq!(tampered("deck.ods", "<table:table-row>", rows).faults(), ["limit 1"]);

    let cell =
        r#"<table:table-cell table:number-columns-repeated="300" office:value-type="string">"#;
    let text = "a".repeat(1_000_000);
    let row = format!("<table:table-row>{cell}<text:p>{text}</text:p></table:table-cell>");
    assert!(tampered("deck.ods", "<table:table-row>", &row).refusal().contains("250 MB of text"));

    let mut bytes = sample("ferry.xlsx");
    let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&300_000_000_u32.to_le_bytes());
    assert!(file("deck.xlsx", bytes).refusal().contains("unpacks to more than 250 MB"));
}

#[test]
fn one_cell_in_the_far_corner_costs_nothing() {
    let corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    assert_eq!(
        tampered("deck.xlsx", "</sheetData>", corner).faults(),
        ["unknown-column cards!XFD1048576"]
    );
}

#[test]
fn a_workbook_that_is_cut_short_is_refused() {
    for name in ["ferry.xlsx", "ferry.ods"] {
        assert!(
            file(name, &sample(name)[..3000]).refusal().contains("cannot be read as a workbook")
        );
    }
}
