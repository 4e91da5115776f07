//! The data of the page's section on the map.

use serde::Serialize;
use storydeck_sim::SimError;

use super::Inputs;

pub(super) fn data(inputs: Inputs<'_>) -> Result<impl Serialize, SimError> {
    Ok(inputs.report.results.deck.cards().len())
}
