//! The `check` command.

mod calls;
mod cases;
mod formats;
mod gate;
mod report;
mod stories;

use crate::*;

const SOUND: &str = "cards: [{id: walk, end: home}]\nendings: [{id: home}]\n";
/// `confession` needs more trust than can be earned, and `pardon` follows from it.
const TRUST: &str = include_str!("../faults/short_of_trust.yaml");
/// Half of all runs meet a guard whom they cannot bribe.
const GUARD: &str = include_str!("../faults/nothing_to_choose.yaml");
const SOLD_KEY: &str = include_str!("../faults/sold_key.yaml");
const ALLOWANCE: &str = "allow: [{finding: unreachable, for: trust, reason: Comes later}]\n";

impl Desk {
    fn check(&self, flags: &str) -> Ran {
        self.run(&format!("check deck.yaml {flags}"))
    }
}

impl Ran {
    /// The document, whether or not the check passed.
    #[track_caller]
    fn document(self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }
}

/// The first finding with this code.
#[track_caller]
fn finding<'a>(json: &'a Value, code: &str) -> &'a Value {
    let all = json["findings"].as_array().unwrap();
    all.iter().find(|it| it["code"] == code).unwrap_or_else(|| panic!("no {code} in {all:#?}"))
}

/// The ids of a finding's consequences.
fn lost(finding: &Value) -> Vec<&str> {
    ids(&finding["consequences"])
}
