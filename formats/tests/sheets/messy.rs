//! Text as spreadsheets save it gives the clean file's result.

use crate::*;

const CLEAN: &str = "\
id,title,when,do,weight,sticky
busk,Café “Luna”,place != 'old mill',coin += 0.5,0.25,true
007,\"One, two; three\",chance(0.5),place = 'old mill',2,
";
const MEANT: &str = "
qualities: {place: '', coin: 0.0}
cards:
  - {id: busk, title: Café “Luna”, when: place != 'old mill', do: coin += 0.5, weight: 0.25, sticky: true}
  - {id: '007', title: 'One, two; three', when: chance(0.5), do: place = 'old mill', weight: 2}
";

fn separated(by: &str) -> String {
    CLEAN.replace(',', by).replace(&format!("One{by}"), "One,")
}

#[test]
fn every_separator_is_found_under_either_name() {
    for by in [",", ";", "\t", "|"] {
        for name in ["deck.csv", "DECK.TSV"] {
            assert_reads_as(&file(name, separated(by)), MEANT);
            assert_reads_as(&file(name, format!("sep={by}\r\n{}", separated(by))), MEANT);
        }
    }
}

#[test]
fn decimal_commas_and_percentages_are_numbers() {
    for by in [";", "\t"] {
        assert_reads_as(&csv(&separated(by).replace("0.", "0,")), MEANT);
        assert_reads_as(&csv(&separated(by).replace("0.25", "25 %")), MEANT);
    }
    assert_reads_as(&csv(&CLEAN.replace("0.25", "\"0,25\"")), MEANT);
}

#[test]
fn every_encoding_and_line_end_is_read() {
    for (name, text) in [("deck.csv", separated(",")), ("deck.tsv", separated("\t"))] {
        for end in ["\n", "\r\n", "\r"] {
            let text = text.replace('\n', end);
            let marked = format!("\u{feff}{text}");
            assert_reads_as(&file(name, &marked), MEANT);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                for text in [&text, &marked] {
                    assert_reads_as(
                        &file(name, Vec::from_iter(text.encode_utf16().flat_map(order))),
                        MEANT,
                    );
                }
            }
        }
        let old = file(name, encoding_rs::WINDOWS_1252.encode(&text).0);
        assert_eq!((old.said(), old.faults()), (csv(CLEAN).said(), vec!["encoding B2".into()]));
    }
}

#[test]
fn titles_remarks_empty_rows_and_repeated_headers_are_passed_over() {
    for by in [",", ";", "\t"] {
        let text = separated(by);
        let [header, first, second] = Vec::from_iter(text.lines())[..] else { panic!() };
        let (empty, unticked) = (by.repeat(5), by.repeat(5) + "FALSE");
        let rows = [
            "Title",
            "Draft 2, by id",
            "",
            &empty,
            header,
            "",
            first,
            &empty,
            "# Act two",
            header,
            second,
            &unticked,
        ];
        assert_reads_as(&csv(&rows.join("\n")), MEANT);
    }
}

#[test]
fn headers_and_ticks_are_read_however_they_are_typed() {
    let headers =
        CLEAN.replace("id,title,when,do,weight,sticky", " ID ,Title:,WHEN,Do,Weight\u{a0},Sticky?");
    for tick in ["TRUE", "yes", "Y", "x", "X", "1", "✓", "WAHR"] {
        assert_reads_as(&csv(&headers.replace("true", tick)), MEANT);
    }
    for cross in ["FALSE", "No", "0", "FAUX"] {
        assert_reads_as(&csv(&CLEAN.replace(",2,", &format!(",2,{cross}"))), MEANT);
    }
    assert_reads_as(&csv(&CLEAN.replace("007", "\"=\"\"007\"\"\"")), MEANT);
}

#[test]
fn every_kind_of_curly_quote_holds_a_name() {
    for name in ["“old mill”", "‘old mill’", "„old mill“", "«old mill»", "”old mill”"]
    {
        let sheet = csv(&format!(
            "id,do\ngo,place = {name}\n[qualities]\nid,values\nplace,quay; old mill\n"
        ));
        assert_eq!(sheet.faults(), [""; 0], "{name}");
    }
}

#[test]
fn tsv_with_no_quoting_keeps_its_dialogue() {
    let sheet = file("deck.tsv", "id\ttext\na\t\"Go,\" she said.\n");
    assert_reads_as(&sheet, "cards: [{id: a, text: '\"Go,\" she said.'}]");
}
