//! The example decks keep their promises.
