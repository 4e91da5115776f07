//! The `storydeck` binary.

use std::process::ExitCode;

// Reading a deck is mostly small allocations, which this makes much cheaper.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    storydeck_cli::run(std::env::args_os()).into()
}
