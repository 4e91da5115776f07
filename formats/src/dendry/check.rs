//! Reads DendryNexus's stat checks.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Arith, Builtin, Expr};

use super::ids::Target;
use super::properties::{self, Properties};
use super::reader::{Reader, Scope};
use super::tree;

const DEFAULT_SCALER: f64 = 0.6;
const DEFAULT_INCREMENT: f64 = 0.1;

/// A scene's check.
pub(super) struct Check {
    pub(super) odds: Expr,
    /// Where a success leads, and then a failure.
    pub(super) outcomes: [(Target, Span); 2],
}

/// The scene's check, if it has all that one needs.
pub(super) fn read(
    properties: &Properties,
    leaves_otherwise: bool,
    scope: Scope<'_>,
    reader: &mut Reader<'_>,
) -> Option<Check> {
    let span = properties::CHECK.iter().find_map(|name| properties.place(name))?;
    let [broad, narrow, scaler, increment] =
        ["broad-difficulty", "narrow-difficulty", "difficulty-scaler", "difficulty-increment"]
            .map(|name| properties.decimal(name, &mut reader.faults).filter(|&it| it != 0.0));
    let [success, failure] = ["check-success-go-to", "check-failure-go-to"].map(|name| {
        let written = properties.get(name)?;
        Some((reader.index.target(written, scope.scene, &mut reader.faults)?, written.span()))
    });
    let parts = ["check-quality", "check-success-go-to", "check-failure-go-to"];
    let missing = parts.into_iter().find(|name| properties.filled(name).is_none());
    let difficulty = "broad-difficulty` or `narrow-difficulty";
    if let Some(missing) = missing.or(broad.or(narrow).is_none().then_some(difficulty)) {
        let message = format!("this check is never rolled, since it lacks `{missing}`");
        let hint = "a check needs `check-quality`, a difficulty other than 0, \
                    `check-success-go-to` and `check-failure-go-to`";
        reader.faults.warn("no-effect", span, message, hint);
        return None;
    }
    if leaves_otherwise {
        let message = "DendryNexus rolls this check even after `go-to` or `game-over` has left";
        let hint = "give the check a section of its own, and lead there with `go-to`";
        reader.faults.error("unsupported", span, message, hint);
        return None;
    }

    let quality = properties.filled("check-quality")?.name();
    reader.mention(&quality.text, quality.span);
    let (value, number) = (tree::or_zero(&quality), |it| Expr::number(it, quality.span));
    let share = |it: f64| if it > 1.0 { it / 100.0 } else { it };
    let odds = if let Some(difficulty) = broad {
        let scaled =
            tree::arith(Arith::Multiply, number(scaler.map_or(DEFAULT_SCALER, share)), value);
        tree::arith(Arith::Divide, scaled, number(difficulty))
    } else {
        let step = increment.map_or(DEFAULT_INCREMENT, share);
        let lead = tree::arith(Arith::Subtract, value, number(narrow?));
        let gain = tree::arith(Arith::Multiply, number(step), lead);
        tree::call(Builtin::Max, tree::arith(Arith::Add, number(0.5), gain), number(step))
    };
    Some(Check { odds: tree::plain(odds), outcomes: [success?, failure?] })
}
