//! Finds the lines that a picture can do without.

use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;

/// How many lines are followed in search of longer chains, from any one node.
const STEPS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Needed,
    /// A longer chain joins the same ends.
    Implied,
    /// It returns to something that came before it.
    Back,
}

/// The role of each line, in a story that begins at `starts` or wherever no line leads.
pub(super) fn roles(nodes: usize, lines: &[(u32, u32)], starts: &[u32]) -> Vec<Role> {
    let mut graph = DiGraph::<(), ()>::with_capacity(nodes, lines.len());
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(lines);

    let sources = starts.iter().map(|&it| NodeIndex::from(it)).chain(graph.externals(Incoming));
    let (mut search, mut finished, mut count) = (DfsPostOrder::empty(&graph), vec![0; nodes], 0);
    for source in sources.chain(graph.node_indices()) {
        if finished[source.index()] == 0 {
            search.move_to(source);
            while let Some(node) = search.next(&graph) {
                count += 1;
                finished[node.index()] = count;
            }
        }
    }
    let is_forward = |from: NodeIndex, to: NodeIndex| finished[to.index()] < finished[from.index()];
    let onward = |from| graph.neighbors(from).filter(move |&to| is_forward(from, to));

    let mut roles = vec![Role::Back; lines.len()];
    let mut reached_from = vec![None; nodes];
    for from in graph.node_indices() {
        let mut queue: Vec<_> = onward(from).collect();
        let (mut next, mut steps) = (0, if queue.len() > 1 { STEPS * queue.len() } else { 0 });
        while let Some(&node) = queue.get(next).filter(|_| steps > 0) {
            next += 1;
            for to in graph.neighbors(node).take(steps) {
                steps -= 1;
                if is_forward(node, to) && reached_from[to.index()].replace(from) != Some(from) {
                    queue.push(to);
                }
            }
        }
        let mut own = graph.neighbors(from).detach();
        while let Some((line, to)) = own.next(&graph) {
            if is_forward(from, to) {
                let is_implied = reached_from[to.index()] == Some(from);
                roles[line.index()] = if is_implied { Role::Implied } else { Role::Needed };
            }
        }
    }
    roles
}
