//! The frame of the page, and the part of it that reads without scripts.

use super::Inputs;
use super::markup::{code, escaped, prose, sentence};
use crate::figures::count;
use crate::problems::problems;
use crate::words::{and, the_player};
use crate::{CheckReport, Report, command_line};

macro_rules! built {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

pub(crate) use built;

/// Only the scripts that were built may run, and nothing may be fetched. Plotly sets styles,
/// and paints a heat map as an image.
const POLICY: &str = concat!(
    "default-src 'none'; script-src ",
    built!("hashes"),
    "; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
);

/// plotly.js, deflated and in base 64.
pub(crate) const PLOTLY: &str = built!("plotly.packed");

pub(crate) const COMPARE_SCRIPT: &str = built!("compare.js");
pub(crate) const SWEEP_SCRIPT: &str = built!("sweep.js");

/// What every page has around its own part. All but `command` is HTML.
pub(crate) struct Frame<'a> {
    pub(crate) title: &'a str,
    pub(crate) main: &'a str,
    /// How to read the figures.
    pub(crate) about: &'a str,
    /// What writes the page again.
    pub(crate) command: Option<&'a str>,
    /// The name and the packed text of each block.
    pub(crate) data: &'a [(&'a str, String)],
    /// One of those that were built.
    pub(crate) script: &'static str,
}

impl Frame<'_> {
    pub(crate) fn html(&self) -> String {
        self.written(None)
    }

    /// A report that is `served`, under this number, has its policy and its scripts from the server.
    fn written(&self, served: Option<u64>) -> String {
        let Self { title, main, about, command, data, script } = self;
        let block = |name: &str, packed: &str| {
            format!("<script type=\"text/plain\" id=\"packed-{name}\">{packed}</script>\n")
        };
        let (policy, body, scripts) = match served {
            Some(number) => {
                let script = "<script id=\"script\" src=\"/report.js\"></script>";
                (String::new(), format!(" data-served=\"{number}\""), script.into())
            }
            None => (
                format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n"),
                String::new(),
                format!(
                    "<!-- The next block holds, deflated:\n{}\n-->\n{}<script id=\"script\">{script}</script>",
                    built!("plotly.banner"),
                    block("plotly", PLOTLY),
                ),
            ),
        };
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{policy}<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · storydeck</title>
<link rel="icon" href="data:,">
<style id="style">{style}</style>
</head>
<body{body}>
<main>
{main}</main>
<footer><p class="note">{about}
Written by storydeck {version}, with charts by plotly.js.{again}</p></footer>
{data}{scripts}
</body>
</html>
"#,
            style = built!("page.css"),
            version = env!("CARGO_PKG_VERSION"),
            again =
                command.map(|it| format!(" To write it again: {}", code(it))).unwrap_or_default(),
            data = data.iter().map(|(name, packed)| block(name, packed)).collect::<String>(),
        )
    }
}

/// `data` holds the name and the packed text of each block.
pub(super) fn html(inputs: Inputs<'_>, data: &[(&str, String)]) -> String {
    let Inputs { report, checked, call, served, .. } = inputs;
    let check = CheckReport::new(checked, report.loaded, call);
    let title = escaped(checked.deck.title().unwrap_or(&call.deck));
    let main = format!(
        r#"<header id="top">
<h1>{title}</h1>
<p class="muted">{played}</p>
{verdict}</header>
<section id="findings">
<h2>Findings</h2>
{findings}{in_runs}</section>
<p id="unscripted" class="note">The charts, the map and the cards need scripts. If they do not appear, open this file in a current web browser.</p>
"#,
        played = played(report),
        verdict = check.verdict_html(report.each_player().map(|it| it.results)),
        findings = check.html(served),
        in_runs = in_runs(report),
    );
    Frame {
        title: &title,
        main: &main,
        about: "Brackets, thin lines on bars and the shade around a share hold 95% intervals. A typical run is the median.",
        command: Some(&command(inputs)),
        data,
        script: built!("page.js"),
    }
    .written(served)
}

fn player(report: Report<'_>) -> String {
    escaped(&the_player(report.results.player.name()))
}

fn played(report: Report<'_>) -> String {
    let results = report.results;
    format!(
        "{} · {} {}by {} · seed {}",
        crate::story::size(&results.deck).replace(", ", " · "),
        count(results.runs, "run"),
        if report.others.is_empty() { "" } else { "each " },
        and(&report.each_player().map(player).collect::<Vec<_>>()),
        results.seed,
    )
}

/// What the terminal's summary leads with.
fn in_runs(report: Report<'_>) -> String {
    let mut items = String::new();
    for report in report.each_player() {
        for problem in problems(report) {
            let (tone, label) = if problem.is_grave { ("bad", "trouble") } else { ("", "note") };
            let detail = |it: &String| format!(" <span class=\"note\">{}</span>", sentence(it));
            items += &format!(
                "<li><span class=\"badge {tone}\">{label}</span> <span>For {}, {}{}</span></li>\n",
                player(report),
                prose(&problem.headline),
                problem.details.iter().map(detail).collect::<String>(),
            );
        }
    }
    for objective in crate::story::assumed(&report.results.deck) {
        items += &format!(
            "<li><span class=\"badge\">assumed</span> <span>Objective {} gains 1 a turn in these runs, since nothing in the deck advances it.</span></li>\n",
            code(objective.name()),
        );
    }
    if items.is_empty() {
        return items;
    }
    format!("<h3>Seen in this report’s runs</h3>\n<ul class=\"standings panel\">{items}</ul>\n")
}

fn command(Inputs { report, call, .. }: Inputs<'_>) -> String {
    let players: Vec<_> = report.each_player().map(|it| it.results.player.name()).collect();
    let [runs, seed] = [report.results.runs, report.results.seed].map(|it| it.to_string());
    let own = ["--runs", &runs, "--seed", &seed, "--player", &players.join(","), "--out", "DIR"];
    command_line("sim", &call.deck, call.replay_flags.iter().map(String::as_str).chain(own))
}
