//! Finds the qualities that are always numbers, and gives them plain arithmetic.
//!
//! A quality can be a number that starts at 0 when only numbers are written to it and nothing can
//! tell it unset from 0. Loose operators on such numbers mean the same as the plain ones.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::Value;
use storydeck_engine::internal::model::{
    Arith, Assign, Builtin, Compare, DeckModel, Expr, ExprKind, Function, Kind, Loose, Name,
    Quality, Step,
};

use super::reader::Reader;
use super::scene::{Scene, Way};
use super::tree::{self, Site};

/// How much a quality must be able to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    Whole,
    Decimal,
    Any,
}

impl Width {
    fn of(number: f64) -> Self {
        if number.fract() == 0.0 { Self::Whole } else { Self::Decimal }
    }
}

/// Adds the story's qualities to `model`, each with the narrowest kind that changes nothing.
pub(super) fn declare(
    model: &mut DeckModel,
    declared: Vec<Quality>,
    scenes: &[Scene<'_>],
    first: Option<usize>,
    reader: &mut Reader<'_>,
) {
    let mut declared: FxHashMap<_, _> =
        declared.into_iter().map(|quality| (quality.name.text.clone(), quality)).collect();
    let own = std::mem::take(&mut reader.mentioned).into_iter();
    // A script's variables begin with a bracket. Its lists are read as it is loaded, and not in play.
    let blank = |name: Name| Quality {
        hidden: name.text.starts_with('(') || reader.lists.get(&name.text).is_some(),
        ..Quality::new(name, Kind::Any)
    };
    let own = own.map(|it| declared.remove(&it.text).unwrap_or_else(|| blank(it)));
    let hidden = std::mem::replace(&mut model.qualities, own.collect());

    let opening = first.map_or(&[][..], |first| &scenes[first].on_arrival);
    let mut kinds = Kinds::new(&model.qualities, opening);
    for exit in scenes.iter().flat_map(|scene| &scene.exits) {
        if let Way::HeldIn(quality) = &exit.to {
            kinds.widen(&quality.text, Width::Any);
        }
    }
    tree::each_site(model, &mut |site| kinds.note(site));
    kinds.spread();
    tree::each_site(model, &mut |site| match site {
        Site::Read(expr) => _ = kinds.narrow(expr),
        Site::Write(assign) => kinds.narrow_write(assign),
    });

    for (quality, facts) in model.qualities.iter_mut().zip(&kinds.facts) {
        quality.kind = match facts.width {
            Width::Whole => Kind::Whole,
            Width::Decimal => Kind::Decimal,
            Width::Any => Kind::Any,
        };
        if let Some((left, right)) = quality.name.text.split_once('-')
            && !facts.is_written
            && kinds.get(left).is_some_and(|facts| facts.is_written)
        {
            let message = format!("`{}` is one name, and nothing sets it", quality.name.text);
            let hint = format!("to subtract, put spaces round the sign: `{left} - {right}`");
            reader.faults.warn("hyphen", quality.name.span, message, hint);
        }
    }
    model.qualities.extend(hidden);
}

/// What is known of one quality.
struct Facts {
    width: Width,
    /// It has a value before anything reads it without the zero default.
    is_set_in_time: bool,
    is_written: bool,
    /// The qualities whose new values are worked out from this one.
    feeds: Vec<usize>,
}

struct Kinds {
    numbers: FxHashMap<Box<str>, usize>,
    facts: Vec<Facts>,
}

impl Kinds {
    /// `opening` is the first thing that every run does.
    fn new(qualities: &[Quality], opening: &[Step]) -> Self {
        let set_at_once = set_before_read(qualities, opening);
        let facts = |quality: &Quality| {
            let start = match quality.start {
                Value::Unset => Width::Whole,
                Value::Number(number) => Width::of(number),
                _ => Width::Any,
            };
            let has_start = quality.start != Value::Unset;
            let bounds = quality.min.into_iter().chain(quality.max);
            Facts {
                width: bounds.map(Width::of).fold(start, Width::max),
                // `is-valid` may turn the first value down.
                is_set_in_time: quality.valid.is_none()
                    && (has_start || quality.hidden || set_at_once.contains(&*quality.name.text)),
                is_written: has_start,
                feeds: Vec::new(),
            }
        };
        let names = qualities.iter().map(|quality| quality.name.text.clone());
        Self { numbers: names.zip(0..).collect(), facts: qualities.iter().map(facts).collect() }
    }

    /// Hidden qualities have no facts.
    fn get(&self, quality: &str) -> Option<&Facts> {
        self.numbers.get(quality).map(|&number| &self.facts[number])
    }

    fn widen(&mut self, quality: &str, width: Width) {
        if let Some(&number) = self.numbers.get(quality) {
            self.facts[number].width = self.facts[number].width.max(width);
        }
    }

    fn note(&mut self, site: Site<'_>) {
        let read = match site {
            Site::Read(expr) => expr,
            Site::Write(Assign { quality, value, .. }) => {
                if let Some(&target) = self.numbers.get(&quality.text) {
                    let width = self.feed(value, target);
                    self.widen(&quality.text, width);
                    self.facts[target].is_written = true;
                }
                value
            }
        };
        each_bare_read(read, &mut |quality| {
            if self.get(quality).is_some_and(|facts| !facts.is_set_in_time) {
                self.widen(quality, Width::Any);
            }
        });
    }

    /// Notes the qualities in `value` as feeding `target`, and gives its width if all are whole.
    /// It is below `Any` just where [`Self::narrow`] can make `value` plain.
    fn feed(&mut self, value: &Expr, target: usize) -> Width {
        match &value.kind {
            ExprKind::Number(number) => Width::of(*number),
            ExprKind::Call(Function::Min | Function::Random, _) => Width::Whole,
            ExprKind::Loose(Loose::Call(function), sides) if plain_twin(*function).is_some() => {
                sides.iter().map(|side| self.feed(side, target)).fold(Width::Whole, Width::max)
            }
            ExprKind::Name(name) => {
                let Some(&number) = self.numbers.get(name) else { return Width::Any };
                self.facts[number].feeds.push(target);
                Width::Whole
            }
            ExprKind::Loose(Loose::Or, sides) if is_zero(&sides[1]) => self.feed(&sides[0], target),
            ExprKind::Loose(Loose::Arith(op), sides) if cannot_fail(*op, &sides[1]) => {
                let least = if *op == Arith::Divide { Width::Decimal } else { Width::Whole };
                sides.iter().map(|side| self.feed(side, target)).fold(least, Width::max)
            }
            _ => Width::Any,
        }
    }

    /// Makes each quality as wide as those that feed it. None widens more than twice.
    fn spread(&mut self) {
        let mut waiting: Vec<usize> = (0..self.facts.len()).collect();
        while let Some(source) = waiting.pop() {
            let width = self.facts[source].width;
            for at in 0..self.facts[source].feeds.len() {
                let target = self.facts[source].feeds[at];
                if self.facts[target].width < width {
                    self.facts[target].width = width;
                    waiting.push(target);
                }
            }
        }
    }

    fn narrow_write(&self, assign: &mut Assign) {
        self.narrow(&mut assign.value);
        if let ExprKind::Arith(op, sides) = &mut assign.value.kind
            && matches!(&sides[0].kind, ExprKind::Name(name) if *name == assign.quality.text)
        {
            assign.op = Some(*op);
            assign.value = take(&mut sides[1]);
        }
    }

    /// Makes `expr` plain wherever that means the same, and tells whether it is a plain number.
    fn narrow(&self, expr: &mut Expr) -> bool {
        match &mut expr.kind {
            ExprKind::Number(_) | ExprKind::Call(Function::Min | Function::Random, _) => {
                return true;
            }
            ExprKind::Call(Function::Chance, odds) => {
                odds.iter_mut().for_each(|it| _ = self.narrow(it))
            }
            ExprKind::Name(name) => return self.get(name).is_some_and(|it| it.width < Width::Any),
            ExprKind::All(tests) | ExprKind::Any(tests) => {
                for test in tests {
                    self.narrow(test);
                }
            }
            ExprKind::Not(test) => {
                self.narrow(test);
                if let ExprKind::Compare(op, _) = &mut test.kind {
                    *op = opposite(*op);
                    expr.kind = take(test).kind;
                }
            }
            ExprKind::Loose(op, sides) => {
                if sides.each_mut().map(|side| self.narrow(side)) != [true, true] {
                    return false;
                }
                let mut both = || Box::new(sides.each_mut().map(take));
                expr.kind = match *op {
                    Loose::Same => comparison(Compare::Equal, both()),
                    Loose::Compare(op) => comparison(op, both()),
                    Loose::Or if is_zero(&sides[1]) => take(&mut sides[0]).kind,
                    Loose::Arith(op) if cannot_fail(op, &sides[1]) => {
                        ExprKind::Arith(op, Box::new(sides.each_mut().map(take)))
                    }
                    Loose::Call(Builtin::Number) => take(&mut sides[0]).kind,
                    Loose::Call(builtin) if let Some(function) = plain_twin(builtin) => {
                        let count = 1 + usize::from(builtin.form().1);
                        ExprKind::Call(function, sides[..count].iter_mut().map(take).collect())
                    }
                    Loose::Or | Loose::Arith(_) | Loose::Call(_) => return false,
                };
                return !matches!(expr.kind, ExprKind::Compare(..));
            }
            _ => {}
        }
        false
    }
}

fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr::new(ExprKind::Unset, expr.span))
}

