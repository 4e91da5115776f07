//! Reads what a deck says of its pace: target windows, minutes and reading speed.

use storydeck_engine::internal::model::Window;

use super::fields::Fields;
use super::{Reader, keys, values};
use crate::tree::{Node, Shape};

/// A week. More is a slip of the pen.
const MAX_MINUTES: f64 = 10_080.0;

impl Reader<'_> {
    pub(super) fn window(&mut self, fields: &Fields) -> Option<Window> {
        let node = fields.get("window")?;
        let ends = match &node.shape {
            Shape::List(ends) if ends.len() == 2 => {
                let [from, to] = [&ends[0], &ends[1]].map(|end| self.count(end, "window", 0));
                Some((from?, to?))
            }
            Shape::Map(_) => {
                let fields = self.fields(node, &keys::WINDOW)?;
                let to = self.required(&fields, "to").and_then(|to| self.count(to, "to", 0));
                let from = fields.get("from").map_or(Some(0), |from| self.count(from, "from", 0));
                Some((from?, to?))
            }
            _ => node.text().and_then(two_turns),
        };
        let (message, hint) = match ends {
            Some((from, to)) if from <= to => return Some(Window { from, to }),
            Some((from, to)) => {
                ("this `window` shuts before it opens", format!("write `window: [{to}, {from}]`"))
            }
            None => (
                "`window` takes its first turn and its last",
                "for example, `window: [10, 25]`".into(),
            ),
        };
        self.error("bad-value", self.span(node), message, hint);
        None
    }

    pub(super) fn minutes(&mut self, node: &Node) -> Option<f64> {
        let minutes = self.number(node, "minutes")?;
        if !(0.0..=MAX_MINUTES).contains(&minutes) {
            let hint = "write how long one play takes, such as `minutes: 0.5` for 30 seconds";
            self.error("bad-value", self.span(node), "`minutes` runs from 0 to 10,080", hint);
            return None;
        }
        Some(minutes)
    }
}

/// `10-25`, `10 to 25`, `10..25` or `between turns 10 and 25`.
fn two_turns(text: &str) -> Option<(u32, u32)> {
    let text = text.to_lowercase();
    let text = ["between", "from", "turns", "turn"]
        .iter()
        .fold(text.trim(), |text, word| text.strip_prefix(word).unwrap_or(text).trim_start());
    let (from, to) =
        ["..", "to", "and", "-", "–", "—"].iter().find_map(|word| text.split_once(word))?;
    let turn = |text: &str| {
        let is_turn = |it: &f64| it.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(it);
        values::number(text).filter(is_turn).map(|turn| turn as u32)
    };
    turn(from).zip(turn(to))
}
