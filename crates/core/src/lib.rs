//! What Swizzle's two languages share: sources and spans, diagnostics, flat storage,
//! constant arithmetic and the [`Swizzle`] type.

mod arena;
pub mod branches;
mod diagnostic;
mod include;
pub mod index;
mod intern;
pub mod limits;
mod number;
pub mod raw;
mod scalar;
mod site;
mod source;
mod span;
mod suggest;
mod swizzle;
mod tiny_float;
pub mod word;

pub use arena::{Arena, Id, List, ListArena};
pub use diagnostic::{Code, Diagnostic, Edit, Fix, Label, Policy, Severity, count};
pub use include::{FilePath, IncludeError, IncludeRequest, Includer, MemoryIncluder, SourceFile};
pub use intern::{Interner, Symbol};
pub use number::{Arithmetic, Number};
pub use scalar::ScalarKind;
pub use site::Site;
pub use source::{FileId, LineMarker, Location, Origin, Segment, Source, SourceMap};
pub use span::Span;
pub use suggest::{near_names, nearest_name};
pub use swizzle::{LetterSet, Selector, Swizzle, SwizzleError, SwizzleFault, SwizzleRules};
