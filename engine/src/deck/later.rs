//! A table that a compiled deck unpacks only if it is asked for.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::panic::UnwindSafe;
use std::sync::LazyLock;

/// Reads as a `T`, which is made on first use.
pub struct Later<T>(LazyLock<T, Box<dyn FnOnce() -> T + Send + UnwindSafe>>);

impl<T> Later<T> {
    pub(crate) fn new(make: impl FnOnce() -> T + Send + UnwindSafe + 'static) -> Self {
        Self(LazyLock::new(Box::new(make)))
    }
}

impl<T: Default + 'static> Default for Later<T> {
    fn default() -> Self {
        Self::new(T::default)
    }
}

impl<T> Deref for Later<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Later<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Later<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}
