//! Cuts a script into tokens, one at a time.

use super::{At, Dialect, Error, Parsed};

/// Longer signs come before those that they begin with.
const SIGNS: &[&str] = &[
    ">>>=", "...", "===", "!==", "**=", "<<=", ">>=", ">>>", "&&=", "||=", "??=", "=>", "==", "!=",
    "<=", ">=", "&&", "||", "??", "?.", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
    "**", "<<", ">>", "{", "}", "(", ")", "[", "]", ";", ",", "<", ">", "+", "-", "*", "/", "%",
    "&", "|", "^", "!", "~", "?", ":", "=", ".", "`",
];

const SUGARCUBE: &[(&str, &str)] = &[
    ("to", "="),
    ("is", "==="),
    ("isnot", "!=="),
    ("eq", "=="),
    ("neq", "!="),
    ("gt", ">"),
    ("gte", ">="),
    ("lt", "<"),
    ("lte", "<="),
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("def", "def"),
    ("ndef", "ndef"),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Word(&'a str),
    Sign(&'static str),
    Number(f64),
    Text(String),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) at: At,
    /// Whether a line ends between the token before and this.
    pub(super) on_new_line: bool,
}

pub(super) fn fault<T>(start: usize, end: usize, message: impl Into<String>) -> Parsed<T> {
    Err(Error { at: At { start, end }, message: message.into() })
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// The first token at or after `from`. A `/` is always a sign: the parser knows where one opens
/// a regular expression.
pub(super) fn next(text: &str, from: usize, dialect: Dialect) -> Parsed<Token<'_>> {
    let start = skip_blanks(text, from)?;
    let rest = &text[start..];
    let begins_number = |it: &str| it.starts_with(|letter: char| letter.is_ascii_digit());
    let (kind, end) = match rest.chars().next() {
        None => (Kind::End, start),
        Some(quote @ ('"' | '\'')) => {
            let (read, end) = quoted(text, start + 1, quote)?;
            (Kind::Text(read), end + 1)
        }
        _ if begins_number(rest.strip_prefix('.').unwrap_or(rest)) => number(text, start)?,
        Some(first) if is_in_word(first) => {
            let word = rest.split(|letter| !is_in_word(letter)).next().unwrap_or(rest);
            let sign = SUGARCUBE.iter().find(|it| dialect == Dialect::SugarCube && it.0 == word);
            (sign.map_or(Kind::Word(word), |it| Kind::Sign(it.1)), start + word.len())
        }
        Some(first) => {
            // In `a?.5:1` the dot belongs to the number.
            let fits = |sign: &str| {
                rest.strip_prefix(sign).is_some_and(|after| sign != "?." || !begins_number(after))
            };
            let Some(sign) = SIGNS.iter().find(|sign| fits(sign)) else {
                let message = format!("`{first}` has no meaning here");
                return fault(start, start + first.len_utf8(), message);
            };
            (Kind::Sign(sign), start + sign.len())
        }
    };
    Ok(Token { kind, at: At { start, end }, on_new_line: text[from..start].contains('\n') })
}

fn skip_blanks(text: &str, from: usize) -> Parsed<usize> {
    let mut rest = &text[from..];
    loop {
        rest =
            rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let here = text.len() - rest.len();
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let Some((_, after)) = comment.split_once("*/") else {
                return fault(here, here + 2, "this comment has no `*/`");
            };
            rest = after;
        } else {
            return Ok(here);
        }
    }
}

fn number(text: &str, start: usize) -> Parsed<(Kind<'_>, usize)> {
    let bytes = &text.as_bytes()[start..];
    let run = |from: usize, fits: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|it| fits(it)).count()
    };
    let radix = match bytes {
        [b'0', b'x' | b'X', ..] => Some((16, 2)),
        [b'0', b'o' | b'O', ..] => Some((8, 2)),
        [b'0', b'b' | b'B', ..] => Some((2, 2)),
        // An old octal number, which strict code refuses.
        [b'0', b'0'..=b'9', ..] => return fault(start, start + 2, "this number has a leading 0"),
        _ => None,
    };
    let (value, length) = if let Some((radix, from)) = radix {
        let length = run(from, u8::is_ascii_alphanumeric);
        let whole = u128::from_str_radix(&text[start + from..start + length], radix);
        (whole.ok().map(|it| it as f64), length)
    } else {
        let mut length = run(0, u8::is_ascii_digit);
        if bytes.get(length) == Some(&b'.') {
            length = run(length + 1, u8::is_ascii_digit);
        }
        if matches!(bytes.get(length), Some(b'e' | b'E')) {
            let sign = usize::from(matches!(bytes.get(length + 1), Some(b'+' | b'-')));
            length = run(length + 1 + sign, u8::is_ascii_digit);
        }
        (text[start..start + length].parse().ok(), length)
    };
    match value.filter(|_| !text[start + length..].starts_with(is_in_word)) {
        Some(value) => Ok((Kind::Number(value), start + length)),
        None => fault(start, start + length, "this is not a number"),
    }
}

/// The text from `from` to the closing quote, or in a template to `${`, and where it stops.
pub(super) fn quoted(text: &str, from: usize, quote: char) -> Parsed<(String, usize)> {
    // Escapes spell UTF-16, so a pair of them may make one letter.
    let mut units = Vec::new();
    let mut rest = &text[from..];
    while let Some(letter) = rest.chars().next() {
        let here = text.len() - rest.len();
        if letter == quote || (quote == '`' && rest.starts_with("${")) {
            return Ok((String::from_utf16_lossy(&units), here));
        }
        rest = &rest[letter.len_utf8()..];
        let code = match letter {
            '\n' if quote != '`' => break,
            '\\' => match escape(&mut rest) {
                Ok(Some(code)) => code,
                Ok(None) => continue,
                Err(()) => return fault(here, here + 1, "this escape cannot be read"),
            },
            _ => u32::from(letter),
        };
        match char::from_u32(code) {
            Some(letter) => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
            None => units.push(code as u16),
        }
    }
    fault(from - 1, from, "this text has no closing quote")
}

/// What follows a backslash. A line end gives nothing.
fn escape(rest: &mut &str) -> Result<Option<u32>, ()> {
    let letter = rest.chars().next().ok_or(())?;
    *rest = &rest[letter.len_utf8()..];
    let (digits, after) = match letter {
        'u' if rest.starts_with('{') => rest[1..].split_once('}'),
        'u' => rest.split_at_checked(4),
        'x' => rest.split_at_checked(2),
        '\r' | '\n' => {
            *rest = rest.strip_prefix('\n').filter(|_| letter == '\r').unwrap_or(rest);
            return Ok(None);
        }
        _ => {
            let known =
                "ntrbfv0".chars().zip("\n\t\r\x08\x0c\x0b\0".chars()).find(|it| it.0 == letter);
            return Ok(Some(known.map_or(letter, |it| it.1).into()));
        }
    }
    .ok_or(())?;
    *rest = after;
    u32::from_str_radix(digits, 16).ok().filter(|code| *code <= 0x10_ffff).map(Some).ok_or(())
}

/// Where the regular expression that opens at `start` ends, after its flags.
pub(super) fn pattern_end(text: &str, start: usize) -> Parsed<usize> {
    let mut letters = text[start..].char_indices().skip(1);
    let mut in_class = false;
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\n' => break,
            '\\' => drop(letters.next()),
            '[' | ']' => in_class = letter == '[',
            '/' if !in_class => {
                return Ok(text.len() - text[start + at + 1..].trim_start_matches(is_in_word).len());
            }
            _ => {}
        }
    }
    fault(start, start + 1, "a value should come before this `/`")
}
