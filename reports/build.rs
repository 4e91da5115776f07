//! Packs the report's scripts and styles.

fn main() {}
