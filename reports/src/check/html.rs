//! The findings and expectations as the page shows them, in HTML that needs no script.

use std::collections::BTreeMap;

use storydeck_engine::Span;
use storydeck_formats::internal::marked_line;
use storydeck_sim::{Expectation, Level, Standing, Target};

use super::words::standing;
use super::{CheckReport, Judged, names};
use crate::command_line;
use crate::figures::{count, whole};
use crate::page::markup::{code, escaped, prose, sentence};

/// How many findings stand open, how many are in sight, and how many of one name the page holds.
const OPEN: usize = 3;
const IN_SIGHT: usize = 8;
const OF_A_NAME: usize = 50;
/// The most items of a list, and lines of a route.
const ITEMS: usize = 20;

impl CheckReport<'_> {
    /// A page that is `served`, under this number, links to the playtest page.
    pub(crate) fn html(&self, served: Option<u64>) -> String {
        let checked = self.checked;
        let mut html = format!(
            "<p class=\"lead\">{} {}</p>\n<p class=\"note\">This comes from {}, which has its own \
             proofs and searches, and played {} of its own.</p>\n",
            self.closing(),
            self.reach(),
            code("storydeck check"),
            count(checked.runs, "random run"),
        );
        html += &self.findings_html(served);
        if !checked.expectations.is_empty() {
            html += "<h3>Expectations</h3>\n";
            html += &self.expectations_html();
        }
        html
    }

    /// The first of each name come before the rest, so that one common fault hides no other.
    fn findings_html(&self, served: Option<u64>) -> String {
        let mut seen = BTreeMap::new();
        let mut all: Vec<_> = (self.findings.iter())
            .map(|it| {
                let kind = (it.status.excuse().is_some(), &it.name);
                (*seen.entry(kind).and_modify(|nth| *nth += 1).or_insert(0), it)
            })
            .filter(|&(nth, _)| nth < OF_A_NAME)
            .collect();
        all.sort_by_key(|&(nth, it)| (it.status.excuse().is_some(), nth >= OPEN, it.finding.level));
        let mut each = all.iter().enumerate().map(|(at, (_, it))| {
            let is_grave = it.finding.level == Level::Error && it.status.excuse().is_none();
            self.finding_html(it, is_grave && at < OPEN, served)
        });
        let mut html: String = each.by_ref().take(IN_SIGHT).collect();
        html += &fold(&count(each.len() as u64, "more finding"), each.collect());
        if let more @ 1.. = self.findings.len() - all.len() {
            let command = code(&command_line(
                "check",
                &self.call.deck,
                self.call.replay_flags.iter().map(String::as_str).chain(["--verbose"]),
            ));
            let more = whole(more as u64);
            html += &format!("<p class=\"note\">{command} lists {more} more of these.</p>\n");
        }
        html
    }

    fn finding_html(&self, judged: &Judged<'_>, is_open: bool, served: Option<u64>) -> String {
        let finding = judged.finding;
        let (tone, level) = match finding.level {
            _ if judged.status.excuse().is_some() => ("", "allowed"),
            Level::Error => ("bad", "error"),
            Level::Warning => ("warn", "warning"),
            level => ("", level.name()),
        };
        let mut fields = String::new();
        let mut add = |label: &str, lines: Vec<String>| {
            if lines.iter().any(|line| !line.is_empty()) {
                fields += &format!("<dt>{label}</dt><dd>{}</dd>", lines.join("</dd><dd>"));
            }
        };
        add("Allowed because", finding.allowed.iter().map(|it| prose(it)).collect());
        add("Next step", vec![sentence(&finding.next_step)]);
        add("Evidence", first_few(&finding.evidence, |it| sentence(it)));
        add(&sentence(self.fate(judged)), first_few(&finding.consequences, |it| self.link(*it)));
        add("How often", judged.rate().into_iter().collect());
        let route = finding.route.iter().flat_map(|route| self.route_lines(route, ITEMS));
        add("Route", route.map(|it| sentence(&it.replace("`--v", "`check --v"))).collect());
        let place = self.checked.findings.element_offset(finding);
        let shown = served.zip(place).filter(|_| finding.route.is_some() || finding.run.is_some());
        let link = |(report, place)| {
            format!(
                "<a class=\"play\" href=\"/play?report={report}&amp;finding={place}\" \
                 target=\"_blank\">Open it in the playtest page</a>"
            )
        };
        add("Play it", shown.map(link).into_iter().collect());
        add("Replay it", finding.run.iter().map(|&run| code(&self.replay(run))).collect());
        let allowance = judged.allowance().filter(|_| finding.allowed.is_none());
        add("If it is meant", allowance.iter().map(|it| code(it)).collect());
        add("In the manual", names::page(&judged.name).iter().map(|it| escaped(it)).collect());
        format!(
            "<details class=\"finding panel\"{}><summary><span class=\"badge {tone}\">{level}</span> \
             {}{}</summary><div>{}<dl>{fields}</dl></div></details>\n",
            if is_open { " open" } else { "" },
            sentence(&finding.message),
            self.place_html(finding.span),
            finding.span.and_then(|span| self.source_html(span)).unwrap_or_default(),
        )
    }

    fn source_html(&self, span: Span) -> Option<String> {
        let (line, mark) = marked_line(self.sources, span).filter(|it| !it.0.is_empty())?;
        let number = self.sources.locate(span)?.line;
        let parts = [line[..mark.start].trim_start(), &line[mark.clone()], &line[mark.end..]];
        let [before, marked, after] = parts.map(escaped);
        Some(format!(
            "<pre><span class=\"muted\">{number} </span>{before}<mark>{marked}</mark>{after}</pre>"
        ))
    }

    fn place_html(&self, span: Option<Span>) -> String {
        let place = span.and_then(|span| self.sources.locate(span));
        let html = |place: String| format!(" <span class=\"place\">{}</span>", escaped(&place));
        place.map(|place| html(place.to_string())).unwrap_or_default()
    }

    /// The page's script makes a card's name open that card.
    fn link(&self, target: Target) -> String {
        let deck = self.deck();
        let card = match target {
            Target::Card(card) => Some(card),
            Target::Choice(choice) => deck.choice(choice).ok().and_then(|it| Some(it.card()?.id())),
            _ => None,
        };
        let card = card.filter(|&card| Target::Card(card).kind_in(deck) == "card");
        let card = card.map(|card| format!(" data-card=\"{}\"", card.index())).unwrap_or_default();
        if let Target::Beat(_) = target {
            return sentence(&target.called(deck)).trim_end_matches('.').to_owned()
                + &self.place_html(Some(target.span(deck)));
        }
        let (kind, name) = (sentence(target.kind()), escaped(&target.name(deck)));
        format!("{kind} <code{card}>{name}</code>{}", self.place_html(Some(target.span(deck))))
    }

    /// Those that hold are folded away, since they ask for nothing.
    fn expectations_html(&self) -> String {
        let item = |it: &&Expectation| {
            let tone = match it.standing {
                Standing::Passed => "good",
                Standing::Failed => "bad",
                _ => "warn",
            };
            format!(
                "<li><span class=\"badge {tone}\">{}</span> <span>{}{} <span class=\"note\">{}</span></span></li>\n",
                standing(it.standing),
                sentence(&it.name),
                self.place_html(Some(it.span)),
                sentence(&it.evidence),
            )
        };
        let list = |all: &[&Expectation]| match all.iter().map(item).collect::<String>() {
            items if items.is_empty() => items,
            items => format!("<ul class=\"standings panel\">{items}</ul>\n"),
        };
        let (passed, others): (Vec<_>, Vec<_>) =
            self.checked.expectations.iter().partition(|it| it.standing == Standing::Passed);
        list(&others) + &fold(&format!("{} passed", whole(passed.len() as u64)), list(&passed))
    }
}

fn first_few<T>(all: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
    let more =
        (all.len() > ITEMS).then(|| format!("… and {} more", whole((all.len() - ITEMS) as u64)));
    all.iter().take(ITEMS).map(line).chain(more).collect()
}

fn fold(label: &str, html: String) -> String {
    if html.is_empty() {
        return html;
    }
    format!("<details class=\"fold\"><summary>{label}</summary>\n{html}</details>\n")
}
