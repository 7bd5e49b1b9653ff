//! Unreal material graphs: the node catalog, a builder that folds and merges as it goes,
//! the pass behind `-O`, node placement, and one emitter per output format.

mod asset;
mod builder;
pub mod catalog;
mod emit;
mod graph;
mod layout;
mod math;
mod optimize;
mod shuffle;
mod vector;

pub use asset::{Asset, AssetKind, Comment, Rectangle};
pub use builder::Builder;
pub use emit::{Format, Omission};
pub use graph::{Expression, Graph, Input, Kind, Node, NodeId, Property, Region, RegionId, Wire};
pub use math::Op;
pub use shuffle::{Identity, ShuffleCost};
pub use vector::Vector;
