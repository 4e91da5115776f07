//! Which cards open which.
