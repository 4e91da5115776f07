//! The `completions` and `man` commands, which are made from the same words as `--help`.

use std::io::Write;

use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::exit::{Exit, Refusal, print_data};
use crate::grammar;

pub fn completions(shell: Shell) -> Result<Exit, Refusal> {
    // Not straight to the stream, since the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), "storydeck", &mut script);
    print_data(|mut to| to.write_all(&script)).map(|()| Exit::Fine)
}

/// One page, with a section for each command.
pub fn page() -> Result<Exit, Refusal> {
    let mut whole = grammar().disable_help_subcommand(true);
    whole.build();
    let written = print_data(|mut to| {
        let man = Man::new(whole.clone());
        man.render_title(&mut to)?;
        man.render_name_section(&mut to)?;
        for command in [&whole].into_iter().chain(whole.get_subcommands()) {
            let is_whole = command.get_name() == whole.get_name();
            let heading = if is_whole { "description" } else { command.get_name() };
            let mut section = Roff::new();
            section.control("SH", [&*heading.to_uppercase()]).control("nf", []);
            let help = command.clone().term_width(72).render_help().to_string();
            help.lines().for_each(|line| _ = section.text([roman(line)]));
            to.write_all(section.control("fi", []).render().as_bytes())?;
        }
        Ok(())
    });
    written.map(|()| Exit::Fine)
}
