//! What runs look like from inside: pacing, qualities, variety and the effects of choices.
