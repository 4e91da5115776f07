//! Compiles qualities: their kinds, bounds, starts and formulas.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Compiler;
use super::expr::{Dice, Type, WRONG};
use crate::deck::{self, Compiled, Holds, List, Meaning, Rule};
use crate::expr::{Slot, Stretch};
use crate::model::{Expr, ExprKind, Function, Kind, Name, Quality};
use crate::{Diagnostic, Value};

impl<'m> Compiler<'m> {
    pub(super) fn qualities(&mut self) {
        let mut lists = FxHashMap::default();
        for quality in &self.model.qualities {
            self.declare_quality(quality, &mut lists);
        }
        self.slot(Meaning::Turn);
        self.derived();
        for (slot, quality) in self.model.qualities.iter().enumerate() {
            if let Some(valid) = &quality.valid {
                self.deck.rules[slot].valid = self.condition(valid, Dice::None);
            }
        }
    }

    fn declare_quality(&mut self, quality: &'m Quality, lists: &mut FxHashMap<Vec<&'m str>, u32>) {
        let slot = self.slot(Meaning::Quality);
        let next_any = self.deck.start.anys.len() as u32;
        let holds = match &quality.kind {
            Kind::Whole => Holds::Whole,
            Kind::Decimal | Kind::Derived(_) => Holds::Decimal,
            Kind::Flag => Holds::Flag,
            Kind::Text => Holds::Text(next_any),
            Kind::Any => Holds::Any(next_any),
            // Qualities with the same list share it, and so compare and copy as numbers.
            Kind::Listed(names) => {
                let key = names.iter().map(|name| &*name.text).collect();
                Holds::Listed(*lists.entry(key).or_insert_with(|| self.new_list(names)))
            }
        };
        let listed = if let Kind::Listed(names) = &quality.kind { &names[..] } else { &[] };
        for name in listed.iter().chain(quality.levels.iter().map(|(name, _)| name)) {
            self.claim_value(name, slot);
        }

        let rounds = holds == Holds::Whole;
        let (min, max) =
            (quality.min.unwrap_or(f64::NEG_INFINITY), quality.max.unwrap_or(f64::INFINITY));
        let (min, max) = if rounds { (min.ceil(), max.floor()) } else { (min, max) };
        self.deck.rules[slot as usize] = Rule { min, max, rounds, ..Rule::default() };
        let start = self.start(quality, holds);
        self.deck.start.numbers.push(start);
        if quality.temporary && !matches!(quality.kind, Kind::Derived(_)) {
            self.deck.temporaries.push(slot);
        }
        self.deck.qualities.push(deck::Quality {
            name: Arc::from(&*quality.name.text),
            span: quality.name.span,
            holds,
            formula: None,
            levels: quality
                .levels
                .iter()
                .map(|(name, from)| (Arc::from(&*name.text), *from))
                .collect(),
            external: quality.external,
            hidden: quality.hidden,
            origin: quality.origin,
        });
    }

    fn new_list(&mut self, names: &[Name]) -> u32 {
        let places = self.number_off("value", names, |name| name, |at| at);
        let names = names.iter().map(|name| Arc::from(&*name.text)).collect();
        self.deck.lists.push(List { names, places });
        self.deck.lists.len() as u32 - 1
    }

    fn claim_value(&mut self, name: &'m Name, owner: Slot) {
        let qualities = &self.model.qualities;
        if qualities[owner as usize].hidden {
            return;
        }
        self.value_owners.entry(&name.text).or_insert(owner);
        if let Some(twin) = self.quality(&name.text) {
            let owner = &qualities[owner as usize].name.text;
            let message = format!("`{}` is both a quality and a value of `{owner}`", name.text);
            let error = Diagnostic::error("name-clash", name.span, message, "rename one of them");
            self.diagnostics
                .push(error.see(qualities[twin as usize].name.span, "the quality is here"));
        }
    }

    fn start(&mut self, quality: &Quality, holds: Holds) -> f64 {
        match (holds, &quality.start) {
            (Holds::Text(_) | Holds::Any(_), start) => {
                let blank = matches!((holds, start), (Holds::Text(_), Value::Unset));
                self.deck.start.anys.push(if blank { "".into() } else { start.clone() });
                f64::NAN
            }
            (_, Value::Unset) => 0.0,
            (Holds::Listed(list), start) => {
                let start = Name::new(start.to_string(), quality.name.span);
                self.listed(list, &start).unwrap_or(0.0)
            }
            (Holds::Flag, start) => start.is_true().into(),
            (Holds::Whole, Value::Number(number)) if number.is_finite() => number.floor(),
            (Holds::Decimal, Value::Number(number)) if number.is_finite() => *number,
            (_, start) => {
                let message =
                    format!("`{}` is a number, but starts as `{start}`", quality.name.text);
                self.error("wrong-kind", quality.name.span, message, "start it at a number");
                0.0
            }
        }
    }

