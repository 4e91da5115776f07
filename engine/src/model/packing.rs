//! How the parts of a card are packed. These bytes never leave the process, so any of it may change.

use super::{
    Assign, Beat, BeatKind, BeatOption, Branch, Check, Checkpoint, Command, Contender, Content,
    Exit, Expr, ExprKind, Field, Function, Goal, Item, Menu, Part, Presented, Row, Salience,
    Selection, Step, Subject, Text,
};
use crate::wire::{Reader, Stored, Writer, bare_record, variants};

bare_record! { Expr { kind, span } }
variants! {
    ExprKind {
        0 Number(number), 1 Flag(flag), 2 Text(text), 3 Unset, 4 Name(name), 5 Quoted(text),
        6 Not(a), 7 Negate(a), 8 All(parts), 9 Any(parts), 10 Arith(op, sides),
        11 Compare(op, sides), 12 In(a, items), 13 Call(function, operands), 14 Played(subject),
        15 Since(subject), 16 Chose(path), 17 Loose(op, sides), 18 Unknown(a),
    }
}
variants! { Subject { 0 Card(name), 1 Tag(name) } }
variants! {
    Function { 0 Min, 1 Max, 2 Abs, 3 Floor, 4 Round, 5 Chance, 6 Random, 7 Level, 8 Sample(of) }
}

variants! {
    Step {
        0 Set(assign), 1 If(when, then, otherwise), 2 Show(text), 3 Offer(menu), 4 Roll(menu),
        5 Check(check), 6 Call(name), 7 Next(name), 8 NextBy(name), 9 Again,
        10 Inline(name, steps), 11 Dealt(contenders), 12 End(name), 13 EndTurn, 14 Unknown(span),
        15 Beat(beat), 16 Present(step), 17 Await(command), 18 Exit(exit), 19 StandIn(steps),
        20 Checkpoint(point), 21 Retry(span), 22 Mark(assign), 23 Place(place),
    }
}
bare_record! { Assign { quality, op, value } }
bare_record! { Contender { card, when, needs, taken, priority } }
bare_record! { Check { odds, either_way, success, failure } }
bare_record! { Menu { selection, branches, optional, name } }
bare_record! { Selection { hand, enough, salience, draw } }
variants! { Salience { 0 Priority, 1 Specificity, 2 Freshness, 3 Order } }
bare_record! {
    Branch {
        id, label, when, needs, priority, weight, order, card, fallback, is_held, is_link, body,
        data,
    }
}

impl Stored for Text {
    fn put(&self, to: &mut Writer) {
        self.0.put(to);
    }

    fn get(from: &mut Reader<'_>) -> Option<Self> {
        Stored::get(from).map(Self)
    }
}
variants! {
    Part {
        0 Words(words), 1 Value(value), 2 Cases(cases, otherwise), 3 Variants(variation, texts),
        4 Line(line),
    }
}

bare_record! { Beat { span, id, when, effects, minutes, kind } }
variants! {
    BeatKind {
        0 Title { text, sub }, 1 Say { speaker, text }, 2 Choice { title, confirm, options },
        3 Objective(goal), 4 Reward { title, items }, 5 Scene { scene, args }, 6 Play(card),
    }
}
bare_record! { BeatOption { branch, detail, icon, portrait } }
bare_record! { Goal { text, hint, target, progress, external, window } }

bare_record! { Presented { kind, key, fields, rows, asks, minutes, is_beat } }
bare_record! { Field { code, content } }
bare_record! { Row { repeater, id, parent, fields } }
variants! {
    Content {
        0 Text(text), 1 Value(value), 2 Condition(when), 3 Code(code), 4 Media(path),
        5 Speaker(name), 6 Entity(name), 7 EntityBy(name), 8 Entities(names), 9 Variable(name),
        10 Variables(names), 11 Point(point, on), 12 Rectangle(sides, on), 13 Items(items, grid),
        14 Portrait(portrait), 15 Data(data),
    }
}
bare_record! { Item { item, count, cell } }
bare_record! { Command { name, args } }
bare_record! { Exit { key, scripts, items } }
bare_record! { Checkpoint { span, tries, keep, minutes } }

impl Stored for [f64; 4] {
    fn put(&self, to: &mut Writer) {
        self.iter().for_each(|it| it.put(to));
    }

    fn get(from: &mut Reader<'_>) -> Option<Self> {
        Some([f64::get(from)?, f64::get(from)?, f64::get(from)?, f64::get(from)?])
    }
}
