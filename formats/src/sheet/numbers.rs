//! Reads numbers as spreadsheets show them in one country or another.

use super::grid::Kind;
use super::table::Table;

/// What a table's other numbers say of `1,250` and `1.250`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Decimals {
    #[default]
    Point,
    Comma,
    Both,
}

impl Decimals {
    pub(super) fn of(table: &Table) -> Self {
        let cells = || table.rows.iter().flat_map(|row| &row.cells);
        let has = |mark: char| {
            cells().filter(|cell| cell.kind == Kind::Text).any(|cell| {
                let digits = cell.text.trim_start_matches('-').trim_end_matches('%');
                let parts = digits.split_once(mark).filter(|(a, b)| is_digits(a) && is_digits(b));
                parts.is_some_and(|(whole, rest)| !could_be_groups(whole, rest))
            })
        };
        match (has(','), has('.')) {
            (true, true) => Self::Both,
            (true, false) => Self::Comma,
            (false, false) if table.grid.separator == Some(b';') => Self::Comma,
            (false, _) => Self::Point,
        }
    }

    /// `text` as a deck writes it, if it is a number with any `%` after it. If it could be either
    /// of two, the error is the hint.
    pub(super) fn plain(self, text: &str) -> Option<Result<String, String>> {
        let (text, percent) = text.strip_suffix('%').map_or((text, ""), |it| (it.trim_end(), "%"));
        let (sign, digits) = text.strip_prefix(['-', '−', '–']).map_or(("", text), |it| ("-", it));
        let is_mark = |c: char| ".,'’ \u{a0}\u{202f}".contains(c);
        let groups: Vec<_> = digits.split(is_mark).collect();
        let marks: Vec<_> = digits.chars().filter(|&c| is_mark(c)).collect();
        if !groups.iter().all(|group| is_digits(group)) {
            return None;
        }
        let is_decimal = match marks[..] {
            [] => false,
            [mark @ ('.' | ',')] if could_be_groups(groups[0], groups[1]) => {
                if self != if mark == '.' { Self::Point } else { Self::Comma } {
                    let (whole, rest) = (groups[0], groups[1]);
                    let fraction = format!("{whole}{mark}{rest}0");
                    return Some(Err(format!(
                        "write `{whole}{rest}`, or `{fraction}` for the fraction"
                    )));
                }
                true
            }
            [ref before @ .., last] => matches!(last, '.' | ',') && !before.contains(&last),
        };
        let (whole, fraction) = groups.split_at(groups.len() - usize::from(is_decimal));
        let is_grouped = whole[1..].iter().all(|group| could_be_groups(whole[0], group));
        let fraction = fraction.first().map(|it| format!(".{it}")).unwrap_or_default();
        is_grouped.then(|| Ok(format!("{sign}{}{fraction}{percent}", whole.concat())))
    }

    /// An expression with a point for each comma that can only be a decimal one.
    pub(super) fn pointed(self, text: &str) -> String {
        let mut pointed = String::with_capacity(text.len());
        // For each bracket that is open, whether it holds a list.
        let (mut open, mut quote) = (Vec::new(), None);
        for (at, c) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            match (quote, c) {
                (Some(close), _) => quote = quote.filter(|_| c != close),
                (_, '"' | '`' | '\'') => quote = Some(c),
                (_, '“') => quote = Some('”'),
                (_, '[') => open.push(true),
                (_, '(') => {
                    let mut words =
                        before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_');
                    let word = words.next().unwrap_or_default();
                    let alone = ["", "and", "or", "not", "chance", "abs", "floor", "round"];
                    open.push(!alone.iter().any(|it| it.eq_ignore_ascii_case(word)));
                }
                (_, ')' | ']') => drop(open.pop()),
                (_, ',') if open.last() != Some(&true) => {
                    let whole =
                        &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
                    let rest = &after[..after.bytes().take_while(u8::is_ascii_digit).count()];
                    let is_sure = self == Self::Comma || !could_be_groups(whole, rest);
                    if is_digits(whole) && is_digits(rest) && is_sure {
                        pointed.push('.');
                        continue;
                    }
                }
                _ => {}
            }
            pointed.push(c);
        }
        pointed
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

/// Whether the mark between these two could stand for thousands.
fn could_be_groups(whole: &str, rest: &str) -> bool {
    whole.len() <= 3 && !whole.starts_with('0') && rest.len() == 3
}

/// What a spreadsheet writes into CSV for `1/2` or `1-2`. The first two would pass for arithmetic.
pub(super) fn is_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let is_month = |word: &str| MONTHS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let is_day = |word: &str| is_digits(word) && word.len() <= 2;
    let is_year = |word: &str| is_digits(word) && word.len() == 4;
    ['/', '-', '.'].into_iter().any(|mark| match Vec::from_iter(text.splitn(4, mark))[..] {
        [a, b, c] => {
            let is_short = is_day(c) && a.len() == 2 && b.len() == 2 && c.len() == 2;
            is_day(b) && (is_day(a) && (is_year(c) || is_short) || is_year(a) && is_day(c))
        }
        [day, month] => {
            mark == '-' && is_day(day) && is_month(month) && month.starts_with(char::is_uppercase)
        }
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::Decimals::{Both, Comma, Point};

    #[test]
    fn a_number_is_read_only_where_it_can_mean_one_thing() {
        for (written, meant) in [
            ("0,5", "0.5"),
            ("-12,25", "-12.25"),
            ("0,125", "0.125"),
            ("1.234,5", "1234.5"),
            ("1,234.5", "1234.5"),
            ("1,000,000", "1000000"),
            ("1 000", "1000"),
            ("12,5 %", "12.5%"),
        ] {
            assert_eq!(Both.plain(written), Some(Ok(meant.into())));
        }
        assert_eq!(Comma.plain("1,250"), Some(Ok("1.250".into())));
        assert_eq!(Point.plain("1.250"), Some(Ok("1.250".into())));
        assert!(Point.plain("1,250").is_some_and(|it| it.is_err()));
        assert!(Comma.plain("1.250").is_some_and(|it| it.is_err()));
        assert_eq!(Point.plain("1,2,3"), None);
    }

    #[test]
    fn commas_between_arguments_and_in_quotes_are_kept() {
        let written = "a += 0,5 * random(1,6); b = chance(0,25) and c in [1,2]; d = \"1,5\"";
        let meant = "a += 0.5 * random(1,6); b = chance(0.25) and c in [1,2]; d = \"1,5\"";
        assert_eq!(Comma.pointed(written), meant);
    }
}
