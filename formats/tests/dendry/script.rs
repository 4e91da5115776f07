//! The JavaScript of script blocks. Each expected value is what JavaScript gives.

use crate::game::{Game, assert_share};
use crate::project::Project;

/// The qualities after a script that is wholly understood. `one`, `two` and `word` are set in play,
/// so that nothing that reads them is worked out as the game is loaded.
#[track_caller]
fn after(script: &str, qualities: &str) -> String {
    let text = format!("on-arrival: one = 1; two = 2; word = 'w' {{! {script} !}}");
    assert_eq!(Project::new(&text).faults(), [""; 0]);
    Game::new(&text).values(qualities)
}

#[test]
fn script_that_only_assigns_is_followed() {
    let script = "{! Q.a = 1; Q['b c'] = \"x\\\"\" // note\n Q.c = -Q.a * (2 + 1e1) % 5\n\
                  Q.a++\n++Q.a; Q.a *= 2; Q.d = true; /* done */ !}";
    let game = Game::new(&format!("on-arrival: {script}"));
    assert_eq!(game.values("a c d"), "6 -2 true");
    assert_eq!(game.get("b c"), "x\"".into());
}

#[test]
fn script_has_no_zero_default() {
    let game = Game::new("on-arrival: {! Q.a += 1; Q.b = (Q.b || 0) + 1; Q.c = Q.never !}");
    assert!(game.get("a").as_number().unwrap().is_nan());
    assert_eq!(game.values("b c"), "1 unset");
    assert_eq!(after("Q.a = '1'; Q.b = Q.a; Q.a++; Q.b += 1", "a b"), "2 11");
}

#[test]
fn operators_and_functions_mean_what_they_do_in_javascript() {
    for (written, expected) in [
        ("Q.two ** 3 / 16 - Q.one", "-0.5"),
        ("Math.round(-2.5 * Q.one) + Math.floor(-Q.one / 2)", "-3"),
        ("Math.max(Q.one, 0, Q.two) + Math.min(Q.two) + Math.abs(-Q.one)", "5"),
        ("Math.ceil(Q.one / 3) + Math.sqrt(8 * Q.two) + Math.sign(-Q.two)", "4"),
        ("(Q.two / 3).toFixed(2)", "0.67"),
        ("parseInt(Q.two + '.9px') + Number('1' + Q.one)", "13"),
        ("`${Q.word}-${Q.one + 1}`", "w-2"),
        ("1 + (Q.one > Q.two ? 10 : 20)", "21"),
        ("Q.word && Q.two", "2"),
        ("Q.never && Q.two", "unset"),
        ("Q.never ?? Q.word", "w"),
        ("Q.one == '1' && Q.one !== '1'", "true"),
        ("Q.never == null && typeof Q.never === 'undefined' && !Q.never", "true"),
        ("Q.never < 1 || Q.never >= 1", "false"),
        ("isNaN(Q.word) && !isNaN(Q.one)", "true"),
        ("['x', 'y', 'z'][Q.two] + ['x'].length", "z1"),
        ("['v', 'w'].includes(Q.word)", "true"),
        ("state.qualities.two + this.state.qualities.one", "3"),
    ] {
        assert_eq!(after(&format!("Q.a = {written}"), "a"), expected, "{written}");
    }
}

#[test]
fn only_the_branch_that_holds_runs() {
    let script = "if (Q.one > 1) Q.a = 1; else if (Q.word) { Q.a = 2 } else Q.a = 3
                  Q.two && (Q.b = 4); Q.two || (Q.b = 5); Q.c = Q.d = Q.never ? 6 : 7";
    assert_eq!(after(script, "a b c d"), "2 4 7 7");
    let script =
        "Q.a = ''; switch (Q.two) { case 1: Q.a += 1; case 2: Q.a += 2; default: Q.a += 'd'
                  case 3: if (Q.one) break; Q.a += 3; case 4: Q.a += 4 } Q.a += '.'";
    assert_eq!(after(script, "a"), "2d.");
}

#[test]
fn a_variable_keeps_the_value_that_it_was_given() {
    assert_eq!(after("var x = Q.one; Q.one = 5; Q.a = x", "a"), "1");
    assert_eq!(after("let x = 1; if (Q.two) { let y = 3; x += y } Q.a = x", "a"), "4");
    assert_eq!(after("if (Q.never) { var x = 1 } Q.a = x", "a"), "unset");
}

#[test]
fn return_leaves_the_block_and_no_more() {
    let script = "{! Q.a = 1; if (Q.a) { return; } Q.a = 2 !} b = 3 {! Q.c = 4; return; Q.c = 5 !}";
    assert_eq!(Game::new(&format!("on-arrival: {script}")).values("a b c"), "1 3 4");
}

#[test]
fn loops_over_constants_are_spelt_out() {
    let script = "Q.a = 0; for (var i = 0; i < 9; i++) {
                    if (i == Q.one) continue; if (i > Q.two + 1) break; Q.a += i; Q['n' + i] = i }";
    assert_eq!(after(script, "a n3"), "5 3");

    let text = "on-arrival: {! Q.guilds = ['wool', 'salt']; Q.wool_dues = 2; Q.salt_dues = 6 !}
