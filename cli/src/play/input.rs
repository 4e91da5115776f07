//! Lines from a keyboard or a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use anstyle::Style;
use storydeck_formats::internal::printable;

use crate::exit::{Refusal, print};

/// The most bytes in a line.
const LONGEST: u64 = 10_000;

const PROMPT: Style = Style::new().bold();

/// Whether what is typed appears among the output by itself.
fn is_watched() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Shows a line as if it had been typed, unless it was.
pub fn echo(line: &str) -> Result<(), Refusal> {
    if is_watched() {
        Ok(())
    } else {
        print(&format!("\n{PROMPT}>{PROMPT:#} {}\n", printable(line)))
    }
}

pub struct Input {
    /// A person types, and sees their own keys.
    pub is_live: bool,
    /// The number of the last line read.
    pub number: u64,
}

impl Input {
    pub fn new() -> Self {
        Self { is_live: io::stdin().is_terminal(), number: 0 }
    }

    /// The next line, trimmed, or `None` at the end. The inner error says why it is unreadable.
    pub fn line(&mut self) -> Result<Option<Result<String, String>>, Refusal> {
        let is_watched = is_watched();
        if is_watched {
            print(&format!("\n{PROMPT}>{PROMPT:#} "))?;
        }
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(LONGEST + 1).read_until(b'\n', &mut bytes);
        if read.map_err(|error| Refusal::new(format!("the input is unreadable: {error}"), ""))? == 0
        {
            print(if is_watched { "\n" } else { "" })?;
            return Ok(None);
        }
        self.number += 1;
        let line = match String::from_utf8(bytes) {
            Ok(line) if line.len() as u64 > LONGEST => Err("it is over 10,000 bytes long".into()),
            Ok(line) if !line.contains('\0') && line.trim().contains('\r') => {
                Err("its lines end in CR alone; save the file with LF or CRLF".into())
            }
            Ok(line) if !line.contains('\0') => {
                Ok(line.trim_start_matches('\u{feff}').trim().into())
            }
            _ => Err("it is not UTF-8 text; a file of commands must be saved as that".into()),
        };
        if is_watched && line.as_deref() == Ok("") {
            // Takes the prompt away, so that one line of the story follows another.
            print("\x1b[A\x1b[2K\x1b[A")?;
        }
        Ok(Some(line))
    }
}
