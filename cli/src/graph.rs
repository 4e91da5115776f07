//! The `graph` command.

use clap::Args;

use crate::args::Common;
use crate::exit::{Exit, Refusal};

#[derive(Debug, Args)]
pub struct GraphArgs {
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &GraphArgs) -> Result<Exit, Refusal> {
    crate::open(&args.common).map(|_| Exit::Fine)
}
