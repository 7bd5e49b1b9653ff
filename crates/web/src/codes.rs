//! Every diagnostic about scripts and Three.js.

swizzle_core::codes! {
    /// A script that mentions shaders could not be parsed, so some or all of them were not checked.
    ///
    /// Swizzle reads JavaScript, TypeScript and JSX. Leave other files out with `exclude` in
    /// `swizzle.toml`.
    SCRIPT_NOT_PARSED = Warning "script-not-parsed";
    /// `#include <name>` names a chunk that the installed Three.js does not have.
    ///
    /// Three.js throws an error for it. Chunks are renamed from time to time, as
    /// `encodings_fragment` became `colorspace_fragment`. A chunk that some script of the project
    /// adds to `ShaderChunk` is accepted.
    UNKNOWN_CHUNK = Error "unknown-chunk";
    /// The shader of a Three.js material has a `#version` line.
    ///
    /// Three.js puts text in front of every shader, and `#version` must come first. Remove the
    /// line, and set the material's `glslVersion` instead.
    VERSION_IN_MATERIAL = Error "version-in-material";
    /// A name that nothing declares is taken for a define that is set elsewhere.
    ///
    /// A name in capitals may come from the `defines` of a material in another file, so it is no
    /// error, and the shader counts as checked in part. Turn this on to see which names those are.
    /// `-D` or `define` in `swizzle.toml` gives one a value.
    ASSUMED_DEFINE = Style "assumed-define";
}
