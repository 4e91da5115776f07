//! How a deck's tables are written. No code, bit or order here may ever change.

use crate::deck::expected::{Claim, Expected, Milestone};
use crate::deck::language::{Languages, Translation};
use crate::deck::{
    Branch, Card, Choice, Compiled, Ending, Entry, Holds, List, Meaning, Names, Objective, Op,
    Outcome, Persona, Piece, Pile, Pool, Quality, Rank, Rule, Shown,
};
use crate::model::{Allowance, Draw, Keep, Name, Origin, Share, Variation, Window};
use crate::wire::{Optional, Reader, Stored, Writer, bare_record, record, variants};
use crate::{Layout, PortraitShape, Theme};

record! {
    Compiled {
        arena, ops, texts, qualities, lists, meanings, rules, start, cards, piles, pools, entries,
        names, story, languages, nodes_in_play, slots_in_play, patience,
    }
    optional {
        0 title, 1 has_passages, 2 unknowns, 3 derived < qualities, 4 readers < derived,
        5 temporaries < qualities, 6 card_slots < slots, 7 choices, 8 outcomes, 9 endings,
        10 objectives, 11 expectations, 12 allowances, 13 players, 14 minutes, 15 words_per_minute,
        16 routines < ops, 17 opening < ops, 18 world_start < ops, 19 each_turn < ops,
        20 world < ops, 21 waiting_can_matter, 22 knob_names, 23 theme,
    }
    derived { index, op_spans, condition_spans }
}

record! {
    Names {}
    optional { 0 former_qualities, 1 former_cards }
    derived { qualities, cards, piles, endings, objectives }
}

variants! {
    Op {
        0 Return, 1 Set(slot < qualities, value), 2 Add(slot < qualities, by),
        3 SetAny(slot < qualities, value), 4 Unless(when, to < ops), 5 Jump(to < ops),
        6 Show(text < texts), 7 Offer(pool < pools), 8 Roll(pool < pools, otherwise < ops),
        9 Check { odds, success < ops, failure < ops }, 10 Call(routine < routines), 11 Next(card),
        12 NextBy(name), 13 Again(card), 14 Inline(card), 15 Resume(start < ops, card),
        16 Dealt(pool < pools), 17 End(ending), 18 EndTurn, 19 Unknown, 20 Present(step < steps),
        21 Await(command < commands), 22 Exit(exit < exits), 23 Checkpoint(point < checkpoints),
        24 StandIn(past < ops), 25 Retry,
    }
}

variants! {
    Piece {
        0 Words(words), 1 Value(node), 2 Mention(entity < entities),
        3 Quote(entity < entities, code), 4 Cases(cases, otherwise), 5 Variants(variation, texts),
    }
}
variants! { Variation { 0 Random, 1 InOrder, 2 Cycle } }

record! {
    Quality { name, span, holds, origin }
    optional { 0 formula, 1 levels, 2 external, 3 hidden }
}
variants! {
    Holds { 0 Whole, 1 Decimal, 2 Flag, 3 Listed(list < lists), 4 Text(at < anys), 5 Any(at < anys) }
}
variants! { Origin { 0 Declared, 1 Temporary, 2 Field, 3 Story } }
variants! { Meaning { 0 Quality, 1 Turn, 2 Played(name), 3 Since(name), 4 Chose(name) } }
record! { List { names } derived { places } }
record! { Rule { min, max, valid } optional { 0 rounds, 1 readers < readers } derived { watched } }

record! {
    Card { name, span, salt, body < ops, when, needs }
    optional {
        0 plays, 1 shown, 2 title < texts, 3 tags, 4 cooldown, 5 slots < card_slots, 6 data,
        7 urgent, 8 leave < ops, 9 is_called,
    }
    derived { pile }
}
record! { Shown {} optional { 0 text < texts, 1 odds, 2 offer < pools } }

impl Optional for Shown {
    fn is_there(&self) -> bool {
        let Self { text, odds, offer } = self;
        text.is_some() || odds.is_some() || offer.is_some()
    }
}

record! {
    Choice { name, path, span, condition_spans, body < ops }
    optional {
        0 owner, 1 label < texts, 2 spot < choices, 3 leads_to, 4 order, 5 odds, 6 taken < slots,
        7 latest < slots, 8 data,
    }
    derived { entry }
}
record! { Outcome { name, span, body < ops } optional { 0 owner, 1 data } }

record! { Pile { name, span, salt, when, pool < pools } optional { 0 keep, 1 auto } }
record! { Keep {} optional { 0 refill, 1 discards } }
record! {
    Pool { entries < entries, fallbacks < entries, hand, enough, draw }
    optional { 0 as_written, 1 takes_all, 2 reorders, 3 priority_shift, 4 freshness_shift }
    derived { rack, is_plain }
}
variants! { Draw { 0 Weighted, 1 Race } }
record! {
    Entry { rank, when, needs, weight, branch, written }
    optional { 0 card, 1 priority, 2 rolls }
}
variants! { Branch { 0 None, 1 Choice(choice), 2 Outcome(outcome) } }

/// Neighbours mostly share their rank, so it is written only where it changes.
impl Stored for Rank {
    fn put(&self, to: &mut Writer) {
        let is_new = std::mem::replace(&mut to.recent.rank, *self) != *self;
        is_new.then_some([*self as u64, (*self >> 64) as u64]).put(to);
    }

    #[inline]
    fn get(from: &mut Reader<'_>) -> Option<Self> {
        if let Some([low, high]) = Option::<[u64; 2]>::get(from)? {
            from.recent.rank = Self::from(high) << 64 | Self::from(low);
        }
        Some(from.recent.rank)
    }
}

record! {
    Ending { name, span }
    optional { 0 when, 1 when_span, 2 text < texts, 3 is_bad, 4 window }
}
record! { Objective { name, span, progress, target } optional { 0 text < texts, 1 window } }

impl Stored for Window {
    fn put(&self, writer: &mut Writer) {
        [self.from, self.to].put(writer);
    }

    fn get(reader: &mut Reader<'_>) -> Option<Self> {
        Stored::get(reader).map(|[from, to]: [u32; 2]| Self { from, to })
    }
}

bare_record! { Name { text, span } }
record! { Expected { name, claim } }
variants! {
    Claim {
        0 Rate(milestone, share), 1 MaxPlays(card, most), 2 NeverBefore(late, early),
        3 Always(condition), 4 NoDeadEnds,
    }
}
variants! { Milestone { 0 Ending(id), 1 Objective(id), 2 Played(id), 3 Dealt(id) } }
record! { Share { at_least, at_most, tolerance } optional { 0 by_turn } }
record! { Allowance { finding, reason } optional { 0 subject } }
record! { Persona { name, slips } optional { 0 cards, 1 qualities, 2 endings } }

record! { Languages {} optional { 0 source, 1 translations } }
record! { Translation { code, texts, names } }

record! {
    Theme {}
    optional {
        0 background, 1 panel, 2 card, 3 text, 4 muted, 5 accent, 6 border, 7 backdrop, 8 font,
        9 title_font, 10 radius, 11 typing_speed, 12 portraits, 13 hand, 14 hands, 15 status,
    }
}
variants! { Layout { 0 List, 1 Row, 2 Column } }
variants! { PortraitShape { 0 Disc, 1 Cutout } }

impl Optional for Theme {
    fn is_there(&self) -> bool {
        *self != Self::default()
    }
}
