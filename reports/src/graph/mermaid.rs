//! Writes a drawing as a Mermaid flowchart.

use std::io::{self, Write};

use super::atlas::Kind;
use super::nodes::{Drawing, Node, line};

/// Each class, and how it looks.
const CLASSES: [(&str, &str); 5] = [
    ("reached", "fill:#cfe6f5,color:#000"),
    ("unreachable", "fill:#d9d9d9,color:#000,stroke-dasharray:6 4"),
    ("unknown", "fill:#faf3c0,color:#000,stroke-dasharray:2 3"),
    ("noReturn", "stroke:#d55e00,stroke-width:3px"),
    ("centre", "stroke-width:4px"),
];

pub(super) fn write(drawing: &Drawing<'_>, to: &mut dyn Write) -> io::Result<()> {
    writeln!(to, "flowchart LR")?;
    for (number, (name, places)) in drawing.clusters.iter().enumerate() {
        if let Some(name) = name {
            writeln!(to, "  subgraph g{number} [{}]", quoted(&[line(name)]))?;
        }
        let indent = if name.is_some() { "    " } else { "  " };
        for &place in places {
            let node = &drawing.nodes[place];
            let (open, close) = match node.kind {
                "ending" => ("([", "])"),
                "objective" => ("{{", "}}"),
                "chapter" => ("[", "]"),
                "group" => ("[[", "]]"),
                "quality" => ("[/", "/]"),
                _ => ("(", ")"),
            };
            writeln!(to, "{indent}n{place}{open}{}{close}", quoted(&node.lines()))?;
        }
        if name.is_some() {
            writeln!(to, "  end")?;
        }
    }
    for edge in drawing.edges {
        let arrow = match edge.kind {
            Kind::Leads => "==>",
            Kind::Opens => "-->",
            Kind::OpensChoice => "-.->",
        };
        let label = drawing.label(edge).map(|it| format!("|{}|", quoted(&[it])));
        writeln!(to, "  n{} {arrow}{} n{}", edge.from, label.unwrap_or_default(), edge.to)?;
    }
    for (class, look) in CLASSES {
        let members = drawing.nodes.iter().enumerate().filter(|(_, node)| is_in(class, node));
        let members: Vec<_> = members.map(|(place, _)| format!("n{place}")).collect();
        if !members.is_empty() {
            writeln!(to, "  classDef {class} {look}\n  class {} {class}", members.join(","))?;
        }
    }
    Ok(())
}

fn is_in(class: &str, node: &Node<'_>) -> bool {
    match class {
        "noReturn" => !node.no_return.is_empty(),
        "centre" => node.is_centre,
        _ => node.verdict == Some(class),
    }
}

fn quoted(lines: &[String]) -> String {
    let text = lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("<br>");
    // An empty string does not parse.
    format!("\"{}\"", if text.trim().is_empty() { "#32;" } else { &text })
}

/// Mermaid reads HTML, Markdown, maths, icons and some of its own keywords even inside quotes, so
/// only what is known to be harmless stands for itself.
fn escaped(line: &str) -> String {
    let mut out = String::new();
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let is_inside_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let is_plain = match c {
            ' ' => !before.is_empty() && !before.ends_with("direction"),
            '_' | '-' => is_inside_word,
            '.' => is_inside_word && !before.ends_with("www"),
            '(' | ',' | '\'' | '?' | '!' | '/' | '…' => true,
            ')' => !before.chars().all(|it| it.is_ascii_digit()),
            '=' => !before.is_empty(),
            // Mermaid marks entities with this ligature while it works.
            _ => c.is_alphanumeric() && c != 'ﬂ',
        };
        if is_plain {
            out.push(c);
        } else {
            out += &format!("#{};", u32::from(c));
        }
    }
    out
}
