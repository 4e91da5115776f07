//! JUnit XML. A case fails only if it fails the check, so that the two always agree.

use std::io::{self, Write};

use storydeck_formats::internal::printable;
use storydeck_sim::Standing;

use super::Status;
use super::sheet::{Entry, Sheet};
use super::words::standing;

pub(super) fn write(sheet: &Sheet<'_>, to: &mut impl Write) -> io::Result<()> {
    let number = |is: fn(&Entry) -> bool| sheet.entries.iter().filter(|it| is(it)).count();
    let failing = number(|it| it.status == Status::Fails);
    let skipped = number(|it| it.status.excuse().is_some());
    let (failures, errors) = if sheet.is_refused { (0, failing) } else { (failing, 0) };
    // The others are among the findings.
    let holds = |it: &&storydeck_sim::Expectation| {
        matches!(it.standing, Standing::Passed | Standing::Borderline)
    };
    let held: Vec<_> = sheet.expectations.iter().filter(holds).collect();
    let tests = sheet.entries.len() + held.len() + usize::from(!sheet.is_refused);
    let counts = format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#);

    writeln!(to, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(to, r#"<testsuites name="storydeck check" {counts}>"#)?;
    writeln!(to, r#"  <testsuite name="{}" {counts} skipped="{skipped}">"#, xml(sheet.deck))?;
    if !sheet.is_refused {
        // Some services take a report with no cases for a broken one.
        writeln!(to, r#"    <testcase classname="deck" name="loads"/>"#)?;
    }
    for entry in &sheet.entries {
        finding(entry, if sheet.is_refused { "error" } else { "failure" }, to)?;
    }
    for it in held {
        let said = format!("{}: {}", standing(it.standing), xml(&it.evidence));
        case("expectation", &it.name, &format!("<system-out>{said}</system-out>"), to)?;
    }
    let closing = sheet.stale.iter().chain(&sheet.reach).chain([&sheet.closing]);
    let closing: Vec<_> = closing.map(|line| xml(line)).collect();
    writeln!(to, "    <system-out>{}</system-out>", closing.join("\n"))?;
    writeln!(to, "  </testsuite>\n</testsuites>")
}

fn finding(entry: &Entry, failure: &str, to: &mut impl Write) -> io::Result<()> {
    let text = format!(
        "{}:{}: {}",
        xml(&entry.place.portable()),
        xml(&entry.place.within()),
        entry.text(xml)
    );
    let body = match entry.status.excuse() {
        Some(excuse) => format!(r#"<skipped message="{}"/>"#, xml(&excuse)),
        None if entry.status == Status::Fails => format!(
            r#"<{failure} type="{}" message="{}">{text}</{failure}>"#,
            xml(&entry.name),
            xml(&entry.message)
        ),
        None => format!("<system-out>{}: {text}</system-out>", entry.level.name()),
    };
    let subject = if entry.subject.is_empty() { "the deck" } else { &entry.subject };
    // Services merge cases that share a name.
    let nth = if entry.nth > 1 { format!(" ({})", entry.nth) } else { String::new() };
    case(&entry.name, &format!("{subject}{nth}"), &body, to)
}

fn case(class: &str, name: &str, body: &str, to: &mut impl Write) -> io::Result<()> {
    writeln!(to, r#"    <testcase classname="{}" name="{}">"#, xml(class), xml(name))?;
    writeln!(to, "      {body}\n    </testcase>")
}

/// XML cannot hold control characters, U+FFFE or U+FFFF, even escaped. In a log, `##[` would be an order.
fn xml(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace("##[", "##&#91;")
}
