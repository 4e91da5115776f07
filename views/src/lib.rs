//! Turns a playthrough into the plain JSON that storydeck's web components draw.
//!
//! It needs only the engine, so the workbench's server and a binding for games can share it. The
//! keys are the engine's own names. Every key is always there, and what is absent is null.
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

mod fields;
mod offers;
mod standing;
mod steps;

pub use fields::{fields, items, value};
pub use offers::{card_with_key, choice_with_key, choices, hands, locks};
pub use standing::{chapter, objectives, qualities, theme, tracker};
pub use steps::step;
