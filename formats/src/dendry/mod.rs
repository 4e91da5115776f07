//! Reads a Dendry project.

use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::DeckModel;

use crate::Source;

/// Reads every `.dry` file of a project, given in name order.
pub(crate) fn read(_files: &[Source<'_>], _diagnostics: &mut Vec<Diagnostic>) -> DeckModel {
    DeckModel::default()
}
