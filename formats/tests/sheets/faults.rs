//! What cannot be read, or may be misread, is reported at its cell.

use crate::*;

#[test]
fn an_error_names_its_cell_and_shows_it() {
    let sheet = csv("My game\n\nid,text,when\na,\"Two\nlines\",\nb,,coin >> 3\n");
    let shown = sheet.refusal();
    assert!(
        shown.contains("deck.csv:C5\n") && shown.contains("6 | when: coin >> 3\n  |             ^"),
        "{shown}"
    );
}

#[test]
fn each_fault_has_one_report() {
    for (text, fault) in [
        ("id,title,Title\na,b,c\n", "duplicate-key C1"),
        ("id,title\na,A\na,B\n", "repeated-id A3"),
        ("id,title\na,A\n,B\n", "missing-key B3"),
        ("id,choice,text\na,go,Hm\nb,,\n", "missing-key A2"),
        ("id,choice\na,\na,go > on\n", "bad-value B3"),
        ("id,choice,priority\na,,\na,go,2\n", "unknown-key C3"),
        ("id,text\na,Well, well\n", "wrong-shape C2"),
        ("id,text\na,\"Well,\" he said\n", "syntax 2"),
        ("id,text,tags\na, \"Well, well\"\n", "bad-value B2"),
        ("id,weight\na,\"1,250\"\n", "ambiguous B2"),
        ("id;weight\na;1.250\n", "ambiguous B2"),
        ("id,weight\na,01/02/2026\n", "bad-value B2"),
        ("id,weight\n2-Jan,1\nb,1\n", "bad-value A2"),
        ("id,text\na,#NAME?\n", "bad-value B2"),
        ("id,sticky\na,maybe\n", "bad-value B2"),
        ("id,do\na,[x = 1\n", "syntax B2"),
        ("sep=;\nid;next\na;b\n", "unknown-name B2"),
        ("name,title,when\na,A,\n", "wrong-shape A1"),
        ("id,runs,rate_low,player\na,1,0,random\n", "wrong-shape A1"),
        ("id,Type\na,event\n", "unknown-column B1"),
        ("id,wieght\na,2\n", "unknown-column B1"),
        ("id,effects\na,x = 1\n", "unknown-column B1"),
        ("id,Only if\na,coin > 1\nb,met\n", "unknown-column B1"),
        ("id,Reward\na,coin += 1\n", "unknown-column B1"),
        ("id,Probability %\na,20\n", "unknown-column B1"),
        ("id,when\na,N/A\n", "bad-value B2"),
        ("id,left,right,left coin\na,Yes,No,5\n", "unknown-column D1"),
        ("id,,text\na,b,c\n", "unknown-column B2"),
        ("id,text,tags\na,Well, well,\nb,Hm,\n", "odd-row C2"),
        ("id,text\nAct two,\na,Hm\n", "odd-row A2"),
        ("id,weight\na,1\nTotal,1\n", "odd-row A3"),
    ] {
        assert_eq!(csv(text).faults(), [fault], "{text}");
    }
}

#[test]
fn a_file_with_no_header_or_of_another_kind_is_refused_by_name() {
    assert!(csv("").refusal().contains("no row that names an `id` column"));
    assert!(csv("a,b\n1,2\n").refusal().contains("no row that names an `id` column"));
    assert!(file("deck.xls", "").refusal().contains("export it as .xlsx"));
    assert!(
        file("deck.xlsx", "id\na\n").refusal().contains("not the spreadsheet that its name says")
    );
    assert!(file("deck.xlsx", b"\xd0\xcf\x11\xe0").refusal().contains("password"));
    assert!(folder(&[("budget.csv", b"a,b\n")]).refusal().contains("holds no deck files"));
    assert_eq!(csv(&format!("id\na{}", ",".repeat(100_001))).faults(), ["limit 1"]);
}

#[test]
fn a_table_that_is_left_out_is_reported() {
    let cards = ("cards.csv", &b"id,title\na,A\n"[..]);
    let with = |name, text: &str| folder(&[cards, (name, text.as_bytes())]);
    assert_eq!(with("prices.csv", "id,weight\nrope,2\n").faults(), ["unread-sheet A1"]);
    assert_eq!(with("choices.csv", "card,id,label\na,go,Go\n").faults(), ["wrong-shape A1"]);
    assert_eq!(with("good-endings.csv", "id,do\nwon,x = 1\n").faults(), ["unknown-column B1"]);
    assert_eq!(with("settings.csv", "id,title\nquay,Quay\n").faults(), ["wrong-shape A1"]);
    let Saved(path, kept) = with("qualities.csv", "id,start\ncoin,3\n");
    assert_eq!(Saved(path.join("cards.csv"), kept).faults(), ["unread-sheet A1"]);
}
