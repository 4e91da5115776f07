//! Reads the properties, text and options of one scene.

use serde_json::{Map, Value};
use storydeck_engine::Span;
use storydeck_engine::internal::model::{Compare, Expr, ExprKind, Name, Step, Text};

use super::check::{self, Check};
use super::faults::{Faults, brief};
use super::ids::{Entry, Pseudo, Target, is_id};
use super::outline::{Block, OptionLines};
use super::passage::Stretch;
use super::properties::{self, Properties};
use super::reader::{Reader, Scope};
use super::{logic, markup, tree};

/// A scene, with its ids resolved and its logic parsed.
pub(super) struct Scene<'a> {
    pub(super) entry: &'a Entry,
    pub(super) offer: Offer,
    pub(super) min_choices: Option<u32>,
    pub(super) max_choices: Option<u32>,
    pub(super) on_arrival: Vec<Step>,
    pub(super) on_display: Vec<Step>,
    pub(super) on_departure: Vec<Step>,
    pub(super) text: Text,
    /// The clauses of `go-to`, or else those of `go-to-ref`.
    pub(super) exits: Vec<Exit>,
    pub(super) links: Vec<Link<'a>>,
    pub(super) game_over: bool,
    pub(super) set_root: bool,
    pub(super) is_special: bool,
    pub(super) new_page: bool,
    pub(super) set_jump: Option<Target>,
    pub(super) call: Option<usize>,
    /// The qualities that its `achievement` sets.
    pub(super) achievements: Vec<Name>,
    pub(super) roles: Roles,
    pub(super) max_cards: Option<u32>,
    pub(super) check: Option<Check>,
}

/// The parts that a scene plays in DendryNexus's card game.
#[derive(Clone, Copy)]
pub(super) struct Roles {
    pub(super) is_hand: bool,
    pub(super) is_deck: bool,
    pub(super) is_card: bool,
    pub(super) is_pinned: bool,
}

/// How a scene is offered. Both the scene and an option that leads to it have a say.
pub(super) struct Offer {
    pub(super) title: Option<Text>,
    pub(super) view_if: Option<Expr>,
    pub(super) choose_if: Option<Expr>,
    pub(super) order: Option<f64>,
    pub(super) priority: Option<f64>,
    pub(super) frequency: Option<f64>,
    /// The properties that only concern display.
    pub(super) data: Map<String, Value>,
}

/// One option.
pub(super) struct Link<'a> {
    pub(super) to: Linked<'a>,
    pub(super) span: Span,
    pub(super) offer: Offer,
}

#[derive(Clone, Copy)]
pub(super) enum Linked<'a> {
    One(Target),
    Tagged(&'a [usize]),
}

/// One clause of `go-to` or `go-to-ref`.
pub(super) struct Exit {
    pub(super) to: Way,
    pub(super) span: Span,
    pub(super) when: Option<Expr>,
}

pub(super) enum Way {
    Fixed(Target),
    /// To the scene whose id this quality holds.
    HeldIn(Name),
}

/// Reads the scene with this number.
pub(super) fn read<'a>(number: usize, block: &Block, reader: &mut Reader<'a>) -> Scene<'a> {
    let (index, properties) = (reader.index, &block.properties);
    let entry = &index.scenes[number];
    let scope = Scope::of(&entry.id.text);
    report_unplayable(properties, &mut reader.faults);

    let mut offer = offer(properties, None, scope, reader);
    if let Some(limit) = properties.get("max-visits-var") {
        let has_visits_left = visits_left(entry, limit, reader);
        offer.view_if = tree::all([has_visits_left].into_iter().chain(offer.view_if));
    }
    for &name in properties::PRESENTATION {
        offer.data.extend(properties.get(name).map(|it| (name.to_owned(), it.text().into())));
    }
    let [game_over, set_root, is_special, new_page, is_top] =
        ["game-over", "set-root", "is-special", "new-page", "is-top"]
            .map(|name| properties.yes(name, &mut reader.faults));
    let roles @ [is_hand, is_deck, is_card, is_pinned] =
        properties::HAND_ROLES.map(|name| properties.yes(name, &mut reader.faults));
    let pages = [("is-special", is_special), ("new-page", new_page), ("is-top", is_top)];
    for (name, is_set) in pages.into_iter().chain(properties::HAND_ROLES.into_iter().zip(roles)) {
        offer.data.extend(is_set.then(|| (name.to_owned(), true.into())));
    }
    let [on_arrival, on_display, on_departure] =
        ["on-arrival", "on-display", "on-departure"].map(|name| {
            properties.get(name).map_or(Vec::new(), |it| logic::actions(it, scope, reader))
        });
    let (min_choices, max_choices) = choice_limits(properties, &mut reader.faults);
    let call = properties.get("call");
    let leaves = game_over || properties.get("go-to").or(properties.get("go-to-ref")).is_some();

    Scene {
        entry,
        offer,
        min_choices,
        max_choices,
        on_arrival,
        on_display,
        on_departure,
        text: markup::text(block.text.all(), scope, reader),
        exits: exits(properties, scope, reader),
        links: block.options.iter().filter_map(|lines| link(lines, scope, reader)).collect(),
        game_over,
        set_root,
        is_special,
        new_page,
        set_jump: properties.get("set-jump").and_then(|id| jump(id, scope, reader)),
        call: call.and_then(|id| index.by_full_id(id, scope.scene, &mut reader.faults)),
        achievements: achievements(properties, reader),
        roles: Roles { is_hand, is_deck, is_card, is_pinned },
        max_cards: properties.count("max-cards", 0, &mut reader.faults),
        check: check::read(properties, leaves, scope, reader),
    }
}

