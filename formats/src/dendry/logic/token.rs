//! The words and symbols of Dendry's logic.

use storydeck_engine::internal::model::{Arith, Compare};

use crate::dendry::faults::Faults;
use crate::dendry::ids::is_id_letter;
use crate::dendry::passage::Stretch;
use crate::dendry::properties::{digits, finite};

/// Dendry refuses this many in one piece of logic, which also keeps every tree shallow.
const TOO_MANY: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Name,
    Number(f64),
    Visits,
    Text,
    Flag(bool),
    And,
    Or,
    Not,
    If,
    Then,
    Else,
    /// A single `=`, which assigns or tests.
    Equals,
    Relation(Compare),
    Arith(Arith),
    Modify(Arith),
    Open,
    Close,
    Comma,
    Semicolon,
    End,
}

/// Longer symbols stand before those that they begin with.
const SYMBOLS: [(&str, Token); 20] = [
    ("==", Token::Relation(Compare::Equal)),
    ("!=", Token::Relation(Compare::Unequal)),
    ("<=", Token::Relation(Compare::AtMost)),
    (">=", Token::Relation(Compare::AtLeast)),
    ("+=", Token::Modify(Arith::Add)),
    ("-=", Token::Modify(Arith::Subtract)),
    ("*=", Token::Modify(Arith::Multiply)),
    ("/=", Token::Modify(Arith::Divide)),
    ("=", Token::Equals),
    ("<", Token::Relation(Compare::Below)),
    (">", Token::Relation(Compare::Above)),
    ("+", Token::Arith(Arith::Add)),
    ("-", Token::Arith(Arith::Subtract)),
    ("*", Token::Arith(Arith::Multiply)),
    ("/", Token::Arith(Arith::Divide)),
    ("%", Token::Arith(Arith::Remainder)),
    ("(", Token::Open),
    (")", Token::Close),
    (",", Token::Comma),
    (";", Token::Semicolon),
];

/// The tokens of `logic` with their text, ending in [`Token::End`].
pub(super) fn tokens<'a>(
    logic: Stretch<'a>,
    faults: &mut Faults,
) -> Option<Vec<(Token, Stretch<'a>)>> {
    let mut tokens = Vec::new();
    let mut rest = logic;
    let mut count = 0;
    while !rest.is_empty() {
        count += 1;
        if count >= TOO_MANY {
            let message = "this logic is longer than Dendry allows";
            let hint = "keep it under 500 words, symbols and spaces, by spreading it over scenes";
            faults.error("limit", logic.span(), message, hint);
            return None;
        }
        let spaces = rest.text().len() - rest.text().trim_start().len();
        if spaces > 0 {
            rest = rest.onwards(spaces);
            continue;
        }
        let Some((token, length)) = first(rest.text()) else {
            report(rest, faults);
            return None;
        };
        tokens.push((token, rest.before(length)));
        rest = rest.onwards(length);
    }
    tokens.push((Token::End, rest));
    Some(tokens)
}

fn first(text: &str) -> Option<(Token, usize)> {
    let run = |text: &str, fits: fn(char) -> bool| text.find(|it| !fits(it)).unwrap_or(text.len());
    if let length @ 1.. = number_length(text) {
        return Some((Token::Number(finite(&text[..length])?), length));
    }
    match text.chars().next()? {
        'a'..='z' | 'A'..='Z' => {
            let length = run(text, is_id_letter);
            Some((word(&text[..length]), length))
        }
        '@' => Some((Token::Visits, 1 + run(&text[1..], |it| is_id_letter(it) || it == '.'))),
        quote @ ('"' | '\'') => Some((Token::Text, text[1..].find(quote)? + 2)),
        _ => {
            let (symbol, token) = SYMBOLS.iter().find(|(symbol, _)| text.starts_with(symbol))?;
            Some((*token, symbol.len()))
        }
    }
}

fn number_length(text: &str) -> usize {
    let sign = usize::from(text.starts_with('-'));
    let whole = digits(&text[sign..]);
    match text[sign + whole..].strip_prefix('.').map(digits) {
        None | Some(0) if whole == 0 => 0,
        None => sign + whole,
        Some(fraction) => sign + whole + 1 + fraction,
    }
}

fn word(word: &str) -> Token {
    match word {
        "and" | "AND" => Token::And,
        "or" | "OR" => Token::Or,
        "not" | "NOT" => Token::Not,
        "true" | "TRUE" => Token::Flag(true),
        "false" | "FALSE" => Token::Flag(false),
        "if" => Token::If,
        "then" => Token::Then,
        "else" => Token::Else,
        _ => Token::Name,
    }
}

/// Explains why `rest` begins with no token.
fn report(rest: Stretch<'_>, faults: &mut Faults) {
    let Some(letter) = rest.text().chars().next() else { return };
    if let length @ 1.. = number_length(rest.text()) {
        let span = rest.before(length).span();
        return faults.error("limit", span, "this number is too large", "use a smaller one");
    }
    let span = rest.before(letter.len_utf8()).span();
    let hint = match letter {
        '"' | '\'' => {
            let hint = format!("end the text with another `{letter}`");
            return faults.error("syntax", span, "this quote is never closed", hint);
        }
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`, or `!=` for \"is not\"",
        '“' | '”' | '‘' | '’' => "use straight quotes: \" or '",
        '{' => "a condition or a value is either all logic or one `{! !}` block",
        '#' => "a comment needs a line of its own, with `#` at the very start",
        _ => "a name begins with a letter, and holds only letters (A to Z), digits, `_` and `-`",
    };
    faults.error("syntax", span, format!("`{letter}` has no meaning in logic"), hint);
}
