//! What a caller wants of one analysis.

use crate::Error;

/// The default checks each variant that the settings list, and keeps what a build needs.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub detail: Detail,
    pub variants: Variants,
    /// Whether [`Analysis::shaders`](crate::Analysis::shaders) gets those of every variant, and
    /// not only of the first.
    pub keeps_every_variant: bool,
    /// Whether the stages that one file holds under different defines are linked.
    pub links_halves: bool,
    /// Asked between compilations. If it says yes, the call ends with [`Error::Cancelled`].
    pub is_cancelled: Option<&'a (dyn Fn() -> bool + Sync)>,
}

/// How much is recorded beside the diagnostics and the typed modules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    Plain,
    /// Where each name is declared and used, and what each swizzle of a material costs.
    Names,
    /// That, and what an editor shows at a byte offset of the file.
    Editor { cursor: Option<u32> },
}

/// Under which defines a shader is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variants {
    /// Only with the first value of each define that the settings list values for.
    First,
    /// With each combination of the listed values.
    #[default]
    Listed,
    /// With those, and then with further defines until every `#if` branch has been compiled.
    AllBranches,
}

impl Request<'_> {
    pub(crate) fn stop_if_cancelled(&self) -> Result<(), Error> {
        match self.is_cancelled {
            Some(is_cancelled) if is_cancelled() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
