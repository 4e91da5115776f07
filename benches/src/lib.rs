//! Benchmarks of the engine beside a plain scan.
