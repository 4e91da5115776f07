//! Works out the qualities, endings and piles that a spreadsheet uses without declaring any.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::{
    Arith, Assign, Compare, DeckModel, Ending, Expr, ExprKind, Function, Kind, Knob, Name, Part,
    Pile, Quality, Step, Text,
};
use storydeck_engine::internal::nearest;

use super::knobs::stand_in;
use super::{MAIN_PILE, slips};

/// What a quality that holds names holds before it is given one.
const NO_VALUE: &str = "none";
/// The most names that get a guess at what they were meant to be.
const MAX_GUESSES: usize = 100;

/// All that a deck's expressions say.
#[derive(Default)]
pub(super) struct Mentions {
    reads: Vec<Expr>,
    writes: Vec<Assign>,
}

impl Mentions {
    pub(super) fn expr(&mut self, expr: &Expr) {
        self.reads.push(expr.clone());
    }

    pub(super) fn effects(&mut self, steps: &[Step]) {
        self.writes.extend(steps.iter().filter_map(|step| match step {
            Step::Set(assign) => Some(assign.clone()),
            _ => None,
        }));
    }

    pub(super) fn text(&mut self, text: &Text) {
        for part in &text.0 {
            match part {
                Part::Value(value) => self.expr(value),
                Part::Cases(cases, otherwise) => {
                    for (when, text) in cases {
                        self.expr(when);
                        self.text(text);
                    }
                    self.text(otherwise);
                }
                Part::Variants(_, texts) => texts.iter().for_each(|text| self.text(text)),
                _ => {}
            }
        }
    }

    /// Leaves out the knobs, which would be taken for qualities.
    pub(super) fn without(mut self, knobs: &[Knob]) -> Self {
        if !knobs.is_empty() {
            let knobs = FxHashMap::from_iter(knobs.iter().map(|it| (&*it.name.text, it)));
            self.writes.retain(|it| !knobs.contains_key(&*it.quality.text));
            let values = self.writes.iter_mut().map(|it| &mut it.value);
            values.chain(&mut self.reads).for_each(|it| stand_in(it, &knobs));
        }
        self
    }

    /// Declares each kind of thing of which the deck declares none.
    pub(super) fn declare(&self, model: &mut DeckModel, diagnostics: &mut Vec<Diagnostic>) {
        let mut seen = FxHashSet::default();
        if model.endings.is_empty() {
            model.cards.each(|card| {
                Step::walk(&mut card.body, &mut |step| match step {
                    Step::End(id) if seen.insert(id.text.clone()) => {
                        model.endings.push(Ending { id: id.clone(), ..Ending::default() });
                    }
                    _ => {}
                });
            });
        }
        if model.piles.is_empty() {
            let mut seen = FxHashSet::from_iter([Box::from(MAIN_PILE)]);
            model.cards.each(|card| {
                let new = card.pile.as_ref().filter(|id| seen.insert(id.text.clone()));
                model.piles.extend(new.cloned().map(Pile::new));
            });
        }
        // An entity's name could be taken for a quality's.
        if model.qualities.is_empty() && model.entities.is_empty() {
            model.qualities =
                Survey::of(self, model.has_beats).qualities(&model.knobs, diagnostics);
        }
    }
}

/// What is known of one name.
struct Use {
    name: Name,
    is_written: bool,
    is_read: bool,
    /// It is counted with, or is given a number.
    is_number: bool,
    has_fraction: bool,
    /// It is compared with, or given, text in quotes.
    is_quoted: bool,
    /// The bare words that it is compared with, or given.
    values: Vec<Name>,
    /// Texts in quotes, which are values too if there is a bare word.
    texts: Vec<Name>,
}

#[derive(Default)]
struct Survey<'m> {
    has_beats: bool,
    uses: Vec<Use>,
    places: FxHashMap<&'m str, usize>,
    /// A quality, and what it is given or tested against: a value, or another quality.
    beside: Vec<(usize, &'m Expr)>,
    /// Qualities that must be of one kind.
    alike: Vec<[usize; 2]>,
}

