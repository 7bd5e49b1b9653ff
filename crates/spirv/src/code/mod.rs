//! The bodies of functions.

mod abort;
mod aggregate;
mod body;
mod builtin;
mod construct;
mod control;
mod cooperative;
mod descriptor;
mod expression;
mod function;
mod heap;
mod image;
mod integer;
mod intrinsic;
mod memory;
mod narrow;
mod operator;
mod place;
mod position;
mod scope;
mod speculation;
mod statement;

pub use aggregate::part_types;
pub use body::Body;
pub use function::Instances;
pub use heap::Heaps;
pub use place::Place;
pub use scope::Scope;