fn offer(
    properties: &Properties,
    title: Option<Stretch<'_>>,
    scope: Scope<'_>,
    reader: &mut Reader<'_>,
) -> Offer {
    let mut data = Map::new();
    for &name in properties::SUBTITLES {
        let Some(subtitle) = properties.filled(name) else { continue };
        // The game gets it as written, but its faults are still worth knowing.
        markup::text(subtitle, scope.unresolved(), reader);
        data.insert(name.to_owned(), subtitle.text().into());
    }
    let [view_if, choose_if] = ["view-if", "choose-if"]
        .map(|name| properties.get(name).map(|test| logic::condition(test, true, scope, reader)));
    let title = title.or(properties.filled("title"));
    Offer {
        title: title.map(|title| markup::text(title, scope.unresolved(), reader)),
        view_if,
        choose_if,
        order: properties.nonzero("order", &mut reader.faults),
        priority: properties.nonzero("priority", &mut reader.faults),
        frequency: properties.decimal("frequency", &mut reader.faults),
        data,
    }
}

fn visits_left(scene: &Entry, limit: Stretch<'_>, reader: &mut Reader<'_>) -> Expr {
    let scope = Scope::of(&scene.id.text).unresolved();
    let Some(most) = logic::value(limit, "it sets no limit", scope, reader) else {
        return tree::unknown(ExprKind::Flag(true), limit.span());
    };
    let visits = tree::visits(&scene.id.text, scene.ceiling.unwrap_or(u32::MAX), limit.span());
    // Unlike `<`, this holds when the limit is not a number.
    tree::not(tree::compare(Compare::AtLeast, visits, most))
}

fn choice_limits(properties: &Properties, faults: &mut Faults) -> (Option<u32>, Option<u32>) {
    let [least, most] = ["min-choices", "max-choices"]
        .map(|name| properties.count(name, 0, faults).filter(|&count| count > 0));
    if let (Some(least), Some(most), Some(span)) = (least, most, properties.place("max-choices"))
        && most < least
    {
        let message = format!("`max-choices` is {most}, which is below `min-choices`, {least}");
        faults.error("bad-value", span, message, "raise the one or lower the other");
    }
    (least, most)
}

fn jump(written: Stretch<'_>, scope: Scope<'_>, reader: &mut Reader<'_>) -> Option<Target> {
    match reader.index.target(written, scope.scene, &mut reader.faults)? {
        Target::Pseudo(pseudo) if pseudo != Pseudo::Return => {
            let message = format!("`set-jump` cannot store `{}`", pseudo.id());
            let hint = "store a scene of your own, whose `go-to` leads there";
            reader.faults.error("unsupported", written.span(), message, hint);
            None
        }
        target => Some(target),
    }
}

fn achievements(properties: &Properties, reader: &mut Reader<'_>) -> Vec<Name> {
    let Some(written) = properties.filled("achievement") else { return Vec::new() };
    let quality = |prefix| {
        let name = Name::new(format!("{prefix}{}", written.text()), written.span());
        reader.mention(&name.text, name.span);
        name
    };
    ["achievement_", "game_achievement_"].map(quality).into()
}

fn exits(properties: &Properties, scope: Scope<'_>, reader: &mut Reader<'_>) -> Vec<Exit> {
    let fixed = properties.get("go-to").map(|list| {
        clauses(list, scope, reader, |id, reader| {
            reader.index.target(id, scope.scene, &mut reader.faults).map(Way::Fixed)
        })
    });
    let held = properties.get("go-to-ref").map(|list| clauses(list, scope, reader, held_in));
    if let (Some(_), Some(span)) = (&fixed, properties.place("go-to-ref")) {
        let message = "`go-to-ref` is never tried in a scene that has `go-to`";
        let hint = "move it to a section of its own, and send the `go-to` there";
        reader.faults.warn("no-effect", span, message, hint);
    }
    fixed.or(held).unwrap_or_default()
}

