//! Pacing, qualities, variety and the effects of choices.
