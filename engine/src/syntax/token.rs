//! Splits an expression into tokens.

use std::ops::Range;

use super::{Parsed, Place, syntax};
use crate::model::{Arith, Compare};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Word(&'a str),
    /// In backticks: a name, whatever it looks like.
    Ticked(&'a str),
    Quoted(&'a str),
    Arith(Arith),
    Compare(Compare),
    /// `=`, or an operator and `=`.
    Assign(Option<Arith>),
    /// One of `( ) [ ] , ;`.
    Mark(char),
    End,
}

/// The token that begins at or after byte `from`, and its bytes.
pub(super) fn token_at<'a>(
    text: &'a str,
    from: usize,
    place: Place<'_>,
) -> Parsed<(Token<'a>, Range<usize>)> {
    let rest = unspaced(&text[from..]);
    let start = text.len() - rest.len();
    let Some(first) = rest.chars().next() else {
        let end = text.trim_end().len();
        return Ok((Token::End, end..end));
    };
    if first.is_ascii_alphabetic() {
        let length = word_length(rest);
        return Ok((Token::Word(&rest[..length]), start..start + length));
    }
    let fail = |length: usize, message: String, hint: &str| {
        Err(syntax(place(start..start + length), message, hint))
    };
    let equals = rest[first.len_utf8()..].starts_with('=');
    let arith = |op: Arith| {
        if equals { (Token::Assign(Some(op)), 2) } else { (Token::Arith(op), 1) }
    };
    let (token, length) = match first {
        '(' | ')' | '[' | ']' | ',' | ';' => (Token::Mark(first), 1),
        '+' => arith(Arith::Add),
        '-' => arith(Arith::Subtract),
        '*' => arith(Arith::Multiply),
        '/' => arith(Arith::Divide),
        '%' => arith(Arith::Remainder),
        '=' if equals => (Token::Compare(Compare::Equal), 2),
        '=' if rest[1..].starts_with(['<', '>']) => {
            let (wrong, right) = (&rest[..2], &rest[1..2]);
            return fail(2, format!("`{wrong}` is back to front"), &format!("write `{right}=`"));
        }
        // `coin =+ 1` would otherwise set it to 1. Only `coin=-1` is surely meant as written.
        '=' if rest.starts_with("=+") || rest.starts_with("=- ") => {
            let (wrong, sign) = (&rest[..2], &rest[1..2]);
            let hint = format!("write `{sign}=` to change it, or put a space after `=` to set it");
            return fail(2, format!("`{wrong}` is back to front"), &hint);
        }
        '=' => (Token::Assign(None), 1),
        '!' if equals => (Token::Compare(Compare::Unequal), 2),
        '<' if equals => (Token::Compare(Compare::AtMost), 2),
        '>' if equals => (Token::Compare(Compare::AtLeast), 2),
        '<' if rest[1..].starts_with('>') => {
            return fail(2, "`<>` is not an operator".into(), "write `!=`");
        }
        '<' => (Token::Compare(Compare::Below), 1),
        '>' => (Token::Compare(Compare::Above), 1),
        // What word processors make of the above.
        '−' | '–' if equals => (Token::Assign(Some(Arith::Subtract)), first.len_utf8() + 1),
        '−' | '–' => (Token::Arith(Arith::Subtract), first.len_utf8()),
        '≤' => (Token::Compare(Compare::AtMost), first.len_utf8()),
        '≥' => (Token::Compare(Compare::AtLeast), first.len_utf8()),
        '≠' => (Token::Compare(Compare::Unequal), first.len_utf8()),
        _ if closer(first).is_some() => match quoted(rest) {
            Some((inside, length)) if first == '`' => (Token::Ticked(inside), length),
            Some((inside, length)) => (Token::Quoted(inside), length),
            None => {
                let message = "this quotation is never closed".into();
                return fail(rest.len(), message, "add the closing quotation mark");
            }
        },
        _ if first.is_ascii_digit() || first == '.' && starts_with_digit(&rest[1..]) => {
            let (digits, word) = (number_length(rest), word_length(rest));
            if word > digits {
                (Token::Word(&rest[..word]), word)
            } else {
                match rest[..digits]
                    .parse::<u32>()
                    .map(f64::from)
                    .or_else(|_| rest[..digits].parse())
                {
                    Ok(number) if number.is_finite() => (Token::Number(number), digits),
                    _ => {
                        return fail(
                            digits,
                            "this number is too large".into(),
                            "keep it below 1e308",
                        );
                    }
                }
            }
        }
        _ if is_word_char(first) => {
            let length = word_length(rest);
            (Token::Word(&rest[..length]), length)
        }
        _ => {
            let hint = match first {
                '&' => "write `and`",
                '|' => "write `or`",
                '!' => "write `not`",
                '$' => "write a quality's name on its own, as in `coin >= 3`",
                '{' | '}' => {
                    "write a quality's name on its own, as in `coin >= 3`, or in text within one pair of braces, as in `{coin}`"
                }
                '#' => "a tag stands in a test on history, as in `played(#greeting)`",
                _ => "if it is part of a name or of text, put that in quotes",
            };
            return fail(first.len_utf8(), format!("`{first}` has no meaning here"), hint);
        }
    };
    Ok((token, start..start + length))
}

/// `trim_start`, but quick for a space or none.
#[inline(always)]
pub(super) fn unspaced(text: &str) -> &str {
    let rest = text.strip_prefix(' ').unwrap_or(text);
    if rest.as_bytes().first().is_none_or(u8::is_ascii_graphic) { rest } else { rest.trim_start() }
}

pub(crate) fn is_word_char(c: char) -> bool {
    // Combining accents are how some systems spell an accented letter.
    c.is_alphanumeric() || c == '_' || ('\u{300}'..='\u{36f}').contains(&c)
}

/// The inside of the quotation that `text` begins with, and the length of the whole.
pub(super) fn quoted(text: &str) -> Option<(&str, usize)> {
    let open = text.chars().next()?;
    let close = closer(open)?;
    let inside = &text[open.len_utf8()..];
    let length = inside.find(close)?;
    Some((&inside[..length], open.len_utf8() + length + close.len_utf8()))
}

pub(super) fn closer(open: char) -> Option<char> {
    match open {
        '"' | '\'' | '`' => Some(open),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// A point joins an entity to its field, as in `mara.trust`.
fn word_length(text: &str) -> usize {
    let plain =
        text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    if text.as_bytes().get(plain).is_none_or(|next| next.is_ascii() && *next != b'.') {
        return plain;
    }
    let joins = |at: usize| text[at + 1..].starts_with(|c: char| c.is_alphabetic() || c == '_');
    let mut chars = text.char_indices();
    chars
        .find(|&(at, c)| !(is_word_char(c) || c == '.' && joins(at)))
        .map_or(text.len(), |(at, _)| at)
}

fn number_length(text: &str) -> usize {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    if text[end..].starts_with('.') {
        end = digits(end + 1);
    }
    if let Some(exponent) = text[end..].strip_prefix(['e', 'E']) {
        let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if starts_with_digit(unsigned) {
            end = digits(text.len() - unsigned.len());
        }
    }
    end
}
