//! The map of a deck: which cards open which.

mod around;
pub(crate) mod atlas;
mod dot;
pub(crate) mod groups;
mod json;
pub(crate) mod marks;
mod mermaid;
pub(crate) mod nodes;
mod thin;

use std::io::{self, BufWriter, Write};

use storydeck_engine::internal::nearest;
use storydeck_formats::Loaded;
use storydeck_sim::{Checked, Target};

use atlas::{Atlas, View};
pub use groups::GroupBy;
use marks::Marks;
use nodes::Drawing;

/// A drawing of which cards open which, to be written as DOT, Mermaid or JSON.
pub struct DeckGraph<'a> {
    atlas: Atlas<'a>,
    view: View,
    checked: Option<&'a Checked>,
}

/// A name that a graph was asked for and does not have.
#[derive(Debug, thiserror::Error)]
#[error("there is no {kind} called `{name}`")]
#[non_exhaustive]
pub struct NotOnGraph {
    /// What was looked for.
    pub kind: &'static str,
    /// The name as it was given.
    pub name: String,
    /// One that is spelt much the same.
    pub nearest: Option<String>,
}

impl<'a> DeckGraph<'a> {
    /// Every card, ending and objective, with the cards in groups.
    pub fn new(loaded: &'a Loaded, group_by: GroupBy) -> Self {
        let atlas = Atlas::new(loaded, group_by);
        Self { view: atlas.whole(), atlas, checked: None }
    }

    /// The same, with each group as one node. A deck with no groups is left whole.
    #[must_use]
    pub fn collapsed(self) -> Self {
        if self.has_groups() { Self { view: self.atlas.overview(), ..self } } else { self }
    }

    /// Only the cards of one group, and what they touch outside it.
    pub fn within(self, group: &str) -> Result<Self, NotOnGraph> {
        let names = self.atlas.groups.names.iter().map(String::as_str);
        let found = find("group", group, names)?;
        Ok(Self { view: self.atlas.group_views().swap_remove(found), ..self })
    }

    /// Only what opens a card, ending or objective and what that opens, to `depth` steps each way.
    pub fn around(self, id: &str, depth: u32) -> Result<Self, NotOnGraph> {
        let name = |it: &Target| it.name(self.atlas.deck);
        let names: Vec<_> = self.atlas.openings.spots.iter().map(name).collect();
        let found = find("card, ending or objective", id, names.iter().map(String::as_str))?;
        Ok(Self { view: self.atlas.around(found as u32, depth), ..self })
    }

    /// Marks what a check of the same deck found: verdicts, and points of no return.
    #[must_use]
    pub fn marked(self, checked: &'a Checked) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Whether its cards are in groups.
    pub fn has_groups(&self) -> bool {
        !self.atlas.groups.names.is_empty()
    }

    /// Writes it for Graphviz.
    pub fn write_dot(&self, to: impl Write) -> io::Result<()> {
        self.write(to, dot::write)
    }

    /// Writes it as a Mermaid flowchart.
    pub fn write_mermaid(&self, to: impl Write) -> io::Result<()> {
        self.write(to, mermaid::write)
    }

    /// Writes it as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        self.write(to, json::write)
    }

    fn write(
        &self,
        to: impl Write,
        write: fn(&Drawing<'_>, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let marks = self.checked.map(|checked| Marks::new(&self.atlas, checked));
        let mut to = BufWriter::new(to);
        write(&Drawing::new(&self.atlas, &self.view, marks.as_ref()), &mut to)?;
        to.flush()
    }
}

fn find<'n>(
    kind: &'static str,
    name: &str,
    names: impl Iterator<Item = &'n str> + Clone,
) -> Result<usize, NotOnGraph> {
    let missing = || NotOnGraph {
        kind,
        name: name.into(),
        nearest: nearest(name, names.clone()).map(String::from),
    };
    names.clone().position(|it| it == name).ok_or_else(missing)
}
