//! A check as a designer reads it: findings, expectations, counts, and the verdict last.

use std::collections::BTreeMap;

use anstyle::Style;
use storydeck_engine::{Diagnostic, Span};
use storydeck_sim::{Level, Route, Standing, Target, Verdict};

use super::words::standing;
use super::{CheckReport, Judged, Status, names};
use crate::figures::{count, whole};
use crate::layout::{BAD, BAR, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Screen, width};

/// How many findings of one name are spelt out, and how many more get a line each.
const IN_FULL: usize = 3;
const IN_BRIEF: usize = 5;
/// The most items of a list, lines of a route, and lines of one sentence.
const ITEMS: usize = 5;
const ROUTE_LINES: usize = 10;
const LINES: usize = 8;
/// The column at which the text after a label begins.
const MARGIN: usize = 16;

struct Page<'a> {
    report: &'a CheckReport<'a>,
    /// What has left the screen, to make way for text that is already coloured.
    done: String,
    screen: Screen,
}

pub(super) fn text(report: &CheckReport<'_>) -> String {
    let mut page = Page { report, done: String::new(), screen: Screen::default() };
    page.findings();
    page.set_aside();
    page.expectations();
    page.counts();
    for &target in &report.call.asked {
        page.verdict(target);
    }
    let (style, mark) = if report.passes() { (GOOD, "✓") } else { (BAD, "✗") };
    page.screen.put(style, mark).gap(1).wrapped(BOLD, &report.closing(), 2, LINES);
    page.done + &page.screen.finish()
}

