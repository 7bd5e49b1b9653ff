//! The sizes past which input is refused with one diagnostic.

/// Bytes of source in one compilation, counting a file each time that it is included.
pub const SOURCE_BYTES: usize = 64 << 20;
/// Depth of expressions, blocks, macros and includes.
pub const NESTING: usize = 256;
/// Tokens that macros may produce in one compilation.
pub const MACRO_TOKENS: usize = 16_000_000;
/// Nodes in one material graph.
pub const GRAPH_NODES: usize = 1_000_000;
/// Diagnostics in one compilation, past which an error ends it.
pub const DIAGNOSTICS: usize = 100_000;
/// What is said then.
pub const TOO_MANY_DIAGNOSTICS: &str =
    "there are more than 100,000 diagnostics, and the rest are left out";