fn is_zero(expr: &Expr) -> bool {
    expr.kind == ExprKind::Number(0.0)
}

/// The plain function that does the same to numbers.
fn plain_twin(function: Builtin) -> Option<Function> {
    Some(match function {
        Builtin::Min => Function::Min,
        Builtin::Max => Function::Max,
        Builtin::Abs => Function::Abs,
        Builtin::Floor => Function::Floor,
        Builtin::Round => Function::Round,
        _ => return None,
    })
}

/// Plain division by zero fails the run, whereas JavaScript's does not.
fn cannot_fail(op: Arith, right: &Expr) -> bool {
    !matches!(op, Arith::Divide | Arith::Remainder)
        || matches!(right.kind, ExprKind::Number(number) if number != 0.0)
}

fn opposite(op: Compare) -> Compare {
    match op {
        Compare::Equal => Compare::Unequal,
        Compare::Unequal => Compare::Equal,
        Compare::Below => Compare::AtLeast,
        Compare::AtLeast => Compare::Below,
        Compare::AtMost => Compare::Above,
        Compare::Above => Compare::AtMost,
    }
}

/// A plain comparison. A count of visits loses its ceiling where that cannot change the answer.
fn comparison(mut op: Compare, mut sides: Box<[Expr; 2]>) -> ExprKind {
    let [left, right] = &mut *sides;
    if let (ExprKind::Call(Function::Min, count), ExprKind::Number(number)) =
        (&mut left.kind, &right.kind)
        && let [played, Expr { kind: ExprKind::Number(ceiling), .. }] = &mut count[..]
    {
        let uncapped = match op {
            _ if number < ceiling => Some(op),
            _ if number > ceiling => None,
            Compare::Equal | Compare::AtLeast => Some(Compare::AtLeast),
            Compare::Unequal | Compare::Below => Some(Compare::Below),
            Compare::AtMost | Compare::Above => None,
        };
        if let Some(uncapped) = uncapped {
            op = uncapped;
            *left = take(played);
        }
    }
    ExprKind::Compare(op, sides)
}

