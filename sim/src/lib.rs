//! Plays a storydeck deck many times in parallel and counts what happens.
