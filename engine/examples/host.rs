//! Hosts `decks/the-lighthouse` in the terminal, with a scripted clock and player. It takes a seed.

use storydeck_engine::stage::{Answer, Context, Handler, Host, Input, Shown, Signal, Stage};
use storydeck_engine::{Beat, Command, Diagnostic, Error, Event, Playthrough, Status, Step, Token};

const DECK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../decks/the-lighthouse");
const FRAME: f64 = 0.25;

#[derive(Default)]
struct Game {
    screen: Vec<String>,
    time: f64,
    /// The fade that the story waits for, and when it is over.
    fade: Option<(Token, f64)>,
    is_listening: bool,
}

impl Host for Game {
    fn step(&mut self, step: &Step, shown: Shown) {
        self.is_listening = step.kind.id == "exchange";
        if shown == Shown::Arrival {
            self.screen
                .extend(step.received.iter().map(|it| format!("+{} {}", it.count, it.item.name)));
            self.screen.extend(step.beat().map(|beat| match beat {
                Beat::Say { speaker: Some(who), text, .. } => format!("{}: {text}", who.name),
                Beat::Scene { name, args, .. } => format!("[scene] {name} {args}"),
                _ => format!("[{}] {}", step.kind.id, step.spoken().next().unwrap_or_default()),
            }));
        }
    }

    fn signal(&mut self, signal: Signal) {
        self.is_listening &= !matches!(signal, Signal::Choices(_));
        self.screen.extend(match signal {
            Signal::Line(it) => {
                Some(it.speaker.map_or("".into(), |who| who.name + ": ") + &it.text)
            }
            Signal::Location(place) => place.picture.map(|it| format!("[picture] {it}")),
            Signal::RowStarted(it) => {
                it.row.fields.text("text").map(|it| format!("[caption] {it}"))
            }
            Signal::Prompt { text, .. } => Some(format!("[prompt] {text}")),
            Signal::Restart { spawn, .. } => spawn.map(|it| format!("[restart] {it}")),
            _ => None,
        });
    }

    fn event(&mut self, event: &Event) {
        if let Event::Text(text) = event {
            self.screen.push(text.clone());
        }
    }

    fn command(&mut self, command: &Command) -> Answer {
        let ("fade", Some(seconds)) = (&*command.name, command.args.number("seconds")) else {
            return Answer::Missing;
        };
        self.fade = Some((command.token, self.time + seconds));
        Answer::Later
    }

    /// This player leans on every key for the last three seconds of each ten.
    fn input(&self, _action: &str) -> Input {
        match self.time % 10.0 {
            7.0 => Input::Pressed,
            7.0.. => Input::Held,
            _ => Input::Up,
        }
    }

    fn problem(&mut self, problem: Diagnostic) {
        self.screen.push(format!("[problem] {}", problem.message));
    }
}

/// A handler of the game's own. It grants and advances at once, so no save can fall between the two.
fn grant(step: &Step, _: Shown, story: &mut Context<Game>) -> Result<(), Error> {
    if let Some(Beat::Reward { items, .. }) = step.beat().filter(|_| story.is_current()) {
        for (quality, amount) in items.iter().filter_map(|it| Some((it.quality?, it.amount))) {
            story.set(quality, story.game().get(quality)?.as_number().unwrap_or(0.0) + amount)?;
        }
    }
    story.advance().map(drop)
}

/// Does what a player would do in one frame. `has_played` says that this turn has had its card.
fn player(stage: &mut Stage<Game>, whim: usize, has_played: &mut bool) -> Result<(), Error> {
    let open =
        Vec::from_iter(stage.game().choices().iter().filter(|it| it.open).map(|it| it.choice));
    match stage.game().step().and_then(|step| step.beat()) {
        _ if !open.is_empty() && !stage.host().is_listening => {
            let choice = open[whim % open.len()];
            let label = stage.game().label(choice)?;
            stage.host_mut().screen.push(format!("> {label}"));
            stage.choose(choice)
        }
        Some(Beat::Objective(_)) if std::mem::take(has_played) => stage.end_turn(),
        Some(Beat::Objective(tracker)) if !tracker.is_met() => {
            *has_played = true;
            stage.act(|game| game.play_top("main").map(drop))
        }
        Some(_) => stage.advance().map(drop),
        None => Ok(()),
    }
}

fn play(seed: u64) -> Result<String, Box<dyn std::error::Error>> {
    let deck = storydeck_formats::load(DECK)?.into_deck();
    let mut stage = Stage::new(Playthrough::new(&deck, seed)?, Game::default());
    stage.install(Handler::ready_made())?;
    stage.install([Handler::new("rewards", "reward", grant)])?;
    let mut has_played = false;
    while *stage.game().status() == Status::Playing && stage.host().time < 3600.0 {
        stage.tick(FRAME)?;
        let whim = seed.wrapping_mul(0x9E37_79B9) >> (stage.host().screen.len() % 16);
        player(&mut stage, whim as usize, &mut has_played)?;
        let game = stage.host_mut();
        game.time += FRAME;
        if let Some((token, _)) = game.fade.take_if(|(_, over)| game.time >= *over) {
            stage.complete(token)?;
        }
    }
    let Status::Ended(ending) = *stage.game().status() else { return Err("no ending".into()) };
    Ok(format!("{}\n[ending] {}", stage.host().screen.join("\n"), deck.ending(ending)?.name()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", play(std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?)?);
    Ok(())
}

#[test]
fn every_run_ends_with_nothing_unhandled() {
    let runs: String = (0..20).map(|seed| play(seed).unwrap()).collect();
    for wanted in ["[prompt]", "[restart] boat", "[picture]", "[caption]", "Can of colza oil"] {
        assert!(runs.contains(wanted), "{wanted}");
    }
    assert!(!runs.contains("[problem]"));
}
