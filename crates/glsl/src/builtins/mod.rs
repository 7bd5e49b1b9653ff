//! The built-in functions and variables, as static data.
//!
//! A family of overloads is one generic [`Signature`]. The checker expands a function's
//! signatures the first time that a shader calls it, so start-up does no work.

mod functions;
mod lowering;
mod name_table;
mod role;
mod signature;
mod variables;

pub use functions::{function, functions};
pub use lowering::*;
pub use role::{Located, Marking, ParameterType, Role, TypeClass};
pub use signature::{BuiltinFunction, Overload, Parameter, Signature};
pub use variables::{
    BuiltinType, BuiltinVariable, Kind, PerVertex, limit, variables, variables_named,
};
pub(crate) use variables::{Length, per_vertex_members};
