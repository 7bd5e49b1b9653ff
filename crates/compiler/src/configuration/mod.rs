//! How a shader's stage, version and target are chosen, and the evidence for each.
//!
//! `rules` decides from the settings, the file's name and the shader's active text. Where those
//! are silent, `neighbours` asks the shaders beside it. No choice depends on a count of errors.

pub(crate) mod file_name;
pub(crate) mod neighbours;
pub(crate) mod rules;

use std::fmt;

use swizzle_core::Site;

/// Why a shader was compiled as it was. The values themselves are in its module's language.
#[derive(Clone, Debug)]
pub struct ShaderEvidence {
    pub stage: Evidence,
    pub version: Evidence,
    pub target: Evidence,
    /// What an engine was taken to add, each as a sentence with its reason.
    pub engine: Vec<String>,
}

/// It prints as the clause that follows "because".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// An option, or a key of `swizzle.toml`.
    Setting,
    FileName,
    /// Some of the shader's active text.
    Text(Site),
    /// Some text of a shader in the same folder or program.
    Neighbour(Site),
    /// The built-ins and keywords that a shader for the web uses.
    Words,
    /// The shader has an output, and writes no position.
    OutputWithoutPosition(Site),
    /// The script that holds the shader, or the engine that the project uses.
    Engine,
    StageOfVulkan,
    VersionBeforeVulkan,
    /// There is none, so the default holds.
    Absent,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Evidence::Setting => f.write_str("a setting says so"),
            Evidence::FileName => f.write_str("the file's name says so"),
            Evidence::Text(site) => write!(f, "{site} has `{}`", site.first_line()),
            Evidence::Neighbour(site) => {
                write!(f, "its neighbour has `{}` at {site}", site.first_line())
            }
            Evidence::OutputWithoutPosition(site) => {
                write!(f, "{site} declares an output, and nothing writes a position")
            }
            Evidence::Words => f.write_str("of the words that it uses"),
            Evidence::Engine => f.write_str("the script or the engine says so"),
            Evidence::StageOfVulkan => f.write_str("only Vulkan has this stage"),
            Evidence::VersionBeforeVulkan => f.write_str("Vulkan does not have this version"),
            Evidence::Absent => f.write_str("nothing says otherwise"),
        }
    }
}
