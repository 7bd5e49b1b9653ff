//! What stands outside functions: types, constants, variables and the entry point.

mod constants;
mod decorations;
mod entry;
mod shapes;
mod types;
mod variables;

pub use decorations::Holder;
pub use types::{Form, TypeCache};
pub use variables::{Interface, is_static};
pub use {constants::literal, types::is_written};
