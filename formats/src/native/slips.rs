//! Spells a condition or an effect that was written in a writer's own way, for a hint.
//!
//! A spelling is only offered if it parses, and is never taken in place of what was written.

use storydeck_engine::Span;
use storydeck_engine::internal::{parse_effects, parse_expr};

/// Past this many bytes, a hint that spelt it all out would be no help.
const LONGEST: usize = 120;
pub(super) const LEAVE_EMPTY: &str = "to say nothing, leave it empty";

pub(crate) fn is_expr(text: &str) -> bool {
    parse_expr(text, &|_| Span::default()).is_ok()
}

pub(crate) fn is_effects(text: &str) -> bool {
    parse_effects(text, &|_| Span::default()).is_ok()
}

/// How to write `text`, which does not parse, as the value of `key`.
pub(super) fn for_expr(text: &str, key: &str) -> Option<String> {
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
    if let Some(hint) = for_placeholder(text) {
        return Some(hint);
    }
    match (share(text), key) {
        (Some(share), "when") => return Some(format!("for odds, write `chance({share})`")),
        (Some(_), "weight") => {
            let bare = text.trim_end_matches('%');
            return Some(format!("write `{bare}`: a weight counts against the others, not 100"));
        }
        _ => {}
    }
    let spelt = condition(&Vec::from_iter(text.split_whitespace()));
    let is_new = !spelt.split(' ').eq(text.split_whitespace());
    if is_new && is_expr(&spelt) {
        return Some(format!("write `{spelt}`"));
    }
    for_commas(text, is_expr)
}

/// How to write `text`, which does not parse, as effects.
pub(super) fn for_effects(text: &str) -> Option<String> {
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
    if let Some(hint) = for_placeholder(text).or_else(|| for_commas(text, is_effects)) {
        return Some(hint);
    }
    match text.split_whitespace().next()? {
        "end" => return Some("to end the run, write `end: ENDING` as a key beside `do`".into()),
        "next" | "goto" | "go" => {
            return Some("to go on to a card, write `next: CARD` as a key beside `do`".into());
        }
        _ => {}
    }
    let is_break = |c| matches!(c, ';' | '\n') || c == ',' && !text.contains('(');
    let parts = text.split(is_break).flat_map(|part| part.split(" and ")).map(str::trim);
    let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    let spell = |part: &&str| if is_effects(part) { Some((*part).into()) } else { effect(part) };
    let spelt: Vec<String> = parts.iter().map(spell).collect::<Option<_>>()?;
    (spelt != parts && is_effects(&spelt.join("; ")))
        .then(|| format!("write `{}`", spelt.join("; ")))
}

/// What people put in a cell for which they have nothing.
pub(super) fn for_placeholder(text: &str) -> Option<String> {
    let words = ["-", "–", "—", "n/a", "none", "nothing", "always"];
    words.iter().any(|word| word.eq_ignore_ascii_case(text)).then(|| LEAVE_EMPTY.into())
}

fn for_commas(text: &str, parses: fn(&str) -> bool) -> Option<String> {
    let is_inside = |it: &[u8]| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit();
    (text.as_bytes().windows(3).any(is_inside) && parses(&text.replace(',', "")))
        .then(|| "write a fraction as `0.5`, and thousands as `1000`".into())
}

/// What `30%` is as a fraction.
fn share(word: &str) -> Option<f64> {
    // Dividing would turn 33.3 into 0.33299999999999996.
    format!("{}e-2", word.strip_suffix('%')?.trim_end()).parse().ok()
}

fn condition(mut words: &[&str]) -> String {
    let is_comparison = |word: &str| matches!(word, "<" | "<=" | ">" | ">=" | "==" | "!=");
    let mut spelt: Vec<String> = Vec::new();
    while let [word, ..] = words {
        let (said, count) = match *words {
            ["if" | "If" | "when" | "only", _, ..] if spelt.is_empty() => (String::new(), 1),
            ["has", _, ..]
            | ["is", "at" | "between" | "above" | "over" | "below" | "under", ..]
            | ["is", _, "than", ..] => (String::new(), 1),
            ["at", "least", ..] => (">=".into(), 2),
            ["at", "most", ..] => ("<=".into(), 2),
            ["more" | "greater" | "higher", "than", ..] => (">".into(), 2),
            ["less" | "fewer" | "lower", "than", ..] => ("<".into(), 2),
            ["above" | "over", _, ..] => (">".into(), 1),
            ["below" | "under", _, ..] => ("<".into(), 1),
            ["is", "not", ..] => ("!=".into(), 2),
            ["isn't" | "=/=", ..] => ("!=".into(), 1),
            ["is" | "equals", ..] => ("==".into(), 1),
            ["no", _, ..] => ("not".into(), 1),
            ["played" | "after", card, ..] if !card.starts_with('(') => {
                (format!("played({card})"), 2)
            }
            ["between", low, "and", high, ..] if let Some(subject) = spelt.last() => {
                (format!(">= {low} and {subject} <= {high}"), 4)
            }
            ["and" | "or", next, ..]
                if is_comparison(next)
                    && let Some(test) = spelt.windows(2).rfind(|it| is_comparison(&it[1])) =>
            {
                (format!("{word} {}", test[0]), 1)
            }
            _ => (without_percent(word), 1),
        };
        spelt.extend(Some(said).filter(|said| !said.is_empty()));
        words = &words[count..];
    }
    spelt.join(" ")
}

/// `chance(30%)` as `chance(0.3)`.
fn without_percent(word: &str) -> String {
    let start = word.rfind('(').map_or(0, |at| at + 1);
    let number = word[start..].trim_end_matches(')');
    share(number).map_or(word.into(), |share| word.replacen(number, &share.to_string(), 1))
}

fn effect(text: &str) -> Option<String> {
    let sign = |word: &str| match &*word.to_lowercase() {
        "+" | "add" | "gain" | "get" | "increase" | "raise" => Some('+'),
        "-" | "lose" | "subtract" | "remove" | "spend" | "pay" | "decrease" | "lower" => Some('-'),
        _ => None,
    };
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let spaced = text.replace('+', " + ").replace('-', " - ");
    let (quality, verb, amount) = match Vec::from_iter(spaced.split_whitespace())[..] {
        ["set" | "Set", quality, "to" | "=", value] => return Some(format!("{quality} = {value}")),
        ["set" | "Set", quality] => return Some(format!("{quality} = true")),
        ["not" | "unset", quality] => return Some(format!("{quality} = false")),
        [quality, verb @ "+", "+"] | [quality, verb @ "-", "-"] => (quality, verb, "1"),
        [quality, verb @ ("+" | "-"), amount] | [quality, verb @ ("+" | "-"), "=", amount] => {
            (quality, verb, amount)
        }
        [verb, amount, quality] | [verb, amount, "to" | "from", quality] if is_number(amount) => {
            (quality, verb, amount)
        }
        [verb, quality, "by", amount] => (quality, verb, amount),
        [verb, quality] => (quality, verb, "1"),
        _ => return None,
    };
    let amount = share(amount).map_or(amount.into(), |share| format!("{quality} * {share}"));
    Some(format!("{quality} {}= {amount}", sign(verb)?))
}
