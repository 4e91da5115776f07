//! What a playthrough cannot show: the kinds that are inferred, and what is left out for speed.

use std::path::Path;

use storydeck_engine::Severity;
use storydeck_engine::internal::model::{DeckModel, ExprKind, Kind, Step};

use super::tree::{self, Site};
use crate::Source;

fn lowered(root: &str, others: &[(&str, &str)]) -> DeckModel {
    let files = [("info.dry", "title: T\nauthor: A"), ("root.scene.dry", root)];
    let files: Vec<_> = (0..)
        .zip(files.iter().chain(others))
        .map(|(number, (name, text))| Source { number, path: Path::new(name), text, sheet: None })
        .collect();
    let mut faults = Vec::new();
    let model = super::read(&files, &mut faults);
    assert!(faults.iter().all(|fault| fault.severity == Severity::Warning), "{faults:#?}");
    model
}

/// Each quality as `name:kind`, after `actions` in a scene that is not the first.
fn kinds(opening: &str, actions: &str, others: &[(&str, &str)]) -> String {
    let model = lowered(&format!("on-arrival: {opening}\n@later\non-arrival: {actions}"), others);
    let kinds = model.qualities.iter().map(|quality| {
        let kind = match quality.kind {
            Kind::Whole => "whole",
            Kind::Decimal => "decimal",
            _ => "any",
        };
        format!("{}:{kind}", quality.name.text)
    });
    kinds.collect::<Vec<_>>().join(" ")
}

fn count_terms(model: &mut DeckModel, fits: fn(&ExprKind) -> bool) -> usize {
    let mut count = 0;
    tree::each_site(model, &mut |site| {
        let expr = match site {
            Site::Read(expr) => expr,
            Site::Write(assign) => &mut assign.value,
        };
        tree::each_term(expr, &mut |term| count += usize::from(fits(&term.kind)));
    });
    count
}

fn branch_ids(model: &DeckModel, card: &str) -> Vec<String> {
    let card = model.cards.iter().find(|it| &*it.id.text == card).unwrap();
    let Some(Step::Offer(menu)) = card.body.last() else { panic!("no offer") };
    menu.branches.iter().map(|branch| branch.id.text.to_string()).collect()
}

#[test]
fn a_quality_is_as_narrow_as_all_that_is_written_to_it() {
    assert_eq!(kinds("", "a += 2; b = a * 3 % 2 - c", &[]), "a:whole c:whole b:whole");
    assert_eq!(kinds("", "a += 0.5; b = 4 / 2", &[]), "a:decimal b:decimal");
    assert_eq!(kinds("", "a = 'x'; b = true; c = 1 > 0", &[]), "a:any b:any c:any");
}

#[test]
fn width_spreads_through_copies_in_any_order_but_not_through_tests() {
    assert_eq!(kinds("", "c = b; b = a; a = 0.5", &[]), "b:decimal c:decimal a:decimal");
    assert_eq!(kinds("", "a = 'x'; b = a + 1; c = 1 if a", &[]), "a:any b:any c:whole");
}

#[test]
fn division_that_may_be_by_zero_makes_its_target_any() {
    assert_eq!(kinds("", "a = 1 / n; b = 1 % n; c /= 0", &[]), "n:whole a:any b:any c:any");
}

#[test]
fn a_quality_that_can_be_seen_unset_is_any() {
    assert_eq!(kinds("", "a = 1 if b = false", &[]), "a:whole b:any");
    assert_eq!(kinds("", "{! Q.a += 1; Q.b = (Q.b || 0) + 1 !}", &[]), "a:any b:whole");
}

#[test]
fn a_quality_that_is_set_before_it_is_seen_stays_a_number() {
    let declared = [("a.quality.dry", "name: A\ninitial: 1")];
    assert_eq!(kinds("", "{! Q.a += 1 !}", &declared), "a:whole");
    assert_eq!(kinds("{! Q.a = 0; Q.b++ !}", "{! Q.a++ !}", &[]), "a:whole b:any");
    let doubtful = [("a.quality.dry", "name: A\ninitial: 1\nis-valid: a > 1")];
    assert_eq!(kinds("", "{! Q.a += 1 !}", &doubtful), "a:any");
}

#[test]
fn a_fractional_bound_makes_a_quality_decimal() {
    assert_eq!(kinds("", "a += 1", &[("a.quality.dry", "name: A\nmax: 2.5")]), "a:decimal");
}

#[test]
fn a_game_of_numbers_has_no_loose_operator() {
    let root = "view-if: a and not b = 2 or a / 2 > b\non-arrival: a += 1 if b\n\n[+ a : fudge +]";
    assert_eq!(count_terms(&mut lowered(root, &[]), |it| matches!(it, ExprKind::Loose(..))), 0);
}

#[test]
fn a_count_of_visits_keeps_its_ceiling_only_where_it_matters() {
    let ceilings = |test: &str| {
        let mut model = lowered(&format!("count-visits-max: 2\nview-if: {test}"), &[]);
        count_terms(&mut model, |it| matches!(it, ExprKind::Call(..)))
    };
    assert_eq!(ceilings("@root and @root = 1 and @root >= 2 and @root = 2"), 0);
    assert_eq!(ceilings("@root > 2 and @root < 3 and @root + 1 = 2"), 3);
}

#[test]
fn marks_are_kept_only_when_something_reads_them() {
    let unread = "set-root: yes\nnew-page: yes\nis-special: yes\nset-jump: root";
    assert!(lowered(unread, &[]).qualities.is_empty());
    let model = lowered(&format!("{unread}\ngo-to: jumpScene"), &[]);
    assert!(matches!(&model.qualities[..], [only] if only.hidden));
    assert!(model.cards[0].leave.is_empty());
}

#[test]
fn continue_is_left_out_only_where_it_cannot_be_needed() {
    let ids = |properties: &str, options: &str| {
        let root = format!("title: R\n@a\n{properties}\n\n{options}\n@b\ntitle: B\nchoose-if: x");
        branch_ids(&lowered(&root, &[]), "root.a")
    };
    assert_eq!(ids("", "- @root\n- @b"), ["root", "root.b"]);
    assert_eq!(ids("", "- @root\n- view-if: x"), ["root", "continue"]);
    assert_eq!(ids("", "- @root\n- @b\n- priority: 2"), ["root", "root.b", "continue"]);
    assert_eq!(ids("max-choices: 1", "- @root\n- @b"), ["root", "root.b", "continue"]);
}

#[test]
fn an_option_that_can_never_show_has_no_branch() {
    let ids = |options: &str| {
        branch_ids(&lowered(&format!("\n{options}\n@a\ntitle: A\ntags: t u"), &[]), "root")
    };
    assert_eq!(ids("- #t\n- #u\n- @a"), ["root.a"]);
    assert_eq!(ids("- #t\n- view-if: x\n- #u"), ["root.a", "root.a~2"]);
}

#[test]
fn what_only_concerns_display_is_handed_on_as_data() {
    let model = lowered("subtitle: [+ a +] left\nSet Bg: sea.png\nnew-page: y\nis-top: n", &[]);
    let expected =
        serde_json::json!({"subtitle": "[+ a +] left", "set-bg": "sea.png", "new-page": true});
    assert_eq!(model.cards[0].data.as_deref(), Some(&expected));
}
