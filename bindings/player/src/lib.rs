//! The WebAssembly that plays an exported story, for `reports/page/export`.
//!
//! With no game around it, it plays as `storydeck play` does: the deck's `world` stands in. The page
//! writes a request into the tray, makes a call, and reads the answer from the tray, as JSON.

#![expect(unsafe_code, reason = "functions are exported by name")]

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use storydeck_engine::{Deck, Setup};
use storydeck_sim::Playtest;
use storydeck_views::playtest;

/// `storydeck export` looks for this in the file.
const RELEASE: &str = concat!("storydeck-player ", env!("CARGO_PKG_VERSION"), ";");

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Act {
    /// The seed is text, since it may not fit a number of JavaScript's.
    Begin {
        seed: String,
        language: Option<String>,
    },
    Load {
        save: String,
    },
    Advance,
    Skip,
    Pick {
        key: String,
    },
    Discard {
        key: String,
    },
    Language {
        code: String,
    },
    Route,
}

type Outcome = Result<Json, Box<dyn std::error::Error>>;

thread_local! {
    static TRAY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static DECK: RefCell<Option<Deck>> = const { RefCell::new(None) };
static PLAY: RefCell<Option<Playtest>> = const { RefCell::new(None) };
}

/// Makes the tray this long, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn tray(length: usize) -> *mut u8 {
    TRAY.with_borrow_mut(|tray| {
        tray.resize(length, 0);
        tray.as_mut_ptr()
    })
}

/// Opens the compiled deck in the tray. Gives the length of the answer.
#[unsafe(no_mangle)]
pub extern "C" fn open() -> usize {
    answer(|bytes| {
        DECK.set(Some(Deck::from_bytes(bytes)?));
        Ok(json!({"release": RELEASE}))
    })
}

/// Does what the tray asks. Gives the length of the answer.
#[unsafe(no_mangle)]
pub extern "C" fn act() -> usize {
    answer(|request| {
        let act = serde_json::from_slice(request)?;
        let deck = DECK.with_borrow(Clone::clone).ok_or("no deck is open")?;
        PLAY.with_borrow_mut(|play| obey(&deck, play, act))
    })
}

fn answer(work: impl FnOnce(&[u8]) -> Outcome) -> usize {
    TRAY.with_borrow_mut(|tray| {
        let answer = work(tray).unwrap_or_else(|error| json!({"error": error.to_string()}));
        *tray = answer.to_string().into_bytes();
        tray.len()
    })
}

fn obey(deck: &Deck, play: &mut Option<Playtest>, act: Act) -> Outcome {
    match &act {
        Act::Begin { seed, language } => {
            let setup =
                language.iter().try_fold(Setup::new(deck), |setup, code| setup.language(code))?;
            *play = Some(Playtest::start(&setup, seed.parse()?));
        }
        Act::Load { save } => *play = Some(Playtest::restore(deck, save)?.0),
        _ => {}
    }
    let play = play.as_mut().ok_or("no run has begun")?;
    match act {
        Act::Begin { .. } | Act::Load { .. } => {}
        Act::Advance => _ = play.go_on(),
        Act::Skip => _ = play.skip(),
        Act::Pick { key } => playtest::take(play, &key)?,
        Act::Discard { key } => playtest::discard(play, &key)?,
        Act::Language { code } => play.set_language(&code)?,
        Act::Route => return Ok(play.route()),
    }
    // There is no undo here, so earlier points would only fill memory.
    play.forget();
    let (beats, mut view) = (play.news(), playtest::standing(play));
    view["news"] = playtest::news(play, &beats).into();
    view["title"] = json!(play.game().story_title());
    view["save"] = json!(play.game().save().ok());
    Ok(view)
}
