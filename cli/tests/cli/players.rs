//! `--player`.
