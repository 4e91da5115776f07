//! Awaited commands, their hooks and their tokens.

use storydeck_engine::stage::Stage;
use storydeck_engine::{Error, Playthrough};

use super::{Game, NOTHING, Tested, staged};

/// Stands at `first`, whose way out awaits a command and then adds a coin.
fn before(command: &str) -> Stage<Game> {
    let nodes = format!(
        "  - {{id: first, type: sign, next: second}}
  - {{id: second, type: sign, do: [{{await: {command}}}, coins += 1], fields: {{text: '{{coins}}'}}}}"
    );
    let mut stage = staged("qualities: {coins: 0}", &nodes);
    stage.heard();
    stage
}

fn suspended() -> (Stage<Game>, String) {
    let mut stage = before("later");
    let save = stage.game().save().unwrap();
    stage.advance().unwrap();
    (stage, save)
}

/// Rules 137, 139.
#[test]
fn a_node_is_presented_only_once_its_command_is_completed() {
    let (mut stage, _) = suspended();
    assert_eq!(stage.heard(), ["command later"]);
    assert_eq!(stage.after(60.0), NOTHING);
    assert_eq!((stage.advance(), stage.value("coins")), (Ok(false), 0.into()));
    assert_eq!(stage.complete(stage.token()), Ok(true));
    assert_eq!(stage.heard(), ["arrival second"]);
    assert_eq!(stage.host().steps[1].0.fields.text("text"), Some("1"));
}

/// Rule 138.
#[test]
fn a_hook_may_complete_its_command_there_and_then() {
    let mut stage = before("now");
    stage.advance().unwrap();
    assert_eq!(stage.heard(), ["command now", "arrival second"]);
    assert!(stage.is_stale(stage.token()));
}

/// Rule 140.
#[test]
fn a_suspended_story_says_so_and_cannot_be_saved() {
    let (mut stage, _) = suspended();
    assert!(stage.game().is_suspended());
    assert_eq!(stage.game().save(), Err(Error::Suspended("later".into())));
    stage.complete(stage.token()).unwrap();
    assert!(!stage.game().is_suspended() && stage.game().save().is_ok());
}

/// Rule 141.
#[test]
fn a_restore_abandons_the_wait() {
    let (mut stage, save) = suspended();
    let token = stage.token();
    assert!(stage.restore("{").is_err() && !stage.is_stale(token));
    stage.restore(&save).unwrap();
    assert_eq!(stage.heard(), ["command later", "restored first"]);
    stage.advance().unwrap();
    assert_eq!(stage.complete(token), Ok(false));
    assert!(stage.game().is_suspended());
}

/// Rule 142.
#[test]
fn a_token_is_stale_after_a_stop_a_restart_a_load_or_its_own_use() {
    for way in ["stop", "restart", "load", "use"] {
        let (mut stage, save) = suspended();
        let token = stage.token();
        assert!(!stage.is_stale(token));
        match way {
            "stop" => stage.stop(),
            "restart" => stage.restart(Playthrough::new(stage.game().deck(), 0).unwrap()).unwrap(),
            "load" => drop(stage.restore(&save).unwrap()),
            _ => assert_eq!(stage.complete(token), Ok(true)),
        }
        stage.heard();
        assert!(stage.is_stale(token), "{way}");
        assert_eq!((stage.complete(token), stage.heard()), (Ok(false), vec![]), "{way}");
    }
}

#[test]
fn a_stopped_stage_goes_on_only_after_a_restore() {
    let (mut stage, save) = suspended();
    stage.stop();
    assert_eq!(stage.after(1.0), NOTHING);
    assert_eq!(stage.advance(), Err(Error::Over));
    stage.restore(&save).unwrap();
    assert_eq!(stage.advance(), Ok(true));
}

/// Rule 143.
#[test]
fn a_command_with_no_hook_is_reported_and_passed() {
    let mut stage = before("fade");
    stage.advance().unwrap();
    assert_eq!(stage.heard(), ["command fade", "arrival second"]);
    let problem = stage.host().problems.last().unwrap();
    assert_eq!(problem.code, "command-hook-missing");
    assert_eq!(problem.message, "the game has no hook for the command `fade`");
    assert!(problem.span.end > 0);
}

/// Rule 144.
#[test]
fn a_retry_with_no_checkpoint_is_passed_at_once() {
    let mut stage = before("retry");
    stage.advance().unwrap();
    assert_eq!(stage.heard(), ["arrival second"]);
    assert!(stage.host().problems.iter().all(|it| it.code != "command-hook-missing"));
}
