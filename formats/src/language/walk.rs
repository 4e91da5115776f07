//! Finds all that a player can read in a deck.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{
    Beat, BeatKind, Branch, Card, Content, DeckModel, ExprKind, Field, Function, Kind, Name, Named,
    Part, Presented, Quality, Step, Text,
};
use storydeck_engine::internal::nearest;
use storydeck_engine::{Diagnostic, Span};

use super::lines::{Line, settle};
use super::{Script, Written};
use crate::printable::shortened;

/// What a text shows in braces: a name, and whether by its level.
pub(super) type Shown = (Box<str>, bool);

struct Walk<'a> {
    written: &'a [Written],
    lines: Vec<Line>,
    texts: u32,
    /// The speakers and entities that are declared.
    cast: FxHashSet<Box<str>>,
    shown: FxHashSet<Shown>,
    /// The words that effects write into each quality.
    given: FxHashMap<Box<str>, Vec<Name>>,
}

/// Where the texts at hand stand.
#[derive(Clone)]
struct Scope {
    path: String,
    /// Every part of the path is a name that the deck gives.
    is_named: bool,
    /// The same place, as a translator is told of it.
    told: String,
    speaker: Option<String>,
}

impl Scope {
    fn of(kind: &str, id: &str) -> Self {
        let (path, told) = (format!("{kind}/{id}"), format!("the {kind} \"{id}\""));
        Self { path, is_named: true, told, speaker: None }
    }

    /// The part with this id. An id that is only a position is no name, and `kind` stands for it.
    fn within(&self, kind: &str, id: &str) -> Self {
        let is_named = !is_position(id);
        let path = format!("{}/{}", self.path, if is_named { id } else { kind });
        Self { path, is_named: self.is_named && is_named, ..self.clone() }
    }

    fn after(self, what: &str) -> Self {
        let owner = self.told.split(", after ").next().unwrap_or_default();
        Self { told: format!("{owner}, after {what}"), ..self }
    }
}

fn is_position(id: &str) -> bool {
    // An inner row's is that of its outer row, a point and a number.
    id.rsplit('.').next().is_some_and(|last| last.bytes().all(|byte| byte.is_ascii_digit()))
}

impl Script {
    /// Lists the deck's lines, and gives each of its texts a number of its own.
    pub(crate) fn find_lines(&mut self, model: &mut DeckModel, faults: &mut Vec<Diagnostic>) {
        let speakers = model.speakers.iter().map(|it| &it.id);
        let cast = speakers.chain(model.entities.iter().map(|it| &it.id));
        let cast = cast.map(|id| id.text.clone()).collect();
        let (lines, shown, given) = Default::default();
        // These follow the reader's numbers, so a text that is passed over takes no other's translation.
        let texts = self.written.len() as u32;
        let mut walk = Walk { written: &self.written, lines, texts, cast, shown, given };
        if let Some(title) = &model.title {
            walk.name(Named::Title, title, self.title, "The name of the story");
        }
        walk.cast(model);
        walk.story(model);
        walk.qualities(&model.qualities, &self.qualities, faults);
        self.lines = settle(walk.lines);
    }
}

