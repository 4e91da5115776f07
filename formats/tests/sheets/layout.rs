//! How columns, rows and sheets make a deck.

use crate::*;

#[test]
fn a_two_choice_game_has_a_row_for_each_card() {
    let sheet = csv("\
id,text,Left,left do,left coin +=,Right,right.needs,right_end,right image
tax,Raise the tax?,Yes,angry = true,5,No,coin > 0,,purse.png
war,War?,Fight,,-3,Flee,angry,exile,
feast,A feast.,,,,,,,
");
    assert_reads_as(
        &sheet,
        "
qualities: {angry: false, coin: 0}
endings: [{id: exile}]
cards:
  - id: tax
    text: Raise the tax?
    choices:
      - {id: left, label: Yes, do: [angry = true, coin += 5]}
      - {id: right, label: No, needs: coin > 0, data: {image: purse.png}}
  - id: war
    text: War?
    choices:
      - {id: left, label: Fight, do: [coin += -3]}
      - {id: right, label: Flee, needs: angry, end: exile}
  - {id: feast, text: A feast.}
",
    );
}

#[test]
fn choices_outcomes_and_checks_have_rows_that_may_be_sorted() {
    let header = "id,choice,outcome,title,text,do,weight,check test,check broad\n";
    let rows = [
        "gate,,,The gate,,,,,\n",
        "gate,bribe,,Bribe him,,,,luck,4\n",
        "gate,,bribe > success,,In.,luck += 1,,,\n",
        "gate,wait,,Wait,,,,,\n",
        "gate,,wait > rain,,,luck -= 1,3,,\n",
    ];
    let meant = "
qualities: {luck: 0}
cards:
  - id: gate
    title: The gate
    choices:
      - {id: bribe, label: Bribe him, check: {test: luck, broad: 4, success: {text: In., do: luck += 1}}}
      - {id: wait, label: Wait, outcomes: [{id: rain, do: luck -= 1, weight: 3}]}
";
    assert_reads_as(&csv(&(header.to_owned() + &rows.concat())), meant);
    assert_reads_as(
        &csv(&(header.to_owned() + &[4, 2, 1, 0, 3].map(|at| rows[at]).concat())),
        meant,
    );
    let unrepeated = rows[1..].concat().replace("gate", "");
    assert_reads_as(&csv(&[header, rows[0], &unrepeated].concat()), meant);
}

#[test]
fn unknown_columns_are_data_and_make_no_choice() {
    let sheet = csv("No,id,flavour text,Art,cost,code,# mine\n1,a,[draft],a.png,2.5,007,secret\n");
    let data = "{No: 1, flavour text: '[draft]', Art: a.png, cost: 2.5, code: '007'}";
    assert_reads_as(&sheet, &format!("cards: [{{id: a, data: {data}}}]"));
}

#[test]
fn a_cell_holds_a_list_or_any_yaml() {
    let sheet = csv("\
id,tags,when,do,text,yaml
a,\"night, #sea\",\"x > 1\nx < 5\",\"[{if: x > 2, do: x = 0}]\",{if x: null},\"cooldown: 2\"
b,,,x += 1,null,
");
    assert_reads_as(&sheet, "
qualities: {x: 0}
cards:
  - {id: a, tags: [night, '#sea'], when: [x > 1, x < 5], do: [{if: x > 2, do: x = 0}], text: '{if x: null}', cooldown: 2}
  - {id: b, do: x += 1, text: 'null'}
");
}

const PARTS: &str = "
title: Ferry
each_turn: coin -= 1
qualities: {coin: {start: 3, levels: {poor: 0, rich: 5}}, met: {start: false}, bank: {start: no, values: [yes, no]}}
cards: [{id: wait, title: Wait}]
endings: [{id: out, when: coin < 0, bad: true}]
";

#[test]
fn further_files_or_marked_tables_declare_the_rest() {
    let tables = [
        ("cards", "id,title\nwait,Wait\n"),
        ("Endings", "Ending,when,bad\nout,coin < 0,x\n"),
        (
            "qualities",
            "name,start,levels,values,notes\ncoin,3,poor: 0; rich: 5,,pence\nmet,no,,,\nbank,no,,\"yes, no\",\n",
        ),
        ("settings", "setting,value\nTitle,Ferry\nEach turn,coin -= 1\n"),
    ];
    let names = tables.map(|(name, _)| format!("Ferry - {name} (2).csv"));
    let files =
        Vec::from_iter(names.iter().zip(tables).map(|(name, it)| (&**name, it.1.as_bytes())));
    assert_reads_as(&folder(&files), PARTS);
    assert_reads_as(&csv(&tables.map(|(name, rows)| format!("[{name}]\n{rows}")).concat()), PARTS);
}

#[test]
fn a_folder_passes_over_what_is_no_deck() {
    let deck = folder(&[
        ("cards.csv", b"id,title\nwait,Wait\n"),
        ("~$cards.xlsx", b"\x05lock"),
        (".~lock.cards.csv#", b"lock"),
        ("fr.csv", b"id,source,translation\nwait.title,Wait,Attendre\n"),
        (
            "endings.csv",
            b"id,runs,rate,rate_low,rate_high,file,line,player\nrich,1,1,0,1,a,1,random\n",
        ),
        ("_cut.csv", b"id,title\nold,Old\n"),
        ("budget.csv", b"month,words\n1,500\n"),
    ]);
    assert_reads_as(&deck, "cards: [{id: wait, title: Wait}]");
}

#[test]
fn a_lone_file_is_cards_whatever_its_name_ends_with() {
    assert_reads_as(
        &file("happy-endings.csv", "id,sticky\nwait,x\n"),
        "cards: [{id: wait, sticky: true}]",
    );
}

#[test]
fn a_card_s_source_is_its_cells() {
    let sheet = csv("id,choice,text\na,,One\n,go,Two\nb,,Three\n");
    let loaded = load(&sheet.0).unwrap();
    let cards = loaded.sources().cards(loaded.deck());
    assert_eq!(cards[0].unwrap().1, "id: a\ntext: One\nchoice: go\ntext: Two");
    assert_eq!(loaded.sources().locate(cards[1].unwrap().0).unwrap().cell.unwrap(), "A4");
}

#[test]
fn every_sheet_in_the_manual_loads_without_a_diagnostic() {
    let page =
        fs::read_to_string(beside_tests("../docs/spreadsheets.md")).unwrap().replace("\r\n", "\n");
    let sheets =
        Vec::from_iter(page.split("```csv\n").skip(1).filter_map(|rest| rest.split("```").next()));
    assert!(sheets.len() > 2);
    sheets.iter().for_each(|sheet| assert_eq!(csv(sheet).faults(), [""; 0], "{sheet}"));
}
