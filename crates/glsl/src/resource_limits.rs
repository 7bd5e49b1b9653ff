//! Limits that the caller sets in place of the built-in ones.

use crate::builtins::{self, Kind};

/// The limits of glslang's configuration files that no built-in constant shows.
#[rustfmt::skip]
const WITHOUT_CONSTANT: [&str; 24] = [
    "MaxMeshOutputVerticesEXT", "MaxMeshOutputPrimitivesEXT", "MaxMeshViewCountEXT",
    "MaxMeshWorkGroupSizeX_EXT", "MaxMeshWorkGroupSizeY_EXT", "MaxMeshWorkGroupSizeZ_EXT",
    "MaxTaskWorkGroupSizeX_EXT", "MaxTaskWorkGroupSizeY_EXT", "MaxTaskWorkGroupSizeZ_EXT",
    "MaxMeshWorkGroupSizeX_NV", "MaxMeshWorkGroupSizeY_NV", "MaxMeshWorkGroupSizeZ_NV",
    "MaxTaskWorkGroupSizeX_NV", "MaxTaskWorkGroupSizeY_NV", "MaxTaskWorkGroupSizeZ_NV",
    // These are about GLSL ES 1.00, which has no SPIR-V.
    "nonInductiveForLoops", "whileLoops", "doWhileLoops", "generalUniformIndexing",
    "generalAttributeMatrixVectorIndexing", "generalVaryingIndexing", "generalSamplerIndexing",
    "generalVariableIndexing", "generalConstantMatrixVectorIndexing",
];

/// Values for the built-in constants, such as `gl_MaxDrawBuffers`, and for the checks that use them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ResourceLimits {
    /// By glslang's name. The last entry of a name counts.
    values: Vec<(Box<str>, i32)>,
}

impl ResourceLimits {
    /// Sets a limit by the name that glslang's configuration files have for it: `MaxLights`,
    /// `MaxComputeWorkGroupSizeX`.
    pub fn set(&mut self, name: &str, value: i32) -> Result<(), String> {
        let has_lanes = |stem: &str, count: usize| {
            builtins::variables_named(&format!("gl_{stem}"))
                .any(|row| matches!(row.kind, Kind::Constant(lanes) if lanes.len() == count))
        };
        let is_constant = (name.starts_with("Max") || name.starts_with("Min"))
            && (has_lanes(name, 1)
                || name.strip_suffix(['X', 'Y', 'Z']).is_some_and(|stem| has_lanes(stem, 3)));
        if !is_constant && !WITHOUT_CONSTANT.contains(&name) {
            return Err(format!("there is no resource limit `{name}`"));
        }
        self.values.push((name.into(), value));
        Ok(())
    }

    pub(crate) fn get(&self, name: &str) -> Option<i32> {
        self.values.iter().rfind(|(own, _)| **own == *name).map(|&(_, value)| value)
    }

    /// The value that is set for one lane of the built-in constant `name`.
    pub(crate) fn of_constant(&self, name: &str, lane: usize) -> Option<i32> {
        let stem = name.strip_prefix("gl_")?;
        let is_named = |own: &str| {
            own.strip_prefix(stem)
                .is_some_and(|axis| axis.is_empty() || axis == ["X", "Y", "Z"][lane])
        };
        self.values.iter().rfind(|(own, _)| is_named(own)).map(|&(_, value)| value)
    }
}
