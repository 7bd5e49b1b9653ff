//! The judges of `layout`, `pack` and `check --fix`.

mod blocks;
mod host_types;
mod pairs;
mod pixels;
mod projects;
mod samples;

pub use blocks::offsets;
pub use host_types::host_types;
pub use pixels::pixels;
pub use projects::rewritten_projects;
pub use samples::packed_samples;
