//! Writes a drawing for Graphviz.

use std::io::{self, Write};

use super::atlas::Kind;
use super::nodes::{Drawing, Node, line};

pub(super) fn write(drawing: &Drawing<'_>, to: &mut dyn Write) -> io::Result<()> {
    writeln!(to, "digraph storydeck {{")?;
    writeln!(to, "  graph [rankdir=LR, fontname=Helvetica, labelloc=t];")?;
    writeln!(to, "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=11];")?;
    writeln!(to, "  edge [fontname=Helvetica, fontsize=9, color=\"#666666\"];")?;
    if let Some(title) = drawing.title {
        writeln!(to, "  label={};", quoted(&[line(title)]))?;
    }
    for (number, (name, places)) in drawing.clusters.iter().enumerate() {
        if let Some(name) = name {
            writeln!(to, "  subgraph cluster_{number} {{")?;
            writeln!(to, "    label={}; color=\"#bbbbbb\";", quoted(&[line(name)]))?;
        }
        let indent = if name.is_some() { "    " } else { "  " };
        for &place in places {
            let node = &drawing.nodes[place];
            writeln!(to, "{indent}n{place} [label={}{}];", quoted(&node.lines()), look(node))?;
        }
        if name.is_some() {
            writeln!(to, "  }}")?;
        }
    }
    for edge in drawing.edges {
        let style = match edge.kind {
            Kind::Leads => "bold",
            Kind::Opens => "solid",
            Kind::OpensChoice => "dashed",
        };
        let label = drawing.label(edge).map(|it| format!(", label={}", quoted(&[it])));
        writeln!(
            to,
            "  n{} -> n{} [style={style}{}];",
            edge.from,
            edge.to,
            label.unwrap_or_default()
        )?;
    }
    writeln!(to, "}}")
}

fn look(node: &Node<'_>) -> String {
    let shape = match node.kind {
        _ if !node.no_return.is_empty() => ", shape=octagon, color=\"#d55e00\"",
        "ending" => ", peripheries=2",
        "objective" => ", shape=hexagon",
        "chapter" => ", shape=tab",
        "group" => ", shape=folder",
        "quality" => ", shape=ellipse",
        _ => "",
    };
    let rounded = if node.no_return.is_empty() && matches!(node.kind, "card" | "ending") {
        "rounded,"
    } else {
        ""
    };
    let fill = match node.verdict {
        Some("reached") => format!(", style=\"{rounded}filled\", fillcolor=\"#cfe6f5\""),
        Some("unreachable") => format!(", style=\"{rounded}filled,dashed\", fillcolor=\"#d9d9d9\""),
        Some(_) => format!(", style=\"{rounded}filled,dotted\", fillcolor=\"#faf3c0\""),
        None if rounded.is_empty() => ", style=solid".into(),
        None => String::new(),
    };
    format!("{shape}{fill}{}", if node.is_centre { ", penwidth=3" } else { "" })
}

/// Graphviz reads entities as well as backslashes in a label. In a log, `##[` would be an order.
fn quoted(lines: &[String]) -> String {
    let escaped = |line: &String| {
        line.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
            .replace("##[", "##&#91;")
    };
    format!("\"{}\"", lines.iter().map(escaped).collect::<Vec<_>>().join("\\n"))
}
