//! Shows numbers as words: the built-in displays, and a project's own tables.

use storydeck_engine::internal::model::{Arith, Compare, Expr, Loose, Part, Text};

use super::faults::brief;
use super::outline::Block;
use super::passage::Stretch;
use super::properties::{digits, finite};
use super::reader::{Reader, Scope};
use super::{markup, tree};

const BUILT_IN: [&str; 4] = ["cardinal", "number", "ordinal", "fudge"];
const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
const ORDINALS: &str =
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
const FUDGE: &str = "terrible poor mediocre fair good great superb";
/// No built-in display copies its value more often.
const BUILT_IN_COPIES: usize = 40;

/// A `.qdisplay.dry` file. The first row that fits a value is shown.
pub(super) struct Table {
    rows: Vec<Row>,
    /// What a copy of its words costs, in terms.
    size: usize,
}

struct Row {
    least: Option<f64>,
    most: Option<f64>,
    /// Without any, the value itself is shown.
    words: Option<Text>,
}

pub(super) fn read_tables(blocks: &[Block], reader: &mut Reader<'_>) {
    let tables = blocks.iter().map(|block| (block.id.text.clone(), table(block, reader))).collect();
    reader.displays = Some(tables);
}

fn table(block: &Block, reader: &mut Reader<'_>) -> Table {
    let text = block.text.all();
    let breaks = text.text().match_indices('\n').map(|(at, _)| at);
    let row_ends = breaks.filter(|&at| !text.text()[at + 1..].starts_with([' ', '\t']));
    let mut rows = Vec::new();
    let mut start = 0;
    for end in row_ends.chain([text.text().len()]) {
        let line = text.part(start..end).trim();
        start = end;
        if line.is_empty() {
            continue;
        }
        let halves = line.strip_prefix("(").and_then(|rest| rest.split_once(')'));
        match halves.and_then(|(bounds, words)| Some((range(bounds.text())?, words))) {
            Some(((least, most), words)) => {
                let scope = Scope::of("").unresolved();
                let words = (!words.is_empty()).then(|| markup::text(words, scope, reader));
                rows.push(Row { least, most, words });
            }
            None => {
                let message = "this line does not begin with a range";
                let hint = "write `(1..5) some`, `(..0) none` or `(6..) plenty`";
                reader.faults.error("syntax", line.span(), message, hint);
            }
        }
    }
    let size = rows.iter().flat_map(|row| &row.words).map(tree::text_size).sum();
    Table { rows, size }
}

/// The two ends of `1..5`, `1-5`, `1 to 5`, `1,5` or `1+`, either of which may be left out.
fn range(text: &str) -> Option<(Option<f64>, Option<f64>)> {
    let ends = |least: Option<f64>, rest: &str| {
        let mut separators = [",", "-", "to", "..", "+"].into_iter();
        let rest = separators.find_map(|it| rest.trim_start().strip_prefix(it))?.trim_start();
        match bound(rest) {
            Some((most, "")) => Some((least, Some(most))),
            _ => rest.is_empty().then_some((least, None)),
        }
    };
    // In `(-5)` the hyphen is the separator.
    let both = bound(text).and_then(|(least, rest)| ends(Some(least), rest));
    Some(match both.or_else(|| ends(None, text))? {
        (Some(one), Some(other)) if one > other => (Some(other), Some(one)),
        in_order => in_order,
    })
}

/// The number that `text` begins with, and what follows it.
fn bound(text: &str) -> Option<(f64, &str)> {
    let mut end = usize::from(text.starts_with('-'));
    end += digits(&text[end..]);
    if let Some(fraction @ 1..) = text[end..].strip_prefix('.').map(digits) {
        end += 1 + fraction;
    }
    Some((finite(&text[..end])?, &text[end..]))
}

