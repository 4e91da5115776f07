//! The document of `tune --json`.

use serde_json::{Map, Value, json};
use storydeck_engine::internal::compiled::Claim;
use storydeck_engine::internal::tables;
use storydeck_formats::internal::knob_place;
use storydeck_sim::Estimate;
use storydeck_sim::balance::{Closest, Conflict};

use super::TuneReport;

pub(super) fn document(report: TuneReport<'_>) -> Value {
    let TuneReport { tuned, loaded, edits, call } = report;
    let changes = call.changes.iter().map(|(knob, value)| {
        let place = knob_place(loaded, knob);
        json!({
            "name": &*knob.name.text,
            "from": report.was(knob),
            "to": value,
            "file": place.as_ref().map(|it| &it.file),
            "line": place.as_ref().map(|it| it.line),
            "cell": place.as_ref().and_then(|it| it.cell.as_ref()),
            "by_hand": edits.by_hand.iter().find(|it| *it.name == *knob.name.text).map(|it| it.why),
        })
    });
    let expectations =
        tables(loaded.deck()).expectations.iter().enumerate().map(|(at, expected)| {
            let range = match expected.claim {
                Claim::Rate(_, share) => [share.at_least, share.at_most],
                _ => [0.0; 2],
            };
            json!({
                "name": tuned.after[at].name,
                "expected": range,
                "standing": report.standing(at),
                "before": rate(tuned.before[at]),
                "after": rate(tuned.after[at].rate),
            })
        });
    let conflict = |Conflict { closest }: &Conflict| {
        let name = |it: &Closest| &tuned.after[it.expectation].name;
        let nearest = |it: &Closest| {
            let turned =
                call.knobs.iter().zip(&it.point).filter(|(knob, value)| knob.value != **value);
            json!({
                "expectation": name(it),
                "met": it.is_met,
                "knobs": Map::from_iter(turned.map(|(knob, &value)| (knob.name.text.to_string(), value.into()))),
                "rates": Vec::from_iter(closest.iter().map(|other| rate(it.rates[other.expectation]))),
            })
        };
        json!({"expectations": Vec::from_iter(closest.iter().map(name)), "nearest": Vec::from_iter(closest.iter().map(nearest))})
    };
    let errors = tuned
        .errors
        .iter()
        .map(|(it, is_new)| json!({"code": it.code, "message": it.message, "new": is_new}));
    json!({
        "storydeck": "tune",
        "version": crate::json::VERSION,
        "met": tuned.is_met,
        "written": call.is_written,
        "seed": call.seed,
        "settings": tuned.points,
        "runs": tuned.runs,
        "changes": Vec::from_iter(changes),
        "expectations": Vec::from_iter(expectations),
        "conflicts": Vec::from_iter(tuned.conflicts.iter().map(conflict)),
        "errors": Vec::from_iter(errors),
        "diff": report.diff(),
    })
}

fn rate((hits, runs): (u64, u64)) -> Value {
    let Estimate { value, low, high, .. } = Estimate::rate(hits, runs);
    json!({"runs": hits, "of": runs, "share": value, "interval": [low, high]})
}
