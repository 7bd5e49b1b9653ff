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
    /// An include of a chunk is not spelled as Three.js looks for it.
    ///
    /// Three.js finds `#include`, then one or more spaces, then `<name>`. It leaves a tab, a missing
    /// space or `# include` to WebGL, which has no includes.
    CHUNK_SPELLING = Error "chunk-spelling";
    /// The shader of a Three.js material has a `#version` line.
    ///
    /// Three.js puts text in front of every shader, and `#version` must come first. Remove the
    /// line, and set the material's `glslVersion` instead.
    VERSION_IN_MATERIAL = Error "version-in-material";
    /// An `onBeforeCompile` looks for text that the material's shader does not have.
    ///
    /// `replace` then changes nothing, and says nothing. This often follows an upgrade, since
    /// Three.js renames chunks from time to time. The text inside a chunk can't be found either,
    /// because chunks are included only afterwards.
    PATCH_MATCHES_NOTHING = Warning "patch-matches-nothing";
    /// A key of a material's `uniforms` is no uniform of its shaders.
    ///
    /// The engine ignores such a key, so a misspelt one leaves the uniform at 0.
    UNKNOWN_UNIFORM = Warning "unknown-uniform";
    /// A shader reads a uniform that its material's `uniforms` lack, and that no script mentions.
    ///
    /// It is 0, or a black texture.
    UNSET_UNIFORM = Warning "unset-uniform";
    /// The value of a uniform is not of the kind that the shader declares.
    ///
    /// A `vec3` needs a vector of at least three lanes, a colour or an array, and a `float` a number.
    UNIFORM_VALUE = Warning "uniform-value";
    /// A name that nothing declares is taken for a define that is set elsewhere.
    ///
    /// Some script of the project, or Three.js, may set a define of that name, so it is no
    /// error, and the shader counts as checked in part. Turn this on to see which names those are.
    /// `-D` or `define` in `swizzle.toml` gives one a value.
    ASSUMED_DEFINE = Style "assumed-define";
}
