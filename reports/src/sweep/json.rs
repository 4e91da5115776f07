//! The document of `sweep --json`, which the page draws too.

use serde_json::{Map, Value, json};
use storydeck_formats::internal::knob_place;
use storydeck_sim::balance::{Figure, Reading};

use super::{SweepReport, label};

pub(super) fn document(report: SweepReport<'_>) -> Value {
    let SweepReport { swept, loaded, call } = report;
    let knobs = call.knobs.iter().zip(&call.values).map(|(knob, values)| {
        let (file, line) = knob_place(loaded, knob).map(|it| (it.file, it.line)).unzip();
        json!({"name": &*knob.name.text, "value": knob.value, "values": values, "file": file, "line": line})
    });
    let figures = call.figures.iter().zip(&swept.now).enumerate().map(|(at, (figure, now))| {
        json!({
            "id": figure.id,
            "kind": figure.kind,
            "label": label(figure, ""),
            "unit": if figure.is_share() { "share" } else { "turns" },
            "expected": figure.expected,
            "value": now.estimate.value,
            "interval": [now.estimate.low, now.estimate.high],
            "moves": report.moves(at),
        })
    });
    let points = swept.points.iter().enumerate().map(|(at, point)| {
        let set = |at: usize| (call.knobs[at].name.text.to_string(), point.values[at].into());
        let readings = call.figures.iter().zip(point.readings.iter().flatten());
        json!({
            "knobs": Map::from_iter(report.set_at(at).map(set)),
            "figures": Vec::from_iter(readings.map(reading)),
            "error_runs": point.errors,
            "refused": point.readings.as_ref().err(),
        })
    });
    let ranking = call.is_ranking.then(|| {
        Vec::from_iter(report.ranking().into_iter().map(|rank| {
            let (name, first) = (&*call.knobs[rank.knob].name.text, 2 * rank.knob);
            json!({"name": name, "swing": rank.swing, "clear": rank.is_clear, "points": [first, first + 1]})
        }))
    });
    json!({
        "storydeck": "sweep",
        "version": crate::json::VERSION,
        "runs": swept.runs,
        "seed": call.seed,
        "turn_limit": call.turns,
        "player": call.player,
        "summary": report.summary(),
        "knobs": Vec::from_iter(knobs),
        "figures": Vec::from_iter(figures),
        "points": Vec::from_iter(points),
        "ranking": ranking,
    })
}

fn reading((figure, reading): (&Figure, &Reading)) -> Value {
    let Reading { hits, estimate, change, is_clear } = reading;
    json!({
        "id": figure.id,
        "kind": figure.kind,
        "runs": hits,
        "value": estimate.value,
        "interval": [estimate.low, estimate.high],
        "change": change.value,
        "change_interval": [change.low, change.high],
        "clear": is_clear,
    })
}
