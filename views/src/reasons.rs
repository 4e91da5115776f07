//! Why a card is not dealt, or a choice is locked.

use serde_json::Value as Json;
use storydeck_engine::{Explanation, FailedTest, Reason};

use crate::fields::{number, value};
use crate::object;

/// Tests that fail, each with what it reads.
pub fn locks(tests: &[FailedTest]) -> Json {
    let lock = |test: &FailedTest| {
        let values =
            test.values.iter().map(|(name, it)| object! {"name": name, "value": value(it)});
        object! {"test": test.test, "values": Json::from_iter(values), "words": test.to_string()}
    };
    tests.iter().map(lock).collect()
}

/// Why a card can or cannot be dealt.
pub fn explanation(it: &Explanation) -> Json {
    object! {
        "can_be_dealt": it.can_be_dealt(),
        "words": it.to_string(),
        "reasons": Json::from_iter(it.reasons.iter().map(reason)),
        "locks": locks(&it.locks),
        "chance": number(it.chance),
        "rivals": it.rivals,
    }
}

fn reason(reason: &Reason) -> Json {
    let (mut tests, mut cards, mut amount) = (&[][..], &[][..], None);
    match reason {
        Reason::PileShut(failed) | Reason::Fails(failed) => tests = failed,
        Reason::NotUrgent(names) | Reason::Outranked(names) => cards = names,
        Reason::Spent(count) | Reason::Cooling(count) => amount = Some(f64::from(*count)),
        Reason::NoWeight(weight) => amount = Some(*weight),
        _ => {}
    }
    let kind = match reason {
        Reason::NoPile => "no_pile",
        Reason::NotOffered => "not_offered",
        Reason::NotLinked => "not_linked",
        Reason::PileShut(_) => "pile_shut",
        Reason::Spent(_) => "spent",
        Reason::Cooling(_) => "cooling",
        Reason::Fails(_) => "fails",
        Reason::NoWeight(_) => "no_weight",
        Reason::NotUrgent(_) => "not_urgent",
        Reason::Outranked(_) => "outranked",
        Reason::NoRoom => "no_room",
        Reason::ThrownBack => "thrown_back",
        _ => "other",
    };
    object! {
        "kind": kind,
        "words": reason.to_string(),
        "tests": locks(tests),
        "cards": cards,
        "amount": amount.map(number),
    }
}