/// `value`, as the display called `name` shows it.
pub(super) fn show(value: Expr, name: Stretch<'_>, reader: &mut Reader<'_>) -> Part {
    let table = reader.displays.as_ref().and_then(|tables| tables.get(name.text()));
    let (copies, size) = match table {
        _ if BUILT_IN.contains(&name.text()) => (BUILT_IN_COPIES, 0),
        Some(table) => (3 * table.rows.len(), table.size),
        None => {
            report_unknown(name, reader);
            return Part::Value(value);
        }
    };
    if !reader.afford(0, size + copies * (2 + tree::size(&value)), name.span()) {
        return Part::Value(value);
    }
    let shown = Shown(value);
    let table = reader.displays.as_ref().and_then(|tables| tables.get(name.text()));
    let cases = match name.text() {
        "cardinal" | "number" => shown.counted(0, CARDINALS),
        "ordinal" => shown.ordinal(),
        "fudge" => shown.fudge(),
        _ => table.iter().flat_map(|table| &table.rows).map(|row| shown.row(row)).collect(),
    };
    Part::Cases(cases, Text(vec![Part::Value(shown.0)]))
}

fn report_unknown(name: Stretch<'_>, reader: &mut Reader<'_>) {
    let Some(tables) = &reader.displays else {
        let message = "a display table can use only the built-in displays";
        let hint = "use `cardinal`, `ordinal` or `fudge`, or write the words out";
        return reader.faults.error("unsupported", name.span(), message, hint);
    };
    let otherwise = "use `cardinal`, `ordinal` or `fudge`, or add a `.qdisplay.dry` of that name";
    let known = BUILT_IN.into_iter().chain(tables.keys().map(|id| &**id));
    let hint = reader.faults.guess(name.text(), known, otherwise);
    let message = format!("there is no display `{}`", brief(name.text()));
    reader.faults.error("unknown-name", name.span(), message, hint);
}

/// The value that is shown.
struct Shown(Expr);

impl Shown {
    fn with(&self, op: Loose, number: f64) -> Expr {
        tree::loose(op, self.0.clone(), Expr::number(number, self.0.span))
    }

    fn remainder(&self, divisor: f64) -> Self {
        Self(self.with(Loose::Arith(Arith::Remainder), divisor))
    }

    /// Whether it is a whole number on this side of `number`. Text and flags never are.
    fn is_whole(&self, side: Compare, number: f64) -> Expr {
        let rounded = tree::arith(Arith::Subtract, self.0.clone(), self.remainder(1.0).0);
        let is_whole = tree::loose(Loose::Same, rounded, self.0.clone());
        self.all([is_whole, self.with(Loose::Compare(side), number)])
    }

    fn all(&self, tests: impl IntoIterator<Item = Expr>) -> Expr {
        tree::all(tests).unwrap_or_else(|| Expr::number(1.0, self.0.span))
    }

    /// One case for each of `words`, counting up from `first`.
    fn counted(&self, first: i32, words: &str) -> Vec<(Expr, Text)> {
        let case = |(word, number): (&str, i32)| {
            (self.with(Loose::Same, number.into()), Text::plain(word))
        };
        words.split(' ').zip(first..).map(case).collect()
    }

    fn ordinal(&self) -> Vec<(Expr, Text)> {
        let (last_two, at_least, below) = (self.remainder(100.0), Compare::AtLeast, Compare::Below);
        let is_teen = self.all([
            last_two.with(Loose::Compare(at_least), 10.0),
            last_two.with(Loose::Compare(below), 20.0),
        ]);
        let mut endings = vec![(is_teen, Text::plain("th"))];
        endings.extend(self.remainder(10.0).counted(1, "st nd rd"));
        let figures = vec![Part::Value(self.0.clone()), Part::Cases(endings, Text::plain("th"))];
        let mut cases = self.counted(0, ORDINALS);
        cases.push((self.is_whole(at_least, 0.0), Text(figures)));
        cases
    }

    fn fudge(&self) -> Vec<(Expr, Text)> {
        let mut cases = self.counted(-3, FUDGE);
        for (side, end, word) in
            [(Compare::Above, 3.0, "superb+"), (Compare::Below, -3.0, "terrible")]
        {
            let beyond = Part::Value(self.with(Loose::Arith(Arith::Subtract), end));
            cases.push((self.is_whole(side, end), Text(vec![Part::Words(word.into()), beyond])));
        }
        cases
    }

    fn row(&self, row: &Row) -> (Expr, Text) {
        let least = row.least.map(|it| self.with(Loose::Compare(Compare::AtLeast), it));
        let most = row.most.map(|it| self.with(Loose::Compare(Compare::AtMost), it));
        let words = row.words.clone().unwrap_or_else(|| Text(vec![Part::Value(self.0.clone())]));
        (self.all(least.into_iter().chain(most)), words)
    }
}
