//! Threads with stack enough for the deepest expression, even in a debug build.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// As much as a main thread has. With no optimisation, a proof can take over half of it.
pub(crate) const STACK: usize = 8 << 20;

pub(crate) fn pool(threads: usize) -> Result<ThreadPool, ThreadPoolBuildError> {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    if cfg!(debug_assertions) { builder.stack_size(STACK) } else { builder }.build()
}

/// Runs `work` on a thread of its own in a debug build, if one can be had, and else on this one.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match cfg!(debug_assertions).then(|| pool(1)) {
        Some(Ok(own)) => own.install(work),
        _ => work(),
    }
}
