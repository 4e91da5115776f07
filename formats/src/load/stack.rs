//! Gives the readers and the compiler room to recurse in a game's debug build.

use std::thread;

/// The deepest deck takes under 6 MB with no optimisation, and under 1 MB with it.
const STACK: usize = 16 << 20;

/// Runs `work` on a thread of its own in a debug build, if one can be had, and else on this one.
pub(super) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if !cfg!(debug_assertions) || cfg!(target_family = "wasm") {
        return work();
    }
    let mut work = Some(work);
    let mut once = || work.take().map(|work| work());
    let done = thread::scope(|scope| {
        let thread =
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &mut once).ok()?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    done.or_else(once).expect("a thread that did not start has left the work undone")
}
