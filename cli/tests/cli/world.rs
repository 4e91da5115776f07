//! Distributions in `world` and `world_start`.