impl<'m> Survey<'m> {
    fn of(mentions: &'m Mentions, has_beats: bool) -> Self {
        let mut survey = Self { has_beats, ..Self::default() };
        for Assign { quality, op, value } in &mentions.writes {
            let Some(at) = survey.quality(&quality.text, || quality.clone()) else { continue };
            survey.uses[at].is_written = true;
            survey.uses[at].is_number |= op.is_some();
            survey.uses[at].has_fraction |= *op == Some(Arith::Divide);
            if op.is_none() {
                survey.beside.push((at, value));
            }
        }
        for assign in &mentions.writes {
            match assign.op {
                Some(_) => survey.read(&assign.value, true),
                None if survey.word(&assign.value).is_none() => survey.read(&assign.value, false),
                None => {}
            }
        }
        mentions.reads.iter().for_each(|expr| survey.read(expr, false));
        survey.settle(mentions);
        survey
    }

    /// The place of a quality, unless the name is one that the engine or a story gives.
    fn quality(&mut self, text: &'m str, name: impl FnOnce() -> Name) -> Option<usize> {
        let is_taken = matches!(text, "turn" | "yes" | "no") || text == "chapter" && self.has_beats;
        if is_taken || text.contains('(') {
            return None;
        }
        Some(*self.places.entry(text).or_insert_with(|| {
            let (values, texts) = (Vec::new(), Vec::new());
            let (is_written, is_read, is_number, has_fraction, is_quoted) = Default::default();
            self.uses.push(Use {
                name: name(),
                is_written,
                is_read,
                is_number,
                has_fraction,
                is_quoted,
                values,
                texts,
            });
            self.uses.len() - 1
        }))
    }

