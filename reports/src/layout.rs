//! Colours, columns and wrapping for the terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use storydeck_formats::internal::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The columns that a report keeps within.
pub(crate) const WIDTH: usize = 80;

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAR: Style = AnsiColor::Cyan.on_default();

/// Text on its way to a terminal. Everything that enters is made printable.
#[derive(Default)]
pub(crate) struct Screen {
    text: String,
    /// Spaces that are written only if something follows them.
    owed: usize,
    /// Where lines wrap, if not at [`WIDTH`].
    columns: Option<usize>,
}

impl Screen {
    pub(crate) fn within(columns: usize) -> Self {
        Self { columns: Some(columns), ..Self::default() }
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.text += &other.text;
    }

    /// Runs of words in several styles as one paragraph, which begins at column `first` and goes on
    /// at `indent`. A writer's line breaks are kept. With no words it writes nothing.
    pub(crate) fn flow(
        &mut self,
        first: usize,
        indent: usize,
        runs: &[(Style, &str)],
    ) -> &mut Self {
        match runs.iter().all(|(_, text)| text.trim().is_empty()) {
            true => self,
            false => self.gap(first).flow_on(first, indent, runs),
        }
    }

    /// The same, for a line that already stands at column `first`.
    pub(crate) fn flow_on(
        &mut self,
        first: usize,
        indent: usize,
        runs: &[(Style, &str)],
    ) -> &mut Self {
        let columns = self.columns.unwrap_or(WIDTH);
        let room = columns.saturating_sub(first.max(indent)).max(2);
        let (mut at, mut is_bare) = (first, true);
        for &(style, text) in runs {
            for (nth, paragraph) in text.trim().lines().enumerate() {
                if nth > 0 {
                    self.end().gap(indent);
                    (at, is_bare) = (indent, true);
                }
                let mut line = String::new();
                for word in paragraph.split_whitespace().flat_map(|word| pieces(word, room)) {
                    if !is_bare && at + 1 + width(&word) > columns {
                        self.put(style, &std::mem::take(&mut line)).end().gap(indent);
                        at = indent;
                    } else if !is_bare {
                        if line.is_empty() {
                            _ = self.gap(1)
                        } else {
                            line.push(' ')
                        }
                        at += 1;
                    }
                    (at, is_bare) = (at + width(&word), false);
                    line += &word;
                }
                self.put(style, &line);
            }
        }
        self.end()
    }

    pub(crate) fn put(&mut self, style: Style, text: &str) -> &mut Self {
        if !text.is_empty() {
            let gap = std::mem::take(&mut self.owed);
            let _ = write!(self.text, "{:gap$}{style}{}{style:#}", "", printable(text));
        }
        self
    }

    pub(crate) fn gap(&mut self, columns: usize) -> &mut Self {
        self.owed += columns;
        self
    }

    pub(crate) fn left(&mut self, style: Style, text: &str, columns: usize) -> &mut Self {
        self.put(style, text).gap(columns.saturating_sub(width(text)))
    }

    pub(crate) fn right(&mut self, style: Style, text: &str, columns: usize) -> &mut Self {
        self.gap(columns.saturating_sub(width(text))).put(style, text)
    }

    pub(crate) fn end(&mut self) -> &mut Self {
        self.owed = 0;
        self.text.push('\n');
        self
    }

    /// Finishes a line that stands at column `indent`, going on below in at most `most` lines.
    /// A word too long for a line is shortened, but a path is kept whole so that it can be opened.
    pub(crate) fn wrapped(
        &mut self,
        style: Style,
        text: &str,
        indent: usize,
        most: usize,
    ) -> &mut Self {
        let room = WIDTH - indent;
        let fit = |word| shortened(word, if is_place(word) { usize::MAX } else { room - 2 });
        let mut lines = filled(text.split_whitespace().map(fit), room);
        if lines.len() > most {
            lines.truncate(most);
            let last = &mut lines[most - 1];
            if let Some(space) = last.rfind(' ').filter(|_| width(last) + 2 > room) {
                last.truncate(space);
            }
            *last += " …";
        }
        for (at, line) in lines.iter().enumerate() {
            self.gap(if at == 0 { 0 } else { indent }).put(style, line).end();
        }
        self
    }

    /// A writer's text, whole and with its line breaks. Some scripts have no spaces to wrap at.
    pub(crate) fn prose(&mut self, text: &str, indent: usize) -> &mut Self {
        self.flow(indent, indent, &[(PLAIN, text)])
    }

    pub(crate) fn lines(&self) -> usize {
        self.text.lines().count()
    }

    pub(crate) fn finish(self) -> String {
        self.text
    }
}

fn filled(words: impl Iterator<Item = String>, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(&word) <= room => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}

/// `word`, cut into lengths of at most `room` columns.
fn pieces(word: &str, room: usize) -> Vec<String> {
    let mut pieces = vec![String::new()];
    let mut used = 0;
    for c in printable(word).chars() {
        let columns = c.width().unwrap_or(0);
        if used + columns > room {
            pieces.push(String::new());
            used = 0;
        }
        used += columns;
        pieces.last_mut().into_iter().for_each(|piece| piece.push(c));
    }
    pieces
}

/// Whether a word ends as `(story.yaml:12)` does.
fn is_place(word: &str) -> bool {
    let line =
        word.trim_end_matches([':', ';']).strip_suffix(')').and_then(|it| it.rsplit_once(':'));
    line.is_some_and(|(_, line)| line.parse::<u32>().is_ok())
}

pub(crate) fn width(text: &str) -> usize {
    printable(text).width()
}

/// `text` in at most `columns`. Its middle goes, since ids often share their beginnings.
pub(crate) fn shortened(text: &str, columns: usize) -> String {
    let text = printable(text);
    if text.width() <= columns {
        return text.into_owned();
    }
    let fitting = |chars: &mut dyn Iterator<Item = char>, mut room: usize| -> Vec<char> {
        let fits = |c: &char| {
            room.checked_sub(c.width().unwrap_or(0).max(1)).map(|left| room = left).is_some()
        };
        chars.take_while(fits).collect()
    };
    let head = fitting(&mut text.chars(), (columns - 1) / 2);
    let tail = fitting(&mut text.chars().rev(), columns / 2);
    head.into_iter().chain(['…']).chain(tail.into_iter().rev()).collect()
}

/// A bar for a share between 0 and 1. Any share above 0 shows.
pub(crate) fn bar(share: f64, columns: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * (8 * columns) as f64).round() as usize).max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_both_ends_within_its_columns() {
        assert_eq!(shortened("thanksgiving_party.want_clothes", 15), "thanksg…clothes");
        assert_eq!(width(&shortened(&"渡".repeat(30), 15)), 13);
    }

    #[test]
    fn a_writers_escape_codes_never_reach_the_screen() {
        let mut screen = Screen::default();
        screen.put(PLAIN, "a\u{1b}[2Jb\nc").gap(3).end();
        assert_eq!(screen.finish(), "a\u{fffd}[2Jb c\n");
    }
}