impl Page<'_> {
    fn most(&self, usual: usize) -> usize {
        if self.report.call.is_verbose { usize::MAX } else { usual }
    }

    /// Those of one name stand together, where the gravest of them would.
    fn findings(&mut self) {
        let mut places = BTreeMap::new();
        let mut groups: Vec<Vec<&Judged<'_>>> = Vec::new();
        let mut open: Vec<_> =
            self.report.findings.iter().filter(|it| it.status.excuse().is_none()).collect();
        open.sort_by_key(|it| (it.status != Status::Fails, it.finding.level));
        for judged in open {
            let at = *places.entry((judged.finding.level, &judged.name)).or_insert(groups.len());
            groups.resize_with(groups.len().max(at + 1), Vec::new);
            groups[at].push(judged);
        }
        for group in groups {
            let is_slight = group[0].finding.level == Level::Note && !group[0].is_denied();
            let in_full = self.most(if is_slight { 0 } else { IN_FULL }).min(group.len());
            let (full, rest) = group.split_at(in_full);
            full.iter().for_each(|it| self.in_full(it));
            rest.iter().take(IN_BRIEF).for_each(|it| self.in_brief(it));
            if rest.len() > IN_BRIEF {
                let (more, name) = (whole((rest.len() - IN_BRIEF) as u64), &group[0].name);
                let text = format!("… and {more} more of `{name}`; `--verbose` shows them all");
                self.screen.wrapped(DIM, &text, 2, LINES);
            }
            if !rest.is_empty() {
                self.screen.end();
            }
        }
    }

    fn headline(&mut self, judged: &Judged<'_>, style: Style, message: &str) {
        let level = judged.finding.level;
        let colour = match level {
            Level::Error => BAD,
            Level::Warning => DOUBTFUL,
            _ => BAR,
        };
        // One line, however long, so that a search of a log finds all of it.
        let message = crate::layout::shortened(message, self.most(600));
        let label = format!("{}[{}]", level.name(), judged.name);
        self.screen.put(colour, &label).put(style, &format!(": {message}")).end();
    }

    fn in_brief(&mut self, judged: &Judged<'_>) {
        let finding = judged.finding;
        self.headline(judged, PLAIN, &format!("{}{}", finding.message, self.at(finding.span)));
    }

    fn in_full(&mut self, judged: &Judged<'_>) {
        let (report, finding) = (self.report, judged.finding);
        self.headline(judged, BOLD, &finding.message);
        self.source(finding.span, finding.level);
        let evidence = finding.evidence.iter().take(self.most(LINES));
        for (nth, sentence) in evidence.enumerate() {
            self.field(if nth == 0 { "evidence" } else { "" }, sentence);
        }
        if let more @ 1.. = finding.evidence.len().saturating_sub(self.most(LINES)) {
            self.field("", &format!("… and {} more", whole(more as u64)));
        }
        self.consequences(judged);
        if let Some(rate) = judged.rate() {
            self.field("rate", &rate);
        }
        if let Some(route) = &finding.route {
            self.route(route, self.most(ROUTE_LINES));
        }
        if let Some(run) = finding.run {
            self.unbroken("replay", &report.replay(run));
        }
        if let Some(growth) = judged.growth(self.most(ITEMS)) {
            self.field("new", &growth);
        }
        if let Some(denial) = judged.denial() {
            self.field("denied", denial);
        }
        self.field("next step", &finding.next_step);
        if let Some(allowance) = judged.allowance() {
            self.unbroken("if meant", &allowance);
        }
        if let Some(page) = names::page(&judged.name) {
            self.unbroken("manual", &page);
        }
        self.screen.end();
    }

    fn consequences(&mut self, judged: &Judged<'_>) {
        let (report, all) = (self.report, &judged.finding.consequences);
        // The marked line has just named it.
        if matches!(all[..], [only] if Some(only.span(report.deck())) == judged.finding.span) {
            return;
        }
        for (nth, &target) in all.iter().take(self.most(ITEMS)).enumerate() {
            let place = self.at(Some(target.span(report.deck())));
            let label = if nth == 0 { report.fate(judged) } else { "" };
            self.field(label, &(report.named(target) + &place));
        }
        if let more @ 1.. = all.len().saturating_sub(self.most(ITEMS)) {
            self.field("", &format!("… and {} more", whole(more as u64)));
        }
    }

    /// The marked line, without the heading that the loader would give it.
    fn source(&mut self, span: Option<Span>, level: Level) {
        let Some(span) = span else { return };
        let fault = match level {
            Level::Error => Diagnostic::error("", span, "", ""),
            _ => Diagnostic::warning("", span, "", ""),
        };
        if let Some((_, marked)) = self.report.sources.render(&fault, true).split_once('\n') {
            self.done += &std::mem::take(&mut self.screen).finish();
            self.done += marked;
            self.screen.end();
        }
    }

    /// Findings that fail nothing, and entries of the baseline that accept nothing.
    fn set_aside(&mut self) {
        let report = self.report;
        let is_listed = |it: &&Judged<'_>| match it.status {
            Status::Allowed(_) => true,
            Status::Baselined => report.call.is_verbose,
            Status::Fails | Status::Passes => false,
        };
        let listed: Vec<_> = report.findings.iter().filter(is_listed).collect();
        for judged in listed.iter().take(self.most(ITEMS)) {
            let (finding, excuse) = (judged.finding, judged.status.excuse().unwrap_or_default());
            let place = self.at(finding.span);
            let text = format!("{} for `{}`{place} is {excuse}", judged.name, finding.subject);
            self.screen.wrapped(DIM, &text, 2, usize::MAX);
        }
        if let more @ 1.. = listed.len().saturating_sub(self.most(ITEMS)) {
            let text = format!("… and {} more allowed; `--verbose` shows them", whole(more as u64));
            self.screen.put(DIM, &text).end();
        }
        let mut is_empty = listed.is_empty();
        if let Some(note) = report.stale_note(self.most(ITEMS)) {
            self.screen.wrapped(PLAIN, &note, 0, usize::MAX);
            is_empty = false;
        }
        if !is_empty {
            self.screen.end();
        }
    }

    fn expectations(&mut self) {
        let all = &self.report.checked.expectations;
        if all.is_empty() {
            return;
        }
        self.screen.put(BOLD, "Expectations").end();
        for expectation in all {
            let style = match expectation.standing {
                Standing::Passed => GOOD,
                Standing::Failed => BAD,
                _ => DOUBTFUL,
            };
            self.screen.gap(2).left(style, standing(expectation.standing), MARGIN - 2);
            self.sentence(PLAIN, &expectation.name);
            if !expectation.evidence.is_empty() {
                self.screen.gap(MARGIN);
                self.sentence(DIM, &expectation.evidence);
            }
        }
        self.screen.end();
    }

    fn counts(&mut self) {
        const HEADS: [&str; 3] = ["reached", "unreachable", "unknown"];
        let report = self.report;
        self.screen.gap(MARGIN - 4);
        for head in HEADS {
            self.screen.right(DIM, head, width(head) + 4);
        }
        self.screen.end();
        for tally in report.tallies() {
            self.screen.left(BOLD, &format!("{}s", tally.kind), MARGIN - 4);
            for ((number, head), style) in
                tally.counts.iter().zip(HEADS).zip([PLAIN, BAD, DOUBTFUL])
            {
                let style = if *number == 0 { DIM } else { style };
                self.screen.right(style, &whole(*number), width(head) + 4);
            }
            self.screen.end();
        }
        self.screen.end().wrapped(PLAIN, report.reach(), 0, LINES).end();
    }

    /// The answer to `--route`.
    fn verdict(&mut self, target: Target) {
        let (report, checked) = (self.report, self.report.checked);
        let verdict = checked.verdict(target);
        let place = self.at(Some(target.span(report.deck())));
        let headline = format!("{} is {}", report.named(target), verdict.name());
        self.screen.put(BOLD, &headline).put(PLAIN, &place).end();
        match verdict {
            &Verdict::Reached { run, turn, .. } => {
                let by = run.map_or("a search".into(), |run| format!("random run {run}"));
                self.field("found", &format!("by {by}, within {}", count(turn, "turn")));
                if let Some(route) = checked.route(target) {
                    self.route(&route, usize::MAX);
                }
                if let Some(run) = run {
                    self.unbroken("replay", &report.replay(run));
                }
            }
            Verdict::Unreachable { proof, .. } => self.field("proof", proof),
            _ => {
                self.field("evidence", &report.bound());
                self.field("next step", "a higher `--effort` may settle it");
            }
        }
        self.screen.end();
    }

    fn route(&mut self, route: &Route, most: usize) {
        for (nth, line) in self.report.route_lines(route, most).iter().enumerate() {
            self.field(if nth == 0 { "route" } else { "" }, line);
        }
    }

    fn field(&mut self, label: &str, text: &str) {
        if !text.trim().is_empty() {
            self.screen.gap(2).left(BAR, label, MARGIN - 2);
            self.sentence(PLAIN, text);
        }
    }

    fn sentence(&mut self, style: Style, text: &str) {
        let most = self.most(LINES);
        self.screen.wrapped(style, text, MARGIN, most);
    }

    /// For what is to be copied.
    fn unbroken(&mut self, label: &str, text: &str) {
        self.screen.gap(2).left(BAR, label, MARGIN - 2).put(PLAIN, text).end();
    }

    fn at(&self, span: Option<Span>) -> String {
        let place = span.and_then(|span| self.report.sources.locate(span));
        place.map(|place| format!(" ({place})")).unwrap_or_default()
    }
}
