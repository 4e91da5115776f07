//! Reads beats, in a chapter or in the body of a card.

use storydeck_engine::internal::model::{Beat, BeatKind, BeatOption, Branch, Goal, Name, Step};
use storydeck_engine::internal::nearest;

use super::Reader;
use super::fields::Fields;
use super::keys::story as keys;
use crate::printable::shortened;
use crate::tree::{Node, Shape};

impl Reader<'_> {
    /// The beats of a list that stands inside `depth` bodies.
    pub(super) fn beats(&mut self, node: &Node, depth: usize) -> Vec<Beat> {
        self.model.has_beats = true;
        let items = self.items(node, "beats", &keys::SAY);
        items
            .iter()
            .filter(|item| !item.is_null())
            .filter_map(|item| self.beat(item, depth))
            .collect()
    }

    fn beat(&mut self, node: &Node, depth: usize) -> Option<Beat> {
        let Some((kind, keys)) = self.kind(node) else {
            // It may have been a choice or an objective that conditions name.
            self.is_whole = false;
            return None;
        };
        let fields = self.fields(node, keys)?;
        let id =
            (fields.has("id") || matches!(kind, "choice" | "objective")).then(|| self.id(&fields));
        let kind = match kind {
            "title" => {
                self.required(&fields, "text");
                let text = self.text(&fields, "text").unwrap_or_default();
                BeatKind::Title { text, sub: self.text(&fields, "sub") }
            }
            "say" => {
                self.required(&fields, "text");
                let speaker = fields.get("speaker").filter(|it| it.text() != Some(""));
                let speaker = speaker.and_then(|speaker| self.name(speaker, "speaker"));
                BeatKind::Say { speaker, text: self.text(&fields, "text").unwrap_or_default() }
            }
            "choice" => {
                let (title, confirm) = (self.text(&fields, "title"), self.text(&fields, "confirm"));
                BeatKind::Choice { title, confirm, options: self.options(&fields, depth) }
            }
            "objective" => BeatKind::Objective(self.goal(&fields)),
            "reward" => BeatKind::Reward {
                title: self.text(&fields, "title"),
                items: self.resources(&fields),
            },
            "scene" => {
                let scene =
                    self.required(&fields, "scene").and_then(|scene| self.name(scene, "scene"))?;
                BeatKind::Scene {
                    scene,
                    args: fields.get("args").map(|args| Box::new(self.datum(args))),
                }
            }
            _ => BeatKind::Play(
                self.required(&fields, "card").and_then(|card| self.name(card, "card"))?,
            ),
        };
        Some(Beat {
            span: fields.get("kind").map_or(self.span(node), |kind| self.span(kind)),
            id,
            when: self.condition(&fields, "when"),
            effects: self.own_effects(&fields, depth),
            minutes: fields.get("minutes").and_then(|minutes| self.minutes(minutes)),
            kind,
        })
    }

    fn kind(&mut self, node: &Node) -> Option<(&'static str, &'static super::keys::Keys<'static>)> {
        let names = || keys::BEATS.iter().map(|&(name, _)| name);
        let all = format!("the kinds are {}", names().collect::<Vec<_>>().join(", "));
        let Shape::Map(entries) = &node.shape else {
            let hint = format!("for example, `{}`", keys::SAY.example);
            self.error(
                "wrong-shape",
                self.span(node),
                "a beat is written as keys and their values",
                hint,
            );
            return None;
        };
        let is_kind = |key: &str| key.eq_ignore_ascii_case("kind");
        let Some(entry) = entries.iter().find(|entry| entry.key.text().is_some_and(is_kind)) else {
            let hint = format!("add it, as in `kind: say`; {all}");
            self.error("missing-key", self.span(node), "a beat needs a `kind`", hint);
            return None;
        };
        let written = self.words(&entry.value, "kind")?.trim();
        let found = keys::BEATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
        if found.is_none() {
            let message = format!("there is no kind of beat called `{}`", shortened(written, 80));
            let hint =
                nearest(written, names()).map_or(all, |near| format!("did you mean `{near}`?"));
            self.error("bad-value", self.span(&entry.value), message, hint);
        }
        found.copied()
    }

    fn own_effects(&mut self, fields: &Fields, depth: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        fields.get("do").into_iter().for_each(|node| self.effects(node, depth + 1, &mut steps));
        steps
    }

    fn options(&mut self, beat: &Fields, depth: usize) -> Vec<BeatOption> {
        let Some(node) = self.required(beat, "options") else { return Vec::new() };
        if matches!(&node.shape, Shape::List(items) if items.is_empty()) {
            let hint = format!("list two or three, as in `{}`", keys::OPTION.example);
            self.error("bad-value", self.span(node), "this choice has no options", hint);
        }
        let items = self.items(node, "options", &keys::OPTION);
        let option = |item| {
            let fields = self.fields(item, &keys::OPTION)?;
            let branch = Branch {
                id: self.id(&fields),
                label: self.text(&fields, "label"),
                when: self.condition(&fields, "when"),
                needs: self.condition(&fields, "needs"),
                body: self.own_effects(&fields, depth + 1),
                ..Branch::default()
            };
            let (detail, icon) = (self.text(&fields, "detail"), self.word(&fields, "icon"));
            Some(BeatOption { branch, detail, icon, portrait: self.portrait(&fields) })
        };
        items.iter().filter_map(option).collect()
    }

    fn goal(&mut self, fields: &Fields) -> Goal {
        let target = fields.get("target").and_then(|node| {
            let target = self.number(node, "target")?;
            if target <= 0.0 {
                let hint = "it would be met before it began; leave `target` out for 1";
                self.error("bad-value", self.span(node), "`target` must be above 0", hint);
            }
            Some(target)
        });
        let hint = "mark the qualities that it reads as `external`, or remove one of the two";
        self.apart(fields, "progress", "external", hint);
        Goal {
            text: self.text(fields, "text"),
            hint: self.text(fields, "hint"),
            target: target.unwrap_or(1.0),
            progress: fields.get("progress").and_then(|node| self.expr(node, "progress")),
            external: self.flag(fields, "external") == Some(true),
            window: self.window(fields),
        }
    }

    fn resources(&mut self, beat: &Fields) -> Vec<(Name, f64)> {
        let Some(node) = self.required(beat, "items") else { return Vec::new() };
        let items = self.items(node, "items", &keys::RESOURCE);
        let resource = |item| {
            let fields = self.fields(item, &keys::RESOURCE)?;
            let name =
                self.required(&fields, "resource").and_then(|name| self.name(name, "resource"));
            let amount =
                fields.get("amount").map_or(Some(1.0), |amount| self.number(amount, "amount"));
            name.zip(amount)
        };
        items.iter().filter_map(resource).collect()
    }
}
