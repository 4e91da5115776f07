//! `storydeck graph`.
