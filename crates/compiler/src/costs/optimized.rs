//! Counts what `-O` leaves of a shader, where the figures can be trusted.

use swizzle_spirv::Remains;

use crate::{Analysis, Coverage, Shader};

/// Why there are no figures for a shader.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Uncounted {
    #[error("it has no `main`")]
    Library,
    #[error("its stage is unknown")]
    UnknownStage,
    #[error("a script or the build fills in a part of it")]
    PartlyUnknown,
    #[error("an engine makes it a part of its own shader")]
    PartOfEnginesShader,
    /// With what the back end says.
    #[error("{0}")]
    NotLowered(String),
}

impl Analysis {
    /// Whether all that the shader does is in its module.
    pub(super) fn require_whole(&self, shader: &Shader) -> Result<(), Uncounted> {
        let (module, view) = (&shader.module, self.view(shader));
        if module.main.is_none() {
            Err(Uncounted::Library)
        } else if module.language.stage.is_none() {
            Err(Uncounted::UnknownStage)
        } else if !shader.is_sound
            || shader.coverage == Coverage::Part
            || !module.preprocessing.unknown.is_empty()
        {
            Err(Uncounted::PartlyUnknown)
        } else if view.is_part_of_engines_shader() && !view.is_patched() {
            Err(Uncounted::PartOfEnginesShader)
        } else {
            Ok(())
        }
    }

    pub(super) fn remains_of(&self, shader: &Shader) -> Result<Remains, Uncounted> {
        self.require_whole(shader)?;
        swizzle_spirv::remains(&shader.module, &self.sources)
            .map_err(|obstacle| Uncounted::NotLowered(obstacle.message))
    }
}
