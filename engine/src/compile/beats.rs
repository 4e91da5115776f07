//! Lowers beats onto steps, and declares the qualities that hold their picks.

use rustc_hash::FxHashMap;

use crate::model::{
    Arith, Assign, Beat, BeatKind, BeatOption, Content, DeckModel, Expr, ExprKind, Field, Kind,
    Menu, Name, Origin, Part, Presented, Quality, Row, Step, Text,
};
use crate::play::salt;
use crate::spelling::nearest;
use crate::{Diagnostic, Span};

/// The value of a pick before there is one.
const NO_PICK: &str = "(nothing)";

pub(super) struct Beats<'a> {
    pub(super) diagnostics: &'a mut Vec<Diagnostic>,
    /// The qualities that a reward can be added to, by their names as [`loosely`] spelt.
    resources: FxHashMap<String, Vec<Box<str>>>,
    speakers: Vec<Box<str>>,
    /// The speakers that have been looked up, so that each is warned of once.
    heard: rustc_hash::FxHashSet<Box<str>>,
    picks: Vec<Quality>,
    pick_places: FxHashMap<Box<str>, usize>,
}

pub(super) fn progress_of(id: &Name) -> Name {
    Name::new(format!("progress({})", id.text), id.span)
}

pub(super) fn read(name: &Name) -> Expr {
    Expr::new(ExprKind::Name(name.text.clone()), name.span)
}

/// Sets one of the story's own listed qualities.
pub(super) fn mark(quality: &str, value: &str, span: Span) -> Step {
    let value = Expr::new(ExprKind::Text(value.into()), span);
    Step::Mark(Assign { quality: Name::new(quality, span), op: None, value })
}

pub(super) fn add(quality: Name, amount: f64) -> Step {
    let value = Expr::number(amount, quality.span);
    Step::Set(Assign { quality, op: Some(Arith::Add), value })
}

pub(super) fn own_quality(name: Name, kind: Kind) -> Quality {
    Quality { hidden: true, origin: Origin::Story, ..Quality::new(name, kind) }
}

