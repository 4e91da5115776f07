//! Steps: what a card does when it is played.

use super::{Arith, Beat, Checkpoint, Command, Exit, Expr, Name, Presented, Selection};
use crate::Span;

/// One thing that a body does.
///
/// Only `Set`, `If`, `Show`, `Call`, `StandIn` and `Unknown` are *effects*, which may also stand in a
/// routine, in `leave`, in `each_turn` and in `world`.
#[derive(Clone, Debug)]
pub enum Step {
    /// Writes a quality.
    Set(Assign),
    /// Runs the first list when the condition holds, else the second.
    If(Expr, Vec<Step>, Vec<Step>),
    /// Gives the game text to show.
    Show(Text),
    /// Deals the menu and waits for the player. With nothing unlocked it is a dead end.
    Offer(Box<Menu>),
    /// Draws one branch. With none open it is a dead end, unless the menu is `optional`.
    Roll(Box<Menu>),
    /// Rolls against odds that the player can be shown beforehand.
    Check(Box<Check>),
    /// Runs a routine.
    Call(Name),
    /// Plays a card whatever its conditions, and does not come back.
    Next(Name),
    /// Like `Next`, for the card whose id is this text. Any other value is an error of the run.
    NextBy(Expr),
    /// Runs the body that it stands in again from the top, as part of the same play: the card is
    /// not left, and no play is counted. For a pick that leaves the player where they were.
    Again,
    /// Plays a card within the one at hand, whatever its conditions, with these effects for its
    /// body. Nothing is left, and play goes on afterwards.
    Inline(Name, Vec<Step>),
    /// Tells the host of a hand that effects have just picked. It changes nothing.
    Dealt(Vec<Contender>),
    /// Finishes the run. The turn counts if the player has made a pick in it.
    End(Name),
    /// Ends the turn, if the player has made a pick in it. For formats where each pick is a turn.
    EndTurn,
    /// Script that was not understood. A run skips it; a proof must assume it does anything.
    Unknown(Span),
    /// A beat. The compiler lowers it onto the steps below.
    Beat(Box<Beat>),
    /// Hands the game a step, and waits until it advances. The simulator goes straight on.
    Present(Box<Presented>),
    /// Hands the game a command, and waits until it is complete. The simulator goes straight on.
    Await(Box<Command>),
    /// Notes the exit that is being taken, for the trace of the next step.
    Exit(Box<Exit>),
    /// What the game would do here. Only the simulator runs it.
    StandIn(Vec<Step>),
    /// Sets the count of tries to 1, and remembers how things stand.
    Checkpoint(Box<Checkpoint>),
    /// Goes back to just after the latest checkpoint. With none it does nothing.
    Retry(Span),
    /// The compiler's own: a write to where the story stands, which no deck may make.
    Mark(Assign),
    /// The compiler's own: the next step is that of the chapters' beat with this place.
    Place(u32),
}

impl Step {
    /// Readers refuse steps nested deeper, since compiling recurses.
    pub const MAX_DEPTH: usize = 100;

    /// Visits each list of steps that stands directly in this one.
    pub fn each_body(&mut self, visit: &mut dyn FnMut(&mut Vec<Step>)) {
        match self {
            Self::If(_, then, otherwise) => [then, otherwise].into_iter().for_each(visit),
            Self::Offer(menu) | Self::Roll(menu) => {
                menu.branches.iter_mut().for_each(|branch| visit(&mut branch.body))
            }
            Self::Check(check) => {
                let Check { either_way, success, failure, .. } = &mut **check;
                [either_way, success, failure].into_iter().for_each(visit);
            }
            Self::StandIn(steps) | Self::Inline(_, steps) => visit(steps),
            Self::Beat(beat) => {
                visit(&mut beat.effects);
                if let super::BeatKind::Choice { options, .. } = &mut beat.kind {
                    options.iter_mut().for_each(|option| visit(&mut option.branch.body));
                }
            }
            _ => {}
        }
    }

