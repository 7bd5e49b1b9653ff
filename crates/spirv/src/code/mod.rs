//! The bodies of functions.

mod aggregate;
mod body;
mod builtin;
mod construct;
mod control;
mod descriptor;
mod expression;
mod function;
mod image;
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
pub use place::Place;
pub use scope::Scope;