    /// Compiles each formula after those of the qualities that it reads.
    fn derived(&mut self) {
        let qualities = &self.model.qualities;
        let formula = |slot: Slot| match &qualities[slot as usize].kind {
            Kind::Derived(formula) => Some(formula),
            _ => None,
        };
        let mut inputs = vec![Vec::new(); qualities.len()];
        let mut readers = vec![Vec::new(); qualities.len()];
        let mut ready = Vec::new();
        for (slot, is) in
            (0..qualities.len() as Slot).filter_map(|slot| Some((slot, formula(slot)?)))
        {
            each_name(is, &|expr| self.gives_text(expr), &mut |name| {
                if let Some(input) = self.quality(name).filter(|&input| formula(input).is_some()) {
                    inputs[slot as usize].push(input);
                    readers[input as usize].push(slot);
                }
            });
            if inputs[slot as usize].is_empty() {
                ready.push(slot);
            }
        }
        let mut waiting: Vec<usize> = inputs.iter().map(Vec::len).collect();
        while let Some(slot) = ready.pop() {
            formula(slot).into_iter().for_each(|is| self.formula(slot, is));
            for &reader in &readers[slot as usize] {
                waiting[reader as usize] -= 1;
                if waiting[reader as usize] == 0 {
                    ready.push(reader);
                }
            }
        }
        self.report_cycles(&inputs, &waiting);
        // What a cycle holds up may have other faults too.
        let stuck = || (0..).zip(&waiting).filter(|(_, left)| **left > 0).map(|(slot, _)| slot);
        self.kindless.extend(stuck());
        for is in stuck().filter_map(formula) {
            self.typed(is, Dice::None);
        }
    }

    /// Whether a quotation to the right of this is text, even if a quality has that name.
    fn gives_text(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Quoted(name) => self
                .quality(name)
                .is_some_and(|slot| matches!(self.deck.holds(slot), Holds::Text(_))),
            kind => matches!(kind, ExprKind::Call(Function::Level, _)),
        }
    }

    fn formula(&mut self, slot: Slot, is: &Expr) {
        let (node, ty) = match is.kind {
            // What a reader leaves in place of a formula whose fault it has reported.
            ExprKind::Unset => WRONG,
            _ => self.typed(is, Dice::None),
        };
        let quality = &mut self.deck.qualities[slot as usize];
        quality.formula = Some(node);
        match ty {
            Type::Number => {}
            Type::Wrong => drop(self.kindless.insert(slot)),
            Type::Flag => quality.holds = Holds::Flag,
            Type::Listed(list) => quality.holds = Holds::Listed(list),
            Type::Text | Type::Any => {
                let hint = "`is` gives a number, a flag or a listed value";
                self.error("wrong-kind", is.span, "a derived quality cannot be text", hint);
                self.kindless.insert(slot);
            }
        }
        self.deck.derived.push((slot, node));
    }

    /// Whatever is still waiting leads back to a cycle, and each cycle is named once.
    fn report_cycles(&mut self, inputs: &[Vec<Slot>], waiting: &[usize]) {
        let qualities = &self.model.qualities;
        let mut seen = vec![false; inputs.len()];
        for first in (0..inputs.len()).filter(|&slot| waiting[slot] > 0) {
            let (mut path, mut at) = (Vec::new(), first);
            while !std::mem::replace(&mut seen[at], true) {
                path.push(at);
                let stuck = inputs[at].iter().find(|&&input| waiting[input as usize] > 0);
                at = stuck.map_or(at, |&input| input as usize);
            }
            let Some(entry) = path.iter().position(|&slot| slot == at) else { continue };
            let cycle = path[entry..].iter().take(10).chain([&at]);
            let names: Vec<_> =
                cycle.map(|&slot| format!("`{}`", qualities[slot].name.text)).collect();
            let message =
                format!("{} is worked out from itself: {}", names[0], names.join(" needs "));
            let hint = "give one of them a `start`, and write it in an effect instead";
            self.error("derived-cycle", qualities[at].name.span, message, hint);
        }
    }
}

fn each_name(expr: &Expr, gives_text: &impl Fn(&Expr) -> bool, visit: &mut impl FnMut(&str)) {
    use ExprKind::*;
    let mut within = |part: &Expr| each_name(part, gives_text, visit);
    let mut tested = |left: &Expr, others: &[Expr]| {
        within(left);
        let is_text = |other: &Expr| matches!(other.kind, Quoted(_)) && gives_text(left);
        others.iter().filter(|other| !is_text(other)).for_each(&mut within);
    };
    match &expr.kind {
        Name(name) | Quoted(name) => visit(name),
        Not(a) | Negate(a) | Unknown(a) => within(a),
        All(parts) | Any(parts) | Call(_, parts) => parts.iter().for_each(within),
        Arith(_, sides) | Loose(_, sides) => sides.iter().for_each(within),
        Compare(_, sides) => tested(&sides[0], &sides[1..]),
        In(a, items) => tested(a, items),
        Number(_) | Flag(_) | Text(_) | Unset | Played(_) | Since(_) | Chose(_) => {}
    }
}

/// Tells each slot which derived qualities to work out again when it changes.
pub(super) fn link_derived(deck: &mut Compiled) {
    let mut links = Vec::new();
    for (place, &(_, formula)) in (0u32..).zip(&deck.derived) {
        let mut inputs = Vec::new();
        deck.arena.slots_read(formula, &mut inputs);
        links.extend(inputs.into_iter().map(|input| (input, place)));
    }
    links.sort_unstable();
    links.dedup();
    for group in links.chunk_by(|a, b| a.0 == b.0) {
        let start = deck.readers.len();
        deck.readers.extend(group.iter().map(|&(_, place)| place));
        deck.rules[group[0].0 as usize].readers = Stretch::new(start, deck.readers.len());
    }
}
