//! Threads that may load decks and make proofs.

use std::thread::{Builder, Scope, ScopedJoinHandle};

use storydeck_sim::SimError;

/// That of a main thread, which the limits on nesting assume.
pub const STACK: usize = 8 << 20;

/// Starts work that nothing waits for.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), SimError> {
    let thread = Builder::new().stack_size(STACK).spawn(work);
    thread.map(drop).map_err(|error| SimError::Threads(error.to_string()))
}

/// Starts work that is to be [`joined`].
pub fn beside<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>, SimError> {
    let thread = Builder::new().stack_size(STACK).spawn_scoped(scope, work);
    thread.map_err(|error| SimError::Threads(error.to_string()))
}

pub fn joined<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
