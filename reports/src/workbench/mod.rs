//! What `storydeck serve` sends: its pages, and the JSON that `page/workbench/api.d.ts` describes.

mod assets;
mod figures;
mod play;
mod problems;

pub use assets::{Asset, PAGE_POLICY};
pub use figures::{changes, deck, figures, odds};
pub use play::{lead, why};
pub use problems::{load_errors, plain_error};