/// A name as a reward may spell it: `Ship's rope` for `ships_rope`.
fn loosely(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl<'a> Beats<'a> {
    pub(super) fn new(model: &DeckModel, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        let mut resources = FxHashMap::<_, Vec<_>>::default();
        for quality in
            model.qualities.iter().filter(|it| matches!(it.kind, Kind::Whole | Kind::Decimal))
        {
            resources
                .entry(loosely(&quality.name.text))
                .or_default()
                .push(quality.name.text.clone());
        }
        let speakers =
            model.speakers.iter().map(|it| &it.id).chain(model.entities.iter().map(|it| &it.id));
        let speakers: Vec<_> = speakers.map(|id| id.text.clone()).collect();
        let heard = speakers.iter().cloned().collect();
        Self {
            diagnostics,
            resources,
            speakers,
            heard,
            picks: Vec::new(),
            pick_places: FxHashMap::default(),
        }
    }

    pub(super) fn into_picks(self) -> Vec<Quality> {
        self.picks
    }

    /// Replaces each beat in the body of a card.
    pub(super) fn within(&mut self, card: &str, steps: &mut Vec<Step>) {
        for step in std::mem::take(steps) {
            match step {
                Step::Beat(beat)
                    if matches!(beat.kind, BeatKind::Objective(_) | BeatKind::Play(_)) =>
                {
                    let message = "this kind of beat stands only in a chapter";
                    let hint = "a card cannot wait for other cards: move the beat to a chapter, or lead on with `next`";
                    self.diagnostics.push(Diagnostic::error(
                        "misplaced-step",
                        beat.span,
                        message,
                        hint,
                    ));
                }
                Step::Beat(mut beat) => {
                    let (when, mut own) = (beat.when.take(), std::mem::take(&mut beat.effects));
                    own.extend(self.lower(card, *beat));
                    match when {
                        Some(when) => steps.push(Step::If(when, own, Vec::new())),
                        None => steps.append(&mut own),
                    }
                }
                mut other => {
                    other.each_body(&mut |body| self.within(card, body));
                    steps.push(other);
                }
            }
        }
    }

    /// The steps that present a beat, apart from its `when` and its effects.
    pub(super) fn lower(&mut self, owner: &str, beat: Beat) -> Vec<Step> {
        let Beat { span, id, minutes, kind, .. } = beat;
        let text =
            |code: &str, text: Option<Text>| text.map(|it| Field::new(code, Content::Text(it)));
        let code =
            |code: &str, name: &Name| Some(Field::new(code, Content::Code(name.text.clone())));
        let own = id.clone().unwrap_or_else(|| Name::new("", span));
        let (mut rows, mut after) = (Vec::new(), None);
        let (kind, fields) = match kind {
            BeatKind::Play(card) => return vec![Step::Next(card)],
            BeatKind::Title { text: title, sub } => {
                ("title", vec![text("text", Some(title)), text("sub", sub)])
            }
            BeatKind::Say { speaker, text: line } => {
                self.lint_line(speaker.as_ref(), &line, span);
                let speaker = speaker.map(|it| Field::new("speaker", Content::Speaker(it)));
                ("say", vec![speaker, text("text", Some(line))])
            }
            BeatKind::Choice { title, confirm, options } => {
                rows.extend(options.iter().map(option_row));
                after = Some(self.offer(owner, &own, options));
                ("choice", vec![code("id", &own), text("title", title), text("confirm", confirm)])
            }
            BeatKind::Objective(goal) => {
                let progress = Field::new("progress", Content::Value(read(&progress_of(&own))));
                let target = Field::new("target", Content::Value(Expr::number(goal.target, span)));
                let texts = [text("text", goal.text), text("hint", goal.hint)];
                (
                    "objective",
                    [code("id", &own), Some(progress), Some(target)]
                        .into_iter()
                        .chain(texts)
                        .collect(),
                )
            }
            BeatKind::Reward { title, items } => {
                let mut grants = Vec::new();
                for (number, (resource, amount)) in (1..).zip(items) {
                    let quality = self.resource(&resource);
                    grants.extend(quality.clone().map(|quality| add(quality, amount)));
                    let fields = [
                        code("resource", &resource),
                        Some(Field::new(
                            "amount",
                            Content::Value(Expr::number(amount, resource.span)),
                        )),
                        quality.map(|quality| Field::new("quality", Content::Variable(quality))),
                    ];
                    rows.push(row("items", &format!("{number}"), fields));
                }
                after = Some(Step::StandIn(grants));
                ("reward", vec![text("title", title)])
            }
            BeatKind::Scene { scene, args } => (
                "scene",
                vec![code("scene", &scene), args.map(|it| Field::new("args", Content::Data(it)))],
            ),
        };
        let fields: Vec<_> = fields.into_iter().flatten().collect();
        let key = match id {
            Some(id) => format!("{owner}/{}", id.text),
            None => format!("{owner}/{kind}-{:06x}", wording(&fields) >> 40),
        };
        let asks = (kind == "choice").then(|| Expr::new(ExprKind::Flag(true), span));
        let kind = Name::new(kind, span);
        let presented =
            Presented { kind, key: key.into(), fields, rows, asks, minutes, is_beat: true };
        [Step::Present(Box::new(presented))].into_iter().chain(after).collect()
    }

    /// The quality that a resource is: the one of that name, or else the only one spelt like it.
    fn resource(&self, resource: &Name) -> Option<Name> {
        let name = match &self.resources.get(&loosely(&resource.text))?[..] {
            [only] => only,
            several => several.iter().find(|name| **name == resource.text)?,
        };
        Some(Name::new(name.clone(), resource.span))
    }

    fn offer(&mut self, owner: &str, id: &Name, options: Vec<BeatOption>) -> Step {
        let name = format!("picked({})", id.text);
        let place = *self.pick_places.entry(id.text.clone()).or_insert(self.picks.len());
        match self.picks.get(place) {
            Some(first) if first.name.span != id.span => {
                let message = format!(
                    "another choice is already called `{}`, and the two share one pick",
                    id.text
                );
                let hint =
                    "rename one of them, unless the second is meant to change the first's answer";
                let warning = Diagnostic::warning("repeated-choice", id.span, message, hint);
                self.diagnostics.push(warning.see(first.name.span, "the first is here"));
            }
            Some(_) => {}
            None => {
                let values = Kind::Listed(vec![Name::new(NO_PICK, id.span)]);
                self.picks.push(own_quality(Name::new(&*name, id.span), values));
            }
        }
        if options.len() == 1 || options.len() > 3 {
            let message = format!(
                "`{}` has {}",
                id.text,
                match options.len() {
                    1 => "only one option".into(),
                    count => format!("{count} options"),
                }
            );
            let hint = "a choice beat is laid out for two or three; a card's `choices` can have any number";
            self.diagnostics.push(Diagnostic::warning("option-count", id.span, message, hint));
        }
        if let Kind::Listed(values) = &mut self.picks[place].kind {
            let mut known: rustc_hash::FxHashSet<_> =
                values.iter().map(|it| it.text.clone()).collect();
            let ids = options.iter().map(|option| &option.branch.id);
            values.extend(ids.filter(|id| known.insert(id.text.clone())).cloned());
        }
        let branches = options.into_iter().map(|BeatOption { mut branch, .. }| {
            self.within(owner, &mut branch.body);
            branch.body.insert(0, mark(&name, &branch.id.text, branch.id.span));
            branch
        });
        Step::Offer(Box::new(Menu {
            branches: branches.collect(),
            name: Some(id.text.clone()),
            ..Menu::default()
        }))
    }

    fn lint_line(&mut self, speaker: Option<&Name>, line: &Text, span: Span) {
        if let Some(speaker) =
            speaker.filter(|it| self.heard.len() < 10_000 && self.heard.insert(it.text.clone()))
            && let Some(near) =
                nearest(&speaker.text, self.speakers.iter().map(|id| &**id).take(1000))
        {
            let message =
                format!("`{}` is not among the speakers, and is shown by that name", speaker.text);
            let hint = format!("did you mean `{near}`?");
            self.diagnostics.push(Diagnostic::warning(
                "unknown-speaker",
                speaker.span,
                message,
                hint,
            ));
        }
        let is_emoji = |c: char| {
            matches!(c, '\u{1f000}'..='\u{1faff}' | '\u{fe0f}' | '✅' | '✨' | '❌' | '❤' | '⭐')
        };
        let mut has_emoji = false;
        each_words(line, &mut |words| has_emoji |= words.contains(is_emoji));
        if has_emoji {
            let hint = "few game fonts have them: say it in words, or in a portrait";
            self.diagnostics.push(Diagnostic::warning(
                "emoji",
                span,
                "this line holds an emoji",
                hint,
            ));
        }
    }
}

fn row<const N: usize>(repeater: &str, id: &str, fields: [Option<Field>; N]) -> Row {
    Row {
        repeater: repeater.into(),
        id: id.into(),
        parent: None,
        fields: fields.into_iter().flatten().collect(),
    }
}

fn option_row(option: &BeatOption) -> Row {
    let fields = [
        option.branch.label.clone().map(|it| Field::new("label", Content::Text(it))),
        option.detail.clone().map(|it| Field::new("detail", Content::Text(it))),
        option.icon.clone().map(|it| Field::new("icon", Content::Code(it))),
        option.portrait.clone().map(|it| Field::new("portrait", Content::Portrait(it))),
    ];
    row("options", &option.branch.id.text, fields)
}

/// Names a beat by its words, so that it keeps its name when others are added or moved.
fn wording(fields: &[Field]) -> u64 {
    let mut words = String::new();
    for field in fields {
        match &field.content {
            Content::Text(text) => each_words(text, &mut |part| words.push_str(part)),
            Content::Code(code) | Content::Speaker(Name { text: code, .. }) => words.push_str(code),
            _ => {}
        }
    }
    salt("beat", &words)
}

fn each_words(text: &Text, visit: &mut impl FnMut(&str)) {
    for part in &text.0 {
        match part {
            Part::Words(words) => visit(words),
            Part::Value(_) | Part::Line(_) => {}
            Part::Cases(cases, last) => cases
                .iter()
                .map(|(_, text)| text)
                .chain([last])
                .for_each(|it| each_words(it, visit)),
            Part::Variants(_, texts) => texts.iter().for_each(|it| each_words(it, visit)),
        }
    }
}