go-to: tally\n\n@tally\non-arrival: {! var total = 0;
  for (const guild of Q.guilds) total += Q[guild + '_dues'];
  for (guild of Q.guilds) { var key = guild + '_share'; Q[key] = Q[guild + '_dues'] / total }
!}\n\n[+ guilds +]";
    assert_eq!(Project::new(text).faults(), [""; 0]);
    let game = Game::new(text);
    assert_eq!([game.values("wool_share salt_share"), game.text()], ["0.25 0.75", "wool,salt"]);
}

#[test]
fn a_list_that_changes_is_not_taken_for_a_constant() {
    let text = "on-arrival: {! Q.a = [1]; Q.a = [2]; for (var n of Q.a) Q.b = n !}";
    assert_eq!(Project::new(text).faults().len(), 3);
}

#[test]
fn random_numbers_have_their_odds_and_are_rolled_once() {
    let share = |script: &str, value: &str, expected| {
        assert_share(
            &format!("on-arrival: {{! {script} !}}"),
            |it| it.values("a") == value,
            expected,
        );
    };
    share("Q.a = 0; if (Math.random() < 0.3) Q.a = 1", "1", 0.3);
    share("Q.a = 0.8 < this.random.random()", "true", 0.2);
    share("Q.a = Math.floor(Math.random() * 6) + 1", "6", 1.0 / 6.0);
    share("Q.a = Math.round(Math.random() * 2)", "1", 0.5);
    share("Q.a = 1 + (Math.random() < 0.5 ? 1 : 2)", "3", 0.5);
    share("Q.a = ['x', 'y', 'z'][Math.floor(3 * Math.random())]", "y", 1.0 / 3.0);
    share("var r = Math.random(); Q.a = r > 0.25 && r < 0.5", "true", 0.25);
}

#[test]
fn a_condition_or_a_value_is_what_its_script_returns() {
    let text =
        "on-arrival: a = 2\n\n[+ {! var b = Q.a * 2; if (b > 9) return 'many'; return b + 1 !} +]

- @b: B\n- @c: C\n- @d: D
@b\nview-if: {! return Q.a > 1 && !Q.never; !}
@c\nview-if: {! if (Q.a == 2) { return false } return true !}
@d\nchoose-if: {! Q.a > 1 !}";
    assert_eq!(Project::new(text).faults(), [""; 0]);
    let game = Game::new(text);
    assert_eq!([game.choices(), game.text()], ["root.b (root.d)", "5"]);
    let writes = "view-if: {! Q.a = 1; return true !}";
    assert_eq!(Project::new(writes).faults(), ["not-understood {! Q.a = 1; return true !}"]);
}

#[test]
fn a_script_can_count_visits_log_and_award() {
    let text = "count-visits-max: 3
on-arrival: {! console.log('at ' + window.x); Q.a = state.visits.root; this.achieve('up') !}";
    assert_eq!(Project::new(text).faults(), [""; 0]);
    assert_eq!(Game::new(text).values("a achievement_up"), "1 1");
}

#[test]
fn a_script_can_ask_whether_an_event_is_waiting() {
    let text = "\n- @ask: Ask\n@ask\non-arrival: day += 1 {!
var list = this._compileChoices(this.game.scenes['root.events']);
Q.waiting = list && list[0].title != 'Continue...';
!}\n@events\n\n- #event\n@storm\ntitle: Storm\ntags: event\nview-if: day = 2";
    assert_eq!(Project::new(text).faults(), [""; 0]);
    let mut game = Game::new(text);
    assert_eq!(game.pick("root.ask").values("waiting"), "false");
    assert_eq!(game.pick("continue root.ask").values("waiting"), "true");
}

#[test]
fn a_statement_that_is_not_understood_is_skipped_with_those_that_rest_on_it() {
    let text =
        "on-arrival: {! Q.a = 1; var x = f(); Q.a = x; for (var n of [1, 2]) { g(n); Q.a += n } !}";
    let skipped = ["var x = f();", "Q.a = x;", "g(n);"].map(|it| format!("not-understood {it}"));
    assert_eq!(Project::new(text).faults(), skipped);
    assert_eq!(Game::new(text).values("a"), "4");
}

#[test]
fn script_that_grows_without_bound_is_not_understood() {
    let each = "for (var i = 0; i < 999; i++) for (var j = 0; j < 999; j++) Q.a++".to_owned();
    let doubling = format!("var s = 'xx'; {}", "s += s; ".repeat(60));
    let nested = format!("{}Q.a = 1", "if (Q.b) ".repeat(95));
    for script in [each, doubling, nested, "for (;;) {}".into(), "while (true) Q.a++".into()] {
        let faults = Project::new(&format!("on-arrival: {{! {script} !}}")).faults();
        assert!(faults.first().is_some_and(|it| it.starts_with("not-understood")), "{script}");
    }
}
