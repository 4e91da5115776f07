//! Turns storydeck's counts into tables, summaries and JSON.
