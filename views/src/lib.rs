//! Turns a playthrough into the plain JSON that the web components draw and the bindings hand over.
//!
//! The keys are the engine's own names. Every key is always there, and what is absent is null.
//! That JSON is promised, and these functions are not: they serve storydeck's own crates.
//!
//! ```
//! use storydeck_engine::Playthrough;
//!
//! let yaml = "chapters: [{id: one, beats: [{kind: say, speaker: ana, text: We need rope.}]}]";
//! let deck = storydeck_formats::from_yaml("story.yaml", yaml)?.into_deck();
//! let game = Playthrough::new(&deck, 7)?;
//!
//! let view = storydeck_views::step(&game, &game.step().ok_or("no step is up")?);
//! assert_eq!(view["show"]["kind"], "say");
//! assert_eq!(view["show"]["speaker"]["name"], "ana");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod events;
mod fields;

mod offers;
mod plain;
#[cfg(feature = "playtest")]
pub mod playtest;
mod reasons;
mod signals;
mod standing;
mod steps;

pub use events::{event, status};
pub use fields::{entity, fields, items, number, speaker, value};
pub use offers::{card_with_key, choice_with_key, choices, hands};
pub use plain::{object_of, plain};
pub use reasons::{explanation, locks};
pub use signals::signal;
pub use standing::{chapter, objectives, qualities, theme, tracker};
pub use steps::step;
