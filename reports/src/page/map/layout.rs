//! Lays a view out with dugong, a port of dagre.
//!
//! Each connected piece is laid out alone, so that the page can flow them to its own width. What
//! has no lines is left to the page.

use std::collections::BTreeMap;

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir, WorkControl, WorkError};
use petgraph::unionfind::UnionFind;
use serde::Serialize;

use crate::graph::atlas::{Edge, Item, Kind, View};

/// A larger piece is cut into several.
const PIECE_NODES: usize = 150;
/// A denser piece would be a tangle.
const PIECE_LINES: usize = 450;
/// Nobody scrolls past more than this in one view.
const VIEW_NODES: usize = 600;
/// The page's width, beyond which it is worth trying the other direction.
const WIDE: u32 = 1080;

/// Steps of layout that are left. Ten million take about a second.
pub(super) struct Budget(pub(super) usize);

impl WorkControl for Budget {
    fn charge(&mut self, steps: usize) -> Result<(), WorkError> {
        self.0 = self.0.checked_sub(steps).ok_or(WorkError::Interrupted)?;
        Ok(())
    }
}

#[derive(Serialize)]
pub(super) struct Laid {
    /// Of every node.
    height: u32,
    pieces: Vec<Piece>,
    /// The lines that there was no room or time for.
    left_out: usize,
}

#[derive(Serialize)]
struct Piece {
    /// It reads from left to right, and not downwards.
    is_across: bool,
    width: u32,
    height: u32,
    /// A spot, or -1 less a group; the centre; and the width.
    nodes: Vec<(i64, i32, i32, u32)>,
    /// Two places in `nodes`, the kind, the reason, and each x and y of the route.
    lines: Vec<(usize, usize, u8, String, Vec<i32>)>,
}

/// `width` gives the width of an item's box.
pub(super) fn lay(
    view: &View,
    height: u32,
    width: impl Fn(&Item) -> u32,
    budget: &mut Budget,
) -> Laid {
    let (mut pieces, mut nodes, mut left_out) = (Vec::new(), 0, view.edges.len());
    for edges in split(view).iter().filter(|edges| edges.len() <= PIECE_LINES) {
        let mut lay = |direction| piece(view, edges, (&width, height), direction, budget);
        let Some(mut piece) = lay(RankDir::TB) else { break };
        if piece.width > WIDE {
            piece = lay(RankDir::LR).filter(|it| it.width < piece.width).unwrap_or(piece);
        }
        (nodes, left_out) = (nodes + piece.nodes.len(), left_out - edges.len());
        pieces.push(piece);
        if nodes >= VIEW_NODES {
            break;
        }
    }
    Laid { height, pieces, left_out }
}

/// The edges of each piece, the largest pieces first.
fn split(view: &View) -> Vec<Vec<&Edge>> {
    let mut sets = UnionFind::new(view.items.len());
    let mut sizes = vec![1; view.items.len()];
    for edge in &view.edges {
        let (a, b) = (sets.find_mut(edge.from), sets.find_mut(edge.to));
        let size = sizes[a] + sizes[b];
        if size <= PIECE_NODES && sets.union(a, b) {
            sizes[sets.find_mut(a)] = size;
        }
    }
    let mut pieces = BTreeMap::<_, Vec<_>>::new();
    for edge in view.edges.iter().filter(|edge| sets.equiv(edge.from, edge.to)) {
        pieces.entry(sets.find(edge.from)).or_default().push(edge);
    }
    let mut pieces: Vec<_> = pieces.into_values().collect();
    pieces.sort_by_key(|edges| std::cmp::Reverse(sizes[sets.find(edges[0].from)]));
    pieces
}

fn piece(
    view: &View,
    edges: &[&Edge],
    (width, height): (&impl Fn(&Item) -> u32, u32),
    rankdir: RankDir,
    budget: &mut Budget,
) -> Option<Piece> {
    // What any layout costs, however small.
    budget.charge(2000).ok()?;
    let mut members: Vec<_> = edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
    members.sort_unstable();
    members.dedup();
    let name = |place: usize| format!("n{place}");

    let mut graph = Graph::new(GraphOptions { multigraph: true, compound: true, directed: true });
    let ranksep = if rankdir == RankDir::TB { 36.0 } else { 52.0 };
    graph.set_graph(GraphLabel {
        rankdir,
        ranksep,
        nodesep: 12.0,
        edgesep: 7.0,
        ..GraphLabel::default()
    });
    for &place in &members {
        let (width, height) = (width(&view.items[place]).into(), height.into());
        graph.set_node(name(place), NodeLabel { width, height, ..NodeLabel::default() });
    }
    for edge in edges {
        let weight = if edge.kind == Kind::OpensChoice { 1.0 } else { 2.0 };
        graph.set_edge_with_label(
            name(edge.from),
            name(edge.to),
            EdgeLabel { weight, ..EdgeLabel::default() },
        );
    }
    dugong::layout_controlled(&mut graph, budget).ok()?;

    let node = |&place: &usize| {
        let (item, laid) = (&view.items[place], graph.node(&name(place))?);
        let code = match *item {
            Item::Spot(spot) => i64::from(spot),
            Item::Group(group) => -1 - i64::from(group),
            Item::Quality(..) => return None,
        };
        Some((code, laid.x?.round() as i32, laid.y?.round() as i32, width(item)))
    };
    let line = |edge: &&Edge| {
        let route = &graph.edge(&name(edge.from), &name(edge.to), None)?.points;
        let route = route.iter().flat_map(|point| [point.x, point.y]).map(|it| it.round() as i32);
        let [from, to] = [edge.from, edge.to].map(|end| members.partition_point(|&it| it < end));
        Some((from, to, edge.kind as u8, edge.why.clone(), route.collect()))
    };
    let (nodes, lines) = (
        members.iter().map(node).collect::<Option<_>>()?,
        edges.iter().map(line).collect::<Option<_>>()?,
    );
    Some(
        Piece { is_across: rankdir == RankDir::LR, width: 0, height: 0, nodes, lines }
            .framed(height),
    )
}

impl Piece {
    /// Moved to the origin and measured, since a route may swing wide of every node.
    fn framed(mut self, height: u32) -> Self {
        let corners = self.nodes.iter().flat_map(|&(_, x, y, width)| {
            [-1, 1].map(|side| [x + side * width as i32 / 2, y + side * height as i32 / 2])
        });
        let bends = self.lines.iter().flat_map(|line| line.4.as_chunks().0).copied();
        let (mut low, mut high) = ([i32::MAX; 2], [i32::MIN; 2]);
        for point in corners.chain(bends) {
            (low, high) =
                ([0, 1].map(|it| low[it].min(point[it])), [0, 1].map(|it| high[it].max(point[it])));
        }
        for (_, x, y, _) in &mut self.nodes {
            (*x, *y) = (*x - low[0], *y - low[1]);
        }
        let values =
            self.lines.iter_mut().flat_map(|line| line.4.iter_mut().zip(low.iter().cycle()));
        values.for_each(|(value, low)| *value -= low);
        Self { width: high[0].abs_diff(low[0]), height: high[1].abs_diff(low[1]), ..self }
    }
}