    fn named(&mut self, expr: &'m Expr) -> Option<usize> {
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Quoted(name) => {
                let at = self.quality(name, || Name::new(&**name, expr.span))?;
                self.uses[at].is_read = true;
                Some(at)
            }
            _ => None,
        }
    }

    /// The expression as one word that nothing writes. `old-mill` parses as a subtraction.
    fn word(&self, expr: &Expr) -> Option<String> {
        let is_written =
            |name: &str| self.places.get(name).is_some_and(|&at| self.uses[at].is_written);
        match &expr.kind {
            ExprKind::Name(word) | ExprKind::Quoted(word) => {
                (!is_written(word) && &**word != "turn" && !word.contains('('))
                    .then(|| word.to_string())
            }
            ExprKind::Arith(Arith::Subtract, sides)
                if sides[0].span.end + 1 == sides[1].span.start =>
            {
                Some(format!("{}-{}", self.word(&sides[0])?, self.word(&sides[1])?))
            }
            _ => None,
        }
    }

    fn read(&mut self, expr: &'m Expr, is_number: bool) {
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Quoted(_) => {
                if let Some(at) = self.named(expr) {
                    // A flag may be counted with, so long as it is only ever given flags.
                    self.uses[at].is_number |= is_number && !self.uses[at].is_written;
                }
            }
            ExprKind::Compare(Compare::Equal | Compare::Unequal, sides) => {
                let [a, b] = &**sides;
                let is_mirrored = self.word(a).is_some() && self.word(b).is_none() && is_name(b)
                    || !is_name(a) && is_name(b);
                let (subject, other) = if is_mirrored { (b, a) } else { (a, b) };
                self.against(subject, std::slice::from_ref(other));
            }
            ExprKind::In(subject, items) => self.against(subject, items),
            ExprKind::Compare(_, sides) | ExprKind::Arith(_, sides) => {
                sides.iter().for_each(|side| self.read(side, true));
            }
            ExprKind::Call(_, items) => items.iter().for_each(|item| self.read(item, true)),
            ExprKind::Negate(inner) => self.read(inner, true),
            ExprKind::Not(inner) => self.read(inner, false),
            ExprKind::All(items) | ExprKind::Any(items) => {
                items.iter().for_each(|item| self.read(item, false));
            }
            _ => {}
        }
    }

    fn against(&mut self, subject: &'m Expr, others: &'m [Expr]) {
        let at = self.named(subject);
        let is_story =
            at.is_none() && matches!(&subject.kind, ExprKind::Name(it) if &**it != "turn");
        self.read(subject, false);
        for other in others {
            self.beside.extend(at.map(|at| (at, other)));
            if self.word(other).is_none() || at.is_none() && !is_story {
                self.read(other, at.is_none());
            }
        }
    }

    fn settle(&mut self, mentions: &'m Mentions) {
        let mut words = Vec::new();
        for (at, other) in std::mem::take(&mut self.beside) {
            match (&other.kind, self.word(other)) {
                (ExprKind::Quoted(text), Some(_)) => {
                    self.uses[at].is_quoted = true;
                    self.uses[at].texts.push(Name::new(&**text, other.span));
                }
                (ExprKind::Name(name), _) if self.places.contains_key(&**name) => {
                    self.alike.push([at, self.places[&**name]]);
                }
                (_, Some(word)) if matches!(&*word, "yes" | "no") => {}
                (_, Some(word)) => words.push((at, other, word)),
                _ => self.uses[at].is_number |= !is_flag(other),
            }
        }
        let families = self.families();
        let mut is_number = vec![false; families.len()];
        families.iter().zip(&self.uses).for_each(|(&head, it)| is_number[head] |= it.is_number);
        for (at, other, word) in words {
            if is_number[families[at]] {
                self.read(other, true);
            } else {
                self.uses[families[at]].values.push(Name::new(word, other.span));
            }
        }
        for (at, &head) in families.iter().enumerate() {
            let texts = std::mem::take(&mut self.uses[at].texts);
            self.uses[head].texts.extend(texts);
            self.uses[head].is_quoted |= self.uses[at].is_quoted;
            self.uses[at].is_number = is_number[head];
        }
        for (at, &head) in families.iter().enumerate().filter(|(at, head)| at != *head) {
            let Use { values, texts, is_quoted, .. } = &self.uses[head];
            (self.uses[at].values, self.uses[at].texts, self.uses[at].is_quoted) =
                (values.clone(), texts.clone(), *is_quoted);
        }
        self.spread_fractions(mentions);
    }

    /// For each quality, the first of those that it is copied to or from, or compared with.
    fn families(&self) -> Vec<usize> {
        let mut heads = Vec::from_iter(0..self.uses.len());
        let find = |heads: &mut Vec<usize>, mut at: usize| {
            while heads[at] != at {
                heads[at] = heads[heads[at]];
                at = heads[at];
            }
            at
        };
        for pair in &self.alike {
            let [a, b] = pair.map(|at| find(&mut heads, at));
            heads[a.max(b)] = a.min(b);
        }
        (0..heads.len()).map(|at| find(&mut heads, at)).collect()
    }

    /// A quality keeps fractions if one can be written to it.
    fn spread_fractions(&mut self, mentions: &Mentions) {
        let mut feeds = vec![Vec::new(); self.uses.len()];
        for Assign { quality, value, .. } in &mentions.writes {
            let Some(&to) = self.places.get(&*quality.text) else { continue };
            let mut feed = |name: &str| {
                self.places.get(name).into_iter().for_each(|&from| feeds[from].push(to))
            };
            self.uses[to].has_fraction |= has_fraction(value, &mut feed);
        }
        let mut fresh = Vec::from_iter((0..feeds.len()).filter(|&at| self.uses[at].has_fraction));
        while let Some(from) = fresh.pop() {
            let is_new = |&&to: &&usize| !std::mem::replace(&mut self.uses[to].has_fraction, true);
            fresh.extend(feeds[from].iter().filter(is_new));
        }
    }

    /// With nothing declared, a misspelt name is a new quality. These are the signs of one.
    fn doubt(&self, knobs: &[Knob], diagnostics: &mut Vec<Diagnostic>) {
        let written = || self.uses.iter().filter(|it| it.is_written).map(|it| &*it.name.text);
        let written = || written().chain(knobs.iter().map(|it| &*it.name.text));
        for (count, Use { name, .. }) in self.uses.iter().filter(|it| !it.is_written).enumerate() {
            let near = (count < MAX_GUESSES).then(|| nearest(&name.text, written())).flatten();
            let hint = near.map(|near| format!("did you mean `{near}`?"));
            let hint = hint.or_else(|| slips::for_placeholder(&name.text)).unwrap_or_else(|| {
                "write it under `do`, or give it a start on a sheet called `qualities`".into()
            });
            let message = format!("`{}` is only ever read, so it never changes", name.text);
            diagnostics.push(Diagnostic::warning("never-written", name.span, message, hint));
        }
        let sound = || self.uses.iter().filter(|it| it.is_written && it.is_read);
        for Use { name, .. } in self.uses.iter().filter(|it| !it.is_read).take(MAX_GUESSES) {
            // `wet` is near to `met`, but a slip is seldom in the first letter.
            let first = |text: &str| text.chars().next().map(|c| c.to_ascii_lowercase());
            let alike =
                sound().map(|it| &*it.name.text).filter(|it| first(it) == first(&name.text));
            if let Some(near) = nearest(&name.text, alike) {
                let message = format!("`{}` is written but never read", name.text);
                let hint = format!("did you mean `{near}`?");
                diagnostics.push(Diagnostic::warning("never-read", name.span, message, hint));
            }
        }
        // A spreadsheet may put a capital at the start of a cell by itself.
        let mut spellings = FxHashMap::default();
        for Use { name, .. } in sound() {
            if let Some(first) = spellings.insert(name.text.to_lowercase(), name) {
                let message =
                    format!("`{}` and `{}` would be two qualities", first.text, name.text);
                let hint = "spell both in one way, or declare them on a sheet called `qualities`";
                let fault = Diagnostic::error("ambiguous", name.span, message, hint);
                diagnostics.push(fault.see(first.span, "the other is here"));
            }
        }
    }

    fn qualities(mut self, knobs: &[Knob], diagnostics: &mut Vec<Diagnostic>) -> Vec<Quality> {
        self.uses.sort_by_key(|it| it.name.span);
        self.doubt(knobs, diagnostics);
        let quality = |it: Use| {
            let kind = match it {
                Use { is_number: true, has_fraction: true, .. } => Kind::Decimal,
                Use { is_number: true, .. } => Kind::Whole,
                Use { values, texts, .. } if !values.is_empty() => {
                    let mut seen = FxHashSet::default();
                    let all =
                        [Name::new(NO_VALUE, it.name.span)].into_iter().chain(values).chain(texts);
                    Kind::Listed(all.filter(|value| seen.insert(value.text.clone())).collect())
                }
                Use { is_quoted: true, .. } => Kind::Text,
                _ => Kind::Flag,
            };
            Quality::new(it.name, kind)
        };
        self.uses.into_iter().map(quality).collect()
    }
}

fn is_name(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Name(_))
}

fn is_flag(expr: &Expr) -> bool {
    use ExprKind::{All, Any, Call, Chose, Compare, Flag, In, Not};
    matches!(
        expr.kind,
        Flag(_)
            | Not(_)
            | All(_)
            | Any(_)
            | Compare(..)
            | In(..)
            | Chose(_)
            | Call(Function::Chance, _)
    )
}

/// Whether `expr` can be a fraction by itself. `feed` is told the qualities that could make it one.
fn has_fraction(expr: &Expr, feed: &mut dyn FnMut(&str)) -> bool {
    let mut any = |items: &[Expr]| items.iter().filter(|it| has_fraction(it, feed)).count() > 0;
    match &expr.kind {
        ExprKind::Number(number) => number.fract() != 0.0,
        ExprKind::Arith(op, sides) => any(&**sides) || *op == Arith::Divide,
        ExprKind::Negate(inner) => any(std::slice::from_ref(inner)),
        ExprKind::Call(Function::Min | Function::Max | Function::Abs, items) => any(items),
        ExprKind::Call(Function::Sample(_), _) => true,
        ExprKind::Name(name) | ExprKind::Quoted(name) => {
            feed(name);
            false
        }
        _ => false,
    }
}
