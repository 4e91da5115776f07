//! What is shared while the blocks of a project are read.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::Span;
use storydeck_engine::internal::model::{Expr, Name};

use super::display::Table;
use super::faults::Faults;
use super::ids::{Index, Pseudo, Target};
use super::passage::Stretch;
use super::script::Lists;
use super::tree;

/// Tags and roots multiply: each scene may offer every other.
const MOST_CHOICES: usize = 500_000;
/// So do the conditions and titles of those choices, and display tables.
const MOST_COPIED_TERMS: usize = 5_000_000;

/// Where a piece of logic stands, which decides what `@id` means in it.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// The full id of the scene, or nothing outside one.
    pub(super) scene: &'a str,
    /// Dendry neither resolves nor checks ids in titles and `-var` properties.
    pub(super) full_ids_only: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn of(scene: &'a str) -> Self {
        Self { scene, full_ids_only: false }
    }

    pub(super) fn unresolved(self) -> Self {
        Self { full_ids_only: true, ..self }
    }
}

/// A script's call of `_compileChoices`, which is answered once every scene has been read.
pub(super) struct Question {
    /// The routine that the script calls. It sets [`Question::ANSWER`].
    pub(super) id: Name,
    /// The scene whose list is wanted.
    pub(super) about: usize,
    /// The scene that asks.
    pub(super) from: usize,
}

impl Question {
    /// The flag that says whether anything is listed.
    pub(super) const ANSWER: &'static str = "(scene asked about has choices)";
}

pub(super) struct Reader<'a> {
    pub(super) index: &'a Index,
    pub(super) faults: Faults,
    /// `None` while the tables themselves are read.
    pub(super) displays: Option<FxHashMap<Box<str>, Table>>,
    /// Every quality, where it is first mentioned.
    pub(super) mentioned: Vec<Name>,
    seen: FxHashSet<Box<str>>,
    /// The pseudo-scenes whose ids are written as text, and so may reach a `go-to-ref`.
    pub(super) quoted: FxHashSet<Pseudo>,
    pub(super) questions: Vec<Question>,
    pub(super) lists: Lists,
    choices: usize,
    copied_terms: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(index: &'a Index, faults: Faults) -> Self {
        Self {
            index,
            faults,
            displays: None,
            mentioned: Vec::new(),
            seen: FxHashSet::default(),
            quoted: FxHashSet::default(),
            questions: Vec::new(),
            lists: Lists::default(),
            choices: 0,
            copied_terms: 0,
        }
    }

    /// Notes that a quality exists.
    pub(super) fn mention(&mut self, quality: &str, span: Span) {
        if !self.seen.contains(quality) {
            self.seen.insert(quality.into());
            self.mentioned.push(Name::new(quality, span));
        }
    }

    /// Lists something that is not understood. `instead` says what a run does there.
    pub(super) fn not_understood(&mut self, what: &str, span: Span, instead: &str) {
        let message = format!("this {what} is not understood, so {instead}");
        let hint = "runs may differ from the real game; to have it followed, write it in Dendry's \
                    own logic without calls, or as plain script on `Q`";
        self.faults.warn("not-understood", span, message, hint);
    }

    /// Notes text that a quality may come to hold.
    pub(super) fn quote(&mut self, text: &str) {
        self.quoted.extend(Pseudo::called(text));
    }

    /// The count of visits that `@id` reads.
    pub(super) fn visits(&mut self, written: Stretch<'_>, scope: Scope<'_>) -> Expr {
        let (index, span, id) = (self.index, written.span(), written.onwards(1).text());
        let target = if scope.full_ids_only {
            index.exactly(id).map(Target::Scene)
        } else {
            index.target(written, scope.scene, &mut self.faults)
        };
        let scene = match target {
            Some(Target::Scene(number)) => Some(&index.scenes[number]),
            _ => None,
        };
        if let Some(scene) = scene
            && let Some(ceiling) = scene.ceiling
        {
            return tree::visits(&scene.id.text, ceiling, span);
        }
        let count_it = "give that scene a `count-visits-max`: the most visits worth counting";
        if scope.full_ids_only {
            let hint = match (scene, index.resolve(id, scope.scene)) {
                (Some(_), _) => count_it.to_owned(),
                (None, Some(meant)) => format!("write the full id here: `@{}`", index.id(meant)),
                (None, None) => "write the full id of a scene here".to_owned(),
            };
            self.faults.warn("no-effect", span, format!("`@{id}` is always 0 here"), hint);
        } else if target.is_some() && !scene.is_some_and(|scene| scene.is_damaged) {
            let hint = if scene.is_some() { count_it } else { "name one of your own scenes" };
            self.faults.error("bad-value", span, format!("visits to `{id}` are not counted"), hint);
        }
        Expr::number(0.0, span)
    }

    /// Whether there is room for more choices and copied terms. The first refusal is reported.
    pub(super) fn afford(&mut self, choices: usize, terms: usize, span: Span) -> bool {
        if self.is_full() {
            return false;
        }
        self.choices += choices;
        self.copied_terms += terms;
        if self.is_full() {
            let message = if self.choices > MOST_CHOICES {
                "the game has over 500,000 choices once its tags and roots are spelt out"
            } else {
                "the game has over 5,000,000 terms once its tags, roots, displays and loops are spelt out"
            };
            let hint = "offer a large tag from one scene, and send the others there with `go-to`; \
                        use fewer `set-root` scenes and shorter display tables";
            self.faults.error("limit", span, message, hint);
        }
        !self.is_full()
    }

    pub(super) fn is_full(&self) -> bool {
        self.choices > MOST_CHOICES || self.copied_terms > MOST_COPIED_TERMS
    }
}
