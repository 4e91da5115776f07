//! The JSON of `why`. It holds no timing, so a deck, flags and seed always give the same bytes.

use serde_json::{Value as Json, json};
use storydeck_sim::{Count, Estimate, Miss, Rival, Test, Way, Writer, Written};

use super::WhyReport;
use crate::json::VERSION;
use crate::replay::value;

pub(super) fn document(report: WhyReport<'_>) -> Json {
    let why = report.why;
    let counted = |count: Count| {
        let rate = Estimate::rate(count.runs, why.runs);
        json!({"runs": count.runs, "interval": [rate.low, rate.high], "times": count.times})
    };
    let if_dealt = |count: Count| why.can_be_dealt.then(|| counted(count));
    let test = |test: &Test| {
        let share = (test.tested.times > 0).then_some(test.share);
        json!({
            "part": test.part.name(), "test": test.text, "rolls": test.rolls,
            "tested": counted(test.tested), "held": counted(test.held),
            "share_of_deals": share.map(|it| it.value),
            "share_interval": share.map(|it| [it.low, it.high]),
            "failed_alone": counted(test.failed_alone),
        })
    };
    let miss = |miss: &Miss| {
        let failed = miss.failed.iter().map(|(test, values)| {
            let values = values.iter().map(|(name, it)| (name.as_str(), value(it)));
            json!({"test": test, "values": Json::from_iter(values)})
        });
        json!({
            "run": miss.run, "turn": miss.turn,
            "failed": Json::from_iter(failed), "replay": report.replay(miss.run),
        })
    };
    let writer = |writer: &Writer| {
        let ((kind, id), (file, line)) =
            (report.source_id(writer.source), report.place(writer.span));
        json!({
            "kind": kind, "id": id, "effect": writer.effect,
            "file": file, "line": line, "played": writer.count.map(counted),
        })
    };
    let quality = |it: &Written| {
        let writers = Json::from_iter(it.writers.iter().map(writer));
        json!({"id": it.name, "external": it.is_external, "writers": writers})
    };
    let rival = |rival: &Rival| {
        json!({
            "id": report.name(rival.card), "took_its_place": counted(rival.took_its_place),
            "times_ranked_higher": rival.ranked_higher,
        })
    };
    let way = |way: &Way| {
        let ((kind, id), (file, line)) = (report.source_id(way.from), report.place(way.span));
        json!({
            "kind": kind, "id": id, "file": file, "line": line,
            "card_played": counted(way.card_played), "led_here": counted(way.led_here),
        })
    };
    json!({
        "storydeck": "why", "version": VERSION,
        "card": report.name(why.card), "answer": report.answer(),
        "player": why.player.name(), "seed": why.seed, "turn_limit": why.turn_limit,
        "runs": why.runs, "interrupted": why.runs < why.runs_wanted, "error_runs": why.failed_runs,
        "deals": counted(why.deals),
        "eligible": if_dealt(why.eligible), "dealt": if_dealt(why.dealt),
        "unlocked": if_dealt(why.unlocked), "played": counted(why.played),
        "resting": if_dealt(why.resting), "crowded_out": if_dealt(why.crowded_out),
        "tests": Json::from_iter(why.tests.iter().map(test)),
        "bottleneck": why.bottleneck.map(|at| &why.tests[at].text),
        "nearest_miss": why.near_misses.first().map(miss),
        "other_misses": Json::from_iter(why.near_misses.iter().skip(1).map(miss)),
        "qualities": Json::from_iter(why.qualities.iter().map(quality)),
        "rivals": Json::from_iter(why.rivals.iter().map(rival)),
        "ways": Json::from_iter(why.ways.iter().map(way)),
    })
}
