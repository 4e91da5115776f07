//! Which cards open which.
//!
//! Cards are not joined to cards, since a quality with many writers and many readers would need
//! their product. A card makes *changes* and waits for *tests*, and each change lists the stretches
//! of *needs* that it can meet. Only *threads*, through tests that few cards share, are spelt out.

mod build;
mod changes;
mod extent;
mod needs;
#[doc(hidden)]
pub mod openings;
mod threads;
mod walk;
