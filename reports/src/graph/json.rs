//! Writes a drawing as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::atlas::Kind;
use super::nodes::{Drawing, Node};

#[derive(Serialize)]
struct Graph<'a> {
    /// First, since that is how a folder deck knows to skip the file.
    storydeck: &'static str,
    version: u32,
    title: Option<&'a str>,
    grouped_by: Option<&'a str>,
    nodes: &'a [Node<'a>],
    edges: Vec<Edge<'a>>,
}

#[derive(Serialize)]
struct Edge<'a> {
    from: usize,
    to: usize,
    kind: &'static str,
    why: &'a str,
}

pub(super) fn write(drawing: &Drawing<'_>, to: &mut dyn Write) -> io::Result<()> {
    let edges = drawing.edges.iter().map(|edge| {
        let kind = match edge.kind {
            Kind::Leads => "leads",
            Kind::Opens => "opens",
            Kind::OpensChoice => "opens_choice",
        };
        Edge { from: edge.from, to: edge.to, kind, why: &edge.why }
    });
    let graph = Graph {
        storydeck: "graph",
        version: crate::json::VERSION,
        title: drawing.title,
        grouped_by: drawing.grouped_by,
        nodes: &drawing.nodes,
        edges: edges.collect(),
    };
    crate::json::write(to, &graph)
}
