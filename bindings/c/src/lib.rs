//! storydeck for C, and for C# and WebAssembly, which call the same functions.
//!
//! `include/storydeck.h` is generated from this crate, comments and all.
//!
//! # Safety
//!
//! Every function takes each pointer to be null, or else what the header says: a live handle, text
//! that ends in a zero byte, or room for as many items as it is told. Handles arrive as references,
//! so only text and arrays are read unsafely, in `boundary`.

#![expect(unsafe_code, reason = "functions are exported by name, and C gives raw pointers")]

mod boundary;
mod deck;
mod error;
mod game;
#[cfg(target_arch = "wasm32")]
mod memory;
mod stage;
mod story;
mod value;

#[cfg(test)]
mod header;