fn held_in(written: Stretch<'_>, reader: &mut Reader<'_>) -> Option<Way> {
    let quality = written.strip_prefix("@").unwrap_or(written).name();
    if !is_id(&quality.text) {
        let message = format!("`{}` is not the name of a quality", brief(written.text()));
        let hint = "name the quality that holds the scene's full id";
        reader.faults.error("syntax", written.span(), message, hint);
        return None;
    }
    reader.mention(&quality.text, quality.span);
    Some(Way::HeldIn(quality))
}

fn clauses(
    list: Stretch<'_>,
    scope: Scope<'_>,
    reader: &mut Reader<'_>,
    way: impl Fn(Stretch<'_>, &mut Reader<'_>) -> Option<Way>,
) -> Vec<Exit> {
    let mut exits = Vec::new();
    let (mut rest, mut semicolon) = (Some(list), None);
    while let Some(left) = rest {
        let end = left.find_in_logic(";");
        let clause = end.map_or(left, |end| left.before(end)).trim();
        let next_semicolon = end.map(|end| left.part(end..end + 1));
        let id =
            clause.before(clause.text().find(char::is_whitespace).unwrap_or(clause.text().len()));
        let after = clause.onwards(id.text().len()).trim();
        let test =
            after.strip_prefix("if").filter(|it| !it.text().starts_with(char::is_alphabetic));
        if let Some(semicolon) = semicolon.or(next_semicolon).filter(|_| clause.is_empty()) {
            let message = "this `;` does not stand between two clauses";
            reader.faults.error("syntax", semicolon.span(), message, "remove it");
        } else if test.is_none() && !after.is_empty() {
            let message = format!("`{}` cannot follow `{}`", brief(after.text()), brief(id.text()));
            let hint = "write `scene` or `scene if CONDITION`, with `;` between one and the next";
            reader.faults.error("syntax", after.span(), message, hint);
        } else {
            let when = test.map(|test| logic::condition(test.trim(), false, scope, reader));
            exits.extend(way(id, reader).map(|to| Exit { to, span: id.span(), when }));
        }
        (rest, semicolon) = (end.map(|end| left.onwards(end + 1)), next_semicolon);
    }
    exits
}

fn link<'a>(lines: &OptionLines, scope: Scope<'_>, reader: &mut Reader<'a>) -> Option<Link<'a>> {
    let (index, properties, whole) = (reader.index, &lines.properties, lines.link.all());
    let (written, title) = match whole.split_once(':') {
        Some((written, title)) => (written, Some(title).filter(|title| !title.is_empty())),
        None => (whole, None),
    };
    let span = written.span();
    if let (Some(first), Some(again)) = (title, properties.place("title")) {
        let message = "this option already has a title".to_owned();
        reader.faults.repeated(again, first.span(), message, "remove one of the two");
    }
    if let Some(span) = properties.place("frequency-var") {
        let message = "Dendry ignores `frequency-var` on an option";
        reader.faults.warn("no-effect", span, message, "use `frequency`, with a number");
    }
    let offer = offer(properties, title, scope, reader);
    if written.text().contains(char::is_whitespace) {
        let message = format!("`{}` is not a link", brief(written.text()));
        let hint = "write `@scene: Title` or `#tag`, with a colon before any title";
        reader.faults.error("syntax", span, message, hint);
        return None;
    }
    if written.text().starts_with('#') {
        let to = Linked::Tagged(index.tagged(written, &mut reader.faults));
        return Some(Link { to, span, offer });
    }
    let target = index.target(written, scope.scene, &mut reader.faults)?;
    let may_have_title = match target {
        Target::Scene(number) => index.scenes[number].has_title || index.scenes[number].is_damaged,
        Target::Pseudo(_) => false,
    };
    if offer.title.is_none() && !may_have_title && !properties.is_damaged() {
        let message = format!("neither this option nor `{}` has a title", index.id(target));
        let hint = format!("write what the player reads: `- {}: Title`", written.text());
        reader.faults.error("missing-key", span, message, hint);
    }
    Some(Link { to: Linked::One(target), span, offer })
}

/// Reports what Dendry accepts but cannot play.
fn report_unplayable(properties: &Properties, faults: &mut Faults) {
    if let Some(span) = properties.place("frequency-var") {
        let message = "Dendry crashes when it offers a scene that has `frequency-var`";
        faults.error("unsupported", span, message, "use `frequency`, with a number");
    }
    let has = |name| properties.get(name).is_some();
    let breaks_scene = !has("go-sub") || has("go-to") || has("go-to-ref");
    let hint = "use `set-jump` and `go-to` to visit a scene, and `jumpScene` to come back";
    for name in ["go-sub", "go-sub-start", "go-sub-end"] {
        let Some(span) = properties.place(name) else { continue };
        if name == "go-sub-end" && breaks_scene {
            faults.error("unsupported", span, "`go-sub-end` breaks this scene in Dendry", hint);
        } else {
            faults.warn("no-effect", span, format!("`{name}` does nothing in Dendry"), hint);
        }
    }
}
