//! Every kind of diagnostic, of every crate.

use swizzle_core::{Code, nearest_name};

swizzle_core::codes! {
    /// A file is larger than 64 MiB.
    ///
    /// Split it, or leave it out with `exclude` in `swizzle.toml`.
    FILE_TOO_LARGE = Error "file-too-large";

    /// A shader's stage can't be told.
    ///
    /// Name the file `NAME.frag` or the like, write `#pragma shader_stage(fragment)`, or give `--stage`.
    /// A pragma has to name a stage, and all those of one shader the same.
    UNKNOWN_STAGE = Error "unknown-stage";

    /// Many shaders lack something that their build supplies, and that Swizzle has not been told of.
    ///
    /// It may be an include folder, a define, a version, or names from a prelude. The error stands
    /// for all the errors that follow from that, and gives the lines of `swizzle.toml` that settle
    /// it. The other diagnostics of these shaders are those that remain once the lines are added.
    MISSING_SETTING = Error "missing-setting";

    /// `--auto-map` could not number a shader together with another stage of its program.
    ///
    /// That stage does not compile with this build's options, so the two may disagree about their
    /// locations and bindings. Mend it, or move the defines that it needs into `swizzle.toml`.
    NUMBERED_APART = Warning "numbered-apart";

    /// `-std` gives another version than the shader's `#version`.
    ///
    /// Only the stand-in for glslc warns of this, as glslc does. The option decides.
    OVERRIDDEN_VERSION = Warning "overridden-version";

    /// A `swizzle:` comment names a lint that does not exist, or an error.
    ///
    /// Such a comment silences nothing. Errors can't be silenced.
    UNKNOWN_LINT = Warning "unknown-lint";
}

/// The codes under the headings of the reference page.
pub fn by_topic() -> Vec<(&'static str, Vec<&'static Code>)> {
    vec![
        ("GLSL", swizzle_glsl::codes::all().collect()),
        ("Cost and style", swizzle_cost::codes::ALL.to_vec()),
        ("SPIR-V", swizzle_spirv::codes::ALL.to_vec()),
        #[cfg(feature = "web")]
        ("Scripts and Three.js", swizzle_web::codes::ALL.to_vec()),
        #[cfg(feature = "dreamshader")]
        ("DreamShader", swizzle_dream::codes::all().collect()),
        ("Files and settings", ALL.to_vec()),
    ]
}

pub fn all() -> impl Iterator<Item = &'static Code> {
    by_topic().into_iter().flat_map(|(_, codes)| codes)
}

/// The code called `id`, in any letter case, or a message that offers a near one.
pub fn find(id: &str) -> Result<&'static Code, String> {
    all().find(|code| code.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
        match nearest_name(id, all().map(|code| code.id)) {
            Some(near) => format!("there is no diagnostic `{id}`; did you mean `{near}`?"),
            None => format!("there is no diagnostic `{id}`; `swizzle explain` lists them"),
        }
    })
}

#[test]
fn every_code_is_declared_once_and_explained() {
    let mut seen = std::collections::HashSet::new();
    for code in all() {
        assert!(seen.insert(code.id), "{} is declared twice", code.id);
        assert!(code.explanation().len() > 10, "{} is not explained", code.id);
    }
}