    /// Visits these steps, and all within them.
    pub fn walk(steps: &mut [Step], visit: &mut dyn FnMut(&mut Step)) {
        for step in steps {
            visit(step);
            step.each_body(&mut |body| Self::walk(body, visit));
        }
    }
}

/// A card that [`Step::Dealt`] tells of. No condition here may roll.
#[derive(Clone, Debug)]
pub struct Contender {
    /// Its id. It is not eligible once it has had its plays.
    pub card: Name,
    /// Whether it was eligible.
    pub when: Expr,
    /// Whether it is unlocked.
    pub needs: Expr,
    /// Whether it was taken.
    pub taken: Expr,
    /// Higher ones were taken first.
    pub priority: f64,
}

/// `quality = value`, or `quality op= value`.
#[derive(Clone, Debug)]
pub struct Assign {
    /// What is written.
    pub quality: Name,
    /// The operator before the `=`, if any. Numbers only.
    pub op: Option<Arith>,
    /// The right side.
    pub value: Expr,
}

/// Choices or outcomes. After a branch's body, play goes on with the step after the menu.
#[derive(Clone, Debug, Default)]
pub struct Menu {
    /// How an offer is filled. A roll always draws one, from its best rank.
    pub selection: Selection,
    /// What there is to pick from. Their ids differ.
    pub branches: Vec<Branch>,
    /// A roll with nothing open is passed over.
    pub optional: bool,
    /// Stands before its choices' ids in their paths, where one body has several menus.
    pub name: Option<Box<str>>,
}

/// A choice or an outcome.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// Its id within the menu.
    pub id: Name,
    /// What the player reads. When absent, the title of `card`.
    pub label: Option<Text>,
    /// Hidden when false.
    pub when: Option<Expr>,
    /// Shown but locked when false.
    pub needs: Option<Expr>,
    /// When absent, that of `card`, or 0.
    pub priority: Option<Expr>,
    /// When absent, that of `card`, or 1.
    pub weight: Option<Expr>,
    /// What was taken is shown by rising `order`, ties as taken.
    pub order: i32,
    /// The card that this branch deals. Its `when`, `needs`, `plays` and `cooldown` apply too, it
    /// is counted as eligible and dealt, and it is played after `body`.
    pub card: Option<Name>,
    /// Not dealt with the rest, but added last when nothing else is unlocked. Only its own `when`
    /// and `needs` apply, never those of `card`.
    pub fallback: bool,
    /// The `needs` of `card` does not apply.
    pub is_held: bool,
    /// `card` is only where it leads, and none of that card's terms apply.
    pub is_link: bool,
    /// Runs when it is picked.
    pub body: Vec<Step>,
    /// Handed to the game untouched.
    pub data: Option<Box<serde_json::Value>>,
}

/// A stat check.
#[derive(Clone, Debug)]
pub struct Check {
    /// The probability of success, held between 0 and 1 by the engine.
    pub odds: Expr,
    /// Effects that run once the dice are rolled, before either branch.
    pub either_way: Vec<Step>,
    /// Runs on a success.
    pub success: Vec<Step>,
    /// Runs on a failure.
    pub failure: Vec<Step>,
}

/// Text for the player. It never changes the state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Part>);

impl Text {
    /// Text with nothing to work out.
    pub fn plain(words: impl Into<Box<str>>) -> Self {
        Self(vec![Part::Words(words.into())])
    }
}

/// A stretch of text. Parts nest no deeper than [`Step::MAX_DEPTH`].
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Shown as written.
    Words(Box<str>),
    /// The value of an expression.
    Value(Expr),
    /// The first text whose condition holds, else the last.
    Cases(Vec<(Expr, Text)>, Text),
    /// One of several texts.
    Variants(Variation, Vec<Text>),
    /// Shows nothing. As the last part of a text it gives the number that translations know it by,
    /// so that the number follows every copy.
    Line(u32),
}

/// How a variant is picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variation {
    /// By the text's own dice.
    Random,
    /// By the card's plays, staying on the last.
    InOrder,
    /// By the card's plays, starting over after the last.
    Cycle,
}
