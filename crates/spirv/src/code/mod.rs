//! The bodies of functions.

mod aggregate;
mod body;
mod builtin;
mod construct;
mod control;
mod expression;
mod function;
mod image;
mod operator;
mod place;
mod precision;
mod scope;
mod statement;

pub use aggregate::part_types;
pub use body::Body;
pub use function::Instances;
pub use place::Place;
pub use precision::is_reduced;
pub use scope::Scope;
