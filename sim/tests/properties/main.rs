//! Seeded properties that hold over random decks.

mod by_hand;
mod cards;
mod decks;
mod index;
mod large;
mod onward;
mod saves;
mod seam;
mod shapes;
mod steering;
mod stories;
mod verdicts;
