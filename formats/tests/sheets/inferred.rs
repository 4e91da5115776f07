//! A sheet of cards runs with nothing declared.

use serde_json::json;

use crate::*;

#[test]
fn each_quality_s_kind_follows_from_its_use() {
    let sheet = csv("\
id,when,do,pile,end
a,met and place == quay,coin += 1; met = true; place = old-mill,barks,
b,\"harbour != place or place in [quay, ridge]\",rain = coin / 2; wet = rain; last = place,,won
c,name == 'Ana',name = 'Bo'; half = floor(rain); rich = coin > 3; die = turn,none,
");
    assert_eq!(sheet.faults(), [""; 0]);
    let (said, places) =
        (sheet.said(), json!({"values": ["none", "old-mill", "quay", "harbour", "ridge"]}));
    let meant = json!({
        "coin": 0, "met": false, "place": places, "rain": 0.0, "wet": 0.0, "last": places,
        "name": "", "half": 0, "rich": false, "die": 0,
    });
    assert_eq!(said["qualities"], meant);
    assert_eq!(
        (&said["piles"], &said["endings"]),
        (&json!({"barks": {}}), &json!([{"id": "won"}]))
    );
}

#[test]
fn a_name_that_is_only_read_is_a_warning_with_a_guess() {
    let sheet = csv("id,when,do,text\na,,coin += 1,\nb,cion > 2,,\nc,coin == price,,{mood}\n");
    assert_eq!(sheet.faults(), ["never-written B3", "never-written B4", "never-written D4"]);
    assert_eq!(load(&sheet.0).unwrap().warnings()[0].hint, "did you mean `coin`?");
}

#[test]
fn once_any_quality_is_declared_all_must_be() {
    let sheet = csv("id,do\na,cion += 1\n[qualities]\nid\ncoin\n");
    assert_eq!(sheet.faults(), ["unknown-name B2"]);
}

#[test]
fn a_misspelt_name_that_is_written_does_not_become_a_quality_in_silence() {
    let with = |row: &str| csv(&format!("id,when,do\na,flour > 1,flour += 1\n{row}\n")).faults();
    assert_eq!(with("b,,flor += 1"), ["never-read C3"]);
    assert_eq!(with("b,Flour > 2,Flour -= 1"), ["ambiguous C3"]);
    assert_eq!(with("b,,fame += 1"), [""; 0]);
}
