//! Tells which build of TinyQBN a story carries, and so how its quirks fall.

use std::rc::Rc;

use storydeck_engine::Diagnostic;

use super::story::Code;
use crate::js::{Binary, Expr, ExprKind, Stmt, StmtKind};

/// Which meaning a Twine story takes where TinyQBN does not do what it is said to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reading {
    /// As its manual and tutorials say: `gtvar` and its like compare as they are named, and a tag
    /// such as `jade-gt-5` is a requirement.
    Documented,
    /// As the build in the story does, or else the upstream one: those operators all test
    /// equality, and such a tag is ignored.
    Shipped,
}

/// What differs between readings and builds.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) reading: Reading,
    /// The build has mended `gtvar` and its like.
    pub(super) is_mended: bool,
    /// In `visited-`, an underscore stands for a space.
    pub(super) visits_have_spaces: bool,
    /// A dot in a requirement's name reaches into an object.
    pub(super) has_dots: bool,
}

/// The macros that the library defines.
const MACROS: &[&str] = &[
    "addcard",
    "advance",
    "card",
    "cardpriority",
    "choices",
    "fillhand",
    "includeall",
    "includecard",
    "progress",
    "range",
    "removecard",
    "requirements",
];

/// The functions that it defines, and that are lowered or change nothing.
const MEMBERS: &[&str] = &["cards", "filter", "visible", "available", "requirementMet", "value"];

pub(super) fn rules(
    scripts: &[Rc<Code>],
    asked: Option<Reading>,
    faults: &mut Vec<Diagnostic>,
) -> Rules {
    let mut rules = Rules {
        reading: asked.unwrap_or(Reading::Documented),
        is_mended: false,
        visits_have_spaces: true,
        has_dots: false,
    };
    let Some(script) = scripts.iter().find(|it| holds_library(it)) else { return rules };
    rules.has_dots = script.text.text().contains("QBN.getProperty");
    let mut defined = script.text.span();
    let mut has_spaces = true;
    let mut note = |part: &Expr| match &part.kind {
        ExprKind::Assign(_, target, _) if member_of_qbn(target) == Some("cards") => {
            defined = script.text.span_of(target.at);
        }
        ExprKind::Object(pairs) => {
            for (key, value) in pairs {
                let written = &script.text.text()[value.at.start..value.at.end];
                match &key.kind {
                    ExprKind::Text(key) if key == "gtvar" => value.walk(&mut |it| {
                        rules.is_mended |=
                            matches!(it.kind, ExprKind::Binary(Binary::Above | Binary::Below, ..));
                    }),
                    ExprKind::Text(key) if key == "visited" && written.contains("visited-") => {
                        // What follows only describes the requirement to the player.
                        let action = written.split("description").next().unwrap_or(written);
                        has_spaces = ["/_/", "'_'", "\"_\""].iter().any(|it| action.contains(it));
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    };
    script.parsed.iter().flatten().for_each(|it| it.walk(&mut note));
    if asked == Some(Reading::Documented) {
        return rules;
    }
    (rules.reading, rules.visits_have_spaces) = (Reading::Shipped, has_spaces);
    if asked.is_none() {
        let message = format!(
            "this story carries TinyQBN, so it is read as that build plays it: `gtvar` and its like {}, \
             a requirement needs its `req-`, and in `visited-` an underscore {}",
            if rules.is_mended { "work" } else { "all test equality" },
            if has_spaces { "is a space" } else { "stays one" },
        );
        let hint = "to say so yourself, pass `--reading shipped`; for what the manual says, `--reading documented`";
        faults.push(Diagnostic::warning("library-build", defined, message, hint));
    }
    rules
}

pub(super) fn holds_library(script: &Code) -> bool {
    let text = script.text.text();
    let defines = |name| text.split(name).skip(1).any(|it: &str| it.trim_start().starts_with('='));
    defines("QBN.cards") && defines("QBN.filter")
}

fn member_of_qbn(value: &Expr) -> Option<&str> {
    value.member().filter(|(owner, _)| owner.name() == Some("QBN")).map(|it| it.1)
}

/// The statements of a script that come after the library in it, and those before.
///
/// The library runs from its first mention of `QBN` to the last macro or function of its own.
pub(super) fn authors_own<'a>(script: &Code, all: &'a [Stmt]) -> Vec<&'a Stmt> {
    let (mut first, mut last, mut seen) = (None, 0, Vec::new());
    for (nth, statement) in all.iter().enumerate().filter(|_| holds_library(script)) {
        let written = &script.text.text()[statement.at.start..statement.at.end];
        first = first.or(written.contains("QBN").then_some(nth));
        statement.walk(&mut |part| {
            let name = match &part.kind {
                ExprKind::Assign(_, target, _) => {
                    member_of_qbn(target).filter(|it| MEMBERS.contains(it))
                }
                ExprKind::Call(callee, given)
                    if callee.member().is_some_and(|it| it.1 == "add") =>
                {
                    match given.first().map(|it| &it.kind) {
                        Some(ExprKind::Text(name)) => {
                            Some(&**name).filter(|it| MACROS.contains(it))
                        }
                        _ => None,
                    }
                }
                _ => None,
            };
            // A second definition is the author's.
            if let Some(name) = name.filter(|name| !seen.contains(name)) {
                seen.push(name);
                last = nth;
            }
        });
    }
    let is_library = |nth: usize| first.is_some_and(|first| (first..=last).contains(&nth));
    let own = all
        .iter()
        .enumerate()
        .filter(|(nth, it)| !is_library(*nth) && !matches!(it.kind, StmtKind::Function(..)));
    own.map(|it| it.1).collect()
}
