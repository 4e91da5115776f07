//! The HTML report: one file, which asks nothing of the network.
//!
//! The verdict and the findings are plain HTML, so they read with scripts off. All else is drawn by
//! the scripts in `reports/page`, from data that is packed into the file.

mod cards;
mod figures;
mod map;
pub(crate) mod markup;
pub(crate) mod shell;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use storydeck_sim::{Checked, Progress, SimError, Simulation};

pub(crate) use shell::PLOTLY;

use crate::{CheckCall, Report};

/// The HTML report, ready to be written.
#[derive(Debug)]
pub struct Page(pub(crate) String);

/// All that a page is made from.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    report: Report<'a>,
    checked: &'a Checked,
    call: &'a CheckCall,
    /// One for each player, in the report's order.
    simulations: &'a [Simulation],
    progress: &'a Progress,
    /// Its number, if the workbench serves it.
    served: Option<u64>,
}

impl Page {
    /// The page for a report, the `simulations` that it came from, and a check of the same deck.
    /// Some runs are played again, so `progress` can stop it. One that is `served`, under this
    /// number, asks the workbench for its scripts.
    pub fn new(
        report: Report<'_>,
        simulations: &[Simulation],
        checked: &Checked,
        call: &CheckCall,
        served: Option<u64>,
        progress: &Progress,
    ) -> Result<Self, SimError> {
        let inputs = Inputs { report, checked, call, simulations, progress, served };
        let (cards, map, sim) = std::thread::scope(|scope| {
            let cards = scope.spawn(|| cards::data(inputs).map(|data| packed(&data)));
            let map = map::data(inputs).map(|data| packed(&data));
            let sim = packed(&figures::data(report));
            (cards.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), map, sim)
        });
        if progress.is_stopped() {
            return Err(SimError::Stopped);
        }
        Ok(Self(shell::html(inputs, &[("sim", sim), ("map", map?), ("cards", cards?)])))
    }

    /// The whole file.
    pub fn into_html(self) -> String {
        self.0
    }
}

/// JSON, deflated and in base 64, where no text of a writer's can be taken for markup.
pub(crate) fn packed(data: &impl Serialize) -> String {
    let json = serde_json::to_vec(data).expect("the page's data has only text for keys");
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 4))
}