impl Walk<'_> {
    fn cast(&mut self, model: &mut DeckModel) {
        for speaker in &mut model.speakers {
            let (id, scope) = (&speaker.id, Scope::of("speaker", &speaker.id.text));
            if speaker.name.is_none() && model.entities.iter().all(|it| it.id.text != id.text) {
                self.bare(Named::Speaker, id, "A speaker's name");
            }
            self.text(&scope, "name", &mut speaker.name, "The name of");
            self.text(&scope, "role", &mut speaker.role, "What stands under the name of");
        }
        // Instances share what was written once, and its lines go by the first of them.
        let mut firsts = FxHashMap::default();
        for entity in &mut model.entities {
            let written = entity.name.as_ref().and_then(number);
            let own = || entity.id.text.clone();
            let id = written.map_or_else(own, |it| firsts.entry(it).or_insert_with(own).clone());
            let told = format!("the {} \"{id}\"", entity.kind);
            let scope = Scope { told, ..Scope::of("entity", &id) };
            if entity.name.is_none() {
                self.bare(Named::Entity, &entity.id, &format!("The name of {}", scope.told));
            }
            self.text(&scope, "name", &mut entity.name, "The name of");
            self.fields(&scope, &mut entity.fields, "of");
        }
    }

    fn story(&mut self, model: &mut DeckModel) {
        for chapter in &mut model.chapters {
            let scope = Scope::of("chapter", &chapter.id.text);
            if chapter.title.is_none() {
                self.bare(Named::Chapter, &chapter.id, "A chapter's title");
            }
            self.text(&scope, "title", &mut chapter.title, "The title of");
            chapter.beats.iter_mut().for_each(|beat| self.beat(&scope, beat));
        }
        let hands = model.piles.iter().filter(|pile| !pile.auto);
        let hands: FxHashSet<_> = hands.map(|pile| &*pile.id.text).collect();
        model.cards.each(|card| {
            self.card(card, card.pile.as_ref().is_some_and(|pile| hands.contains(&*pile.text)));
        });
        for objective in &mut model.objectives {
            if objective.text.is_none() {
                self.bare(Named::Objective, &objective.id, "An objective");
            }
            let scope = Scope::of("objective", &objective.id.text);
            self.text(&scope, "text", &mut objective.text, "The goal of");
        }
        for ending in &mut model.endings {
            let scope = Scope::of("ending", &ending.id.text);
            self.text(&scope, "text", &mut ending.text, "The text of");
        }
        self.steps(&Scope::of("deck", "each_turn"), &mut model.each_turn);
    }

    fn card(&mut self, card: &mut Card, is_dealt: bool) {
        // The copies of a `for` card share its lines. Their last tag is its id and `.*`.
        let family = card.tags.last().and_then(|tag| tag.text.strip_suffix('*'));
        let family = family.filter(|it| card.id.text.starts_with(it));
        let id = family.and_then(|it| it.strip_suffix('.')).unwrap_or(&card.id.text);
        let scope = Scope::of("card", id);
        if is_dealt && card.title.is_none() {
            self.bare(Named::Card, &card.id, "A card's title");
        }
        self.text(&scope, "title", &mut card.title, "The title of");
        self.steps(&scope, &mut card.body);
    }

    fn steps(&mut self, scope: &Scope, steps: &mut [Step]) {
        for step in steps {
            match step {
                Step::Show(text) => self.text(scope, "text", [text], "The text of"),
                Step::Offer(menu) => menu.branches.iter_mut().for_each(|it| self.choice(scope, it)),
                Step::Roll(menu) => {
                    for Branch { id, body, .. } in &mut menu.branches {
                        self.steps(&scope.within("outcome", &id.text), body);
                    }
                }
                Step::Check(check) => {
                    self.steps(scope, &mut check.either_way);
                    let sides = [("success", &mut check.success), ("failure", &mut check.failure)];
                    for (side, steps) in sides {
                        self.steps(&scope.within(side, side).after(&format!("a {side}")), steps);
                    }
                }
                Step::Beat(beat) => self.beat(scope, beat),
                Step::Present(node) => self.node(scope, node),
                Step::Set(assign) => {
                    if let ExprKind::Quoted(words) | ExprKind::Text(words) = &assign.value.kind {
                        let given = self.given.entry(assign.quality.text.clone()).or_default();
                        given.push(Name::new(words.clone(), assign.value.span));
                    }
                }
                other => other.each_body(&mut |body| self.steps(scope, body)),
            }
        }
    }

    fn choice(&mut self, owner: &Scope, choice: &mut Branch) {
        let scope = owner.within("choice", &choice.id.text);
        if choice.label.is_none() {
            self.bare(Named::Choice, &choice.id, "What the player can choose");
        }
        let label = choice.label.as_ref().and_then(|label| self.written(label));
        let label = shortened(label.map_or(&choice.id.text, |it| &it.words), 80);
        let chosen = format!("choosing \"{label}\"");
        self.text(&scope, "label", &mut choice.label, "What the player can choose in");
        self.steps(&scope.after(&chosen), &mut choice.body);
    }

    fn beat(&mut self, owner: &Scope, beat: &mut Beat) {
        let within = |kind| owner.within(kind, beat.id.as_ref().map_or("", |id| &id.text));
        self.steps(owner, &mut beat.effects);
        match &mut beat.kind {
            BeatKind::Title { text, sub } => {
                self.text(&within("title"), "text", [text], "A title card in");
                self.text(&within("title"), "sub", sub, "The subtitle of a title card in");
            }
            BeatKind::Say { speaker, text } => {
                let speaker = speaker.as_ref().map(|it| self.speaker(it));
                let what = if speaker.is_some() { "Said in" } else { "Narration in" };
                self.text(&Scope { speaker, ..within("say") }, "text", [text], what);
            }
            BeatKind::Choice { title, confirm, options } => {
                let scope = within("choice");
                self.text(&scope, "title", title, "The heading of a choice in");
                for option in options {
                    self.choice(&scope, &mut option.branch);
                    let scope = scope.within("choice", &option.branch.id.text);
                    self.text(
                        &scope,
                        "detail",
                        &mut option.detail,
                        "What stands under an option in",
                    );
                }
                self.text(&scope, "confirm", confirm, "The button that confirms a choice in");
            }
            BeatKind::Objective(goal) => {
                if let (None, Some(id)) = (&goal.text, &beat.id) {
                    self.bare(Named::Objective, id, "An objective");
                }
                self.text(&within("objective"), "text", &mut goal.text, "An objective in");
                self.text(&within("objective"), "hint", &mut goal.hint, "An objective's hint in");
            }
            BeatKind::Reward { title, items } => {
                self.text(&within("reward"), "title", title, "The heading of a reward in");
                for (resource, _) in items {
                    self.bare(Named::Resource, resource, "What a reward gives, beside an amount");
                }
            }
            BeatKind::Scene { .. } | BeatKind::Play(_) => {}
        }
    }

    fn node(&mut self, card: &Scope, node: &mut Presented) {
        let of = match &*node.kind.text {
            "exchange" => "of an exchange in".into(),
            "teach" => "of a lesson in".into(),
            kind => format!("of a {kind} in"),
        };
        self.fields(card, &mut node.fields, &of);
        let mut scopes = Vec::<Scope>::with_capacity(node.rows.len());
        for row in &mut node.rows {
            let outer = row.parent.and_then(|at| scopes.get(at as usize)).unwrap_or(card);
            let mut scope = outer.within("rows", &row.repeater);
            match is_position(&row.id) {
                true => scope.is_named = false,
                false => scope = scope.within("row", &row.id),
            }
            self.fields(&scope, &mut row.fields, &format!("of one of the {} {of}", row.repeater));
            scopes.push(scope);
        }
    }

    fn fields(&mut self, scope: &Scope, fields: &mut [Field], of: &str) {
        let mut scope = scope.clone();
        for field in &*fields {
            match &field.content {
                Content::Speaker(speaker) => scope.speaker = Some(self.speaker(speaker)),
                Content::Code(note) if &*field.code == "note" => {
                    scope.told += &format!(" ({note})")
                }
                _ => {}
            }
        }
        for Field { code, content } in fields {
            if let Content::Text(text) = content {
                self.text(&scope, code, [text], &format!("The {code} {of}"));
            }
        }
    }

    /// A speaker who is not declared is shown by their id, which is then a line too.
    fn speaker(&mut self, id: &Name) -> String {
        if self.cast.insert(id.text.clone()) {
            self.bare(Named::Speaker, id, "A speaker's name");
        }
        id.text.to_string()
    }

    /// The values and levels that some text shows, and all of a quality that is `listed`.
    fn qualities(&mut self, all: &[Quality], listed: &[Name], faults: &mut Vec<Diagnostic>) {
        let by_name: FxHashMap<_, _> = all.iter().map(|it| (&*it.name.text, it)).collect();
        for Name { text, span } in listed.iter().filter(|it| !by_name.contains_key(&*it.text)) {
            let hint = nearest(text, all.iter().map(|it| &*it.name.text))
                .map_or("declare it, or remove it here".into(), |it| {
                    format!("did you mean `{it}`?")
                });
            let message = format!("there is no quality called `{text}`");
            faults.push(Diagnostic::error("unknown-name", *span, message, hint));
        }
        let listed: FxHashSet<_> = listed.iter().map(|it| &*it.text).collect();
        for quality in all {
            let (name, is_listed) = (&quality.name.text, listed.contains(&*quality.name.text));
            if is_listed {
                self.bare(Named::Quality, &quality.name, "The name of a quality");
            }
            let is_shown = |by_level| is_listed || self.shown.contains(&(name.clone(), by_level));
            let mut values = Vec::new();
            if is_shown(true) {
                values.extend(quality.levels.iter().map(|(level, _)| level.clone()));
            }
            if is_shown(false) {
                values.extend(self.values(quality, &by_name));
            }
            let context = format!("What the quality \"{name}\" can be");
            for value in values {
                self.name(Named::Value(name, &value.text), &value.text, value.span, &context);
            }
        }
    }

    /// The words that a quality is known to hold.
    fn values<'q>(
        &self,
        mut quality: &'q Quality,
        all: &FxHashMap<&str, &'q Quality>,
    ) -> Vec<Name> {
        // Derived qualities may form a ring, which the compiler has yet to refuse.
        for _ in 0..all.len() {
            match &quality.kind {
                Kind::Listed(values) => return values.clone(),
                Kind::Text => {
                    let start = quality.start.as_text().map(|it| Name::new(it, quality.name.span));
                    let given = self.given.get(&quality.name.text).into_iter().flatten().cloned();
                    return start.into_iter().chain(given).collect();
                }
                Kind::Derived(formula)
                    if let ExprKind::Name(name) | ExprKind::Quoted(name) = &formula.kind
                        && let Some(next) = all.get(&**name) =>
                {
                    quality = next
                }
                _ => break,
            }
        }
        Vec::new()
    }

    fn written(&self, text: &Text) -> Option<&Written> {
        self.written.get(number(text)? as usize)
    }

    fn text<'t>(
        &mut self,
        scope: &Scope,
        code: &str,
        text: impl IntoIterator<Item = &'t mut Text>,
        what: &str,
    ) {
        let Some(text) = text.into_iter().next() else { return };
        each_shown(text, &mut |shown| _ = self.shown.insert(shown));
        let Some((at, written)) = number(text).zip(self.written(text)) else { return };
        let Written { words, span, bindings } = written;
        let mut context = format!("{what} {}.", scope.told);
        if words.contains('{') {
            context += " In braces, translate only what follows a colon.";
        }
        for (variable, _) in bindings {
            context += &format!(" `{variable}` stands for each entity that fits.");
        }
        let line = Line {
            id: String::new(),
            source: words.to_string(),
            speaker: scope.speaker.clone(),
            context,
            span: *span,
            texts: vec![(self.texts, at)],
            stem: format!("{}/{code}", scope.path),
            is_named: scope.is_named,
        };
        text.0.pop();
        // Spaces alone read the same in any language.
        if !line.source.trim().is_empty() {
            text.0.push(Part::Line(self.texts));
            self.texts += 1;
            self.lines.push(line);
        }
    }

    fn bare<'n>(&mut self, named: fn(&'n str) -> Named<'n>, id: &'n Name, context: &str) {
        self.name(named(&id.text), &id.text, id.span, context);
    }

    fn name(&mut self, named: Named<'_>, source: &str, span: Span, context: &str) {
        self.lines.extend((!source.trim().is_empty()).then(|| Line {
            id: String::new(),
            source: source.into(),
            speaker: None,
            context: format!("{context}."),
            span,
            texts: Vec::new(),
            stem: named.to_string(),
            is_named: true,
        }));
    }
}

fn number(text: &Text) -> Option<u32> {
    if let Some(&Part::Line(number)) = text.0.last() { Some(number) } else { None }
}

/// Visits each quality or entity that the text can show.
pub(super) fn each_shown(text: &Text, visit: &mut dyn FnMut(Shown)) {
    for part in &text.0 {
        match part {
            Part::Value(value) => {
                let (named, by_level) = match &value.kind {
                    ExprKind::Call(Function::Level, of) if of.len() == 1 => (&of[0], true),
                    _ => (value, false),
                };
                if let ExprKind::Name(name) | ExprKind::Quoted(name) = &named.kind {
                    visit((name.clone(), by_level));
                }
            }
            Part::Cases(cases, last) => {
                cases.iter().map(|(_, it)| it).chain([last]).for_each(|it| each_shown(it, visit))
            }
            Part::Variants(_, texts) => texts.iter().for_each(|it| each_shown(it, visit)),
            Part::Words(_) | Part::Line(_) => {}
        }
    }
}