/// Visits the qualities that `expr` reads in a way that tells unset from 0.
fn each_bare_read<'a>(expr: &'a Expr, visit: &mut impl FnMut(&'a str)) {
    match &expr.kind {
        ExprKind::Name(name) => visit(name),
        ExprKind::Loose(Loose::Or, sides) if matches!(sides[0].kind, ExprKind::Name(_)) => {
            each_bare_read(&sides[1], visit);
        }
        _ => tree::operands(expr).iter().for_each(|operand| each_bare_read(operand, visit)),
    }
}

/// The qualities that `opening` always writes before anything can see that they were unset.
fn set_before_read<'a>(qualities: &'a [Quality], opening: &'a [Step]) -> FxHashSet<&'a str> {
    let (mut read, mut set) = (FxHashSet::default(), FxHashSet::default());
    for test in qualities.iter().filter_map(|quality| quality.valid.as_ref()) {
        each_bare_read(test, &mut |name| read.extend([name]));
    }
    for step in opening {
        let Step::Set(Assign { quality, value, .. }) = step else {
            if note_reads(step, &mut read) {
                continue;
            }
            break;
        };
        each_bare_read(value, &mut |name| read.extend([name]));
        if !read.contains(&*quality.text) {
            set.insert(&*quality.text);
        }
    }
    set
}

/// Notes all that a step may read while it is unset. False if that cannot be told.
fn note_reads<'a>(step: &'a Step, read: &mut FxHashSet<&'a str>) -> bool {
    let (expr, within) = match step {
        Step::Set(assign) => (&assign.value, [&[][..]; 2]),
        Step::If(test, then, otherwise) => (test, [&then[..], otherwise]),
        _ => return matches!(step, Step::Unknown(_)),
    };
    each_bare_read(expr, &mut |name| read.extend([name]));
    within.into_iter().flatten().all(|step| note_reads(step, read))
}
