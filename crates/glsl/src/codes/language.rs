//! Versions, stages, extensions, targets and limits.

swizzle_core::codes! {
    /// The shader uses something that its version of GLSL does not have.
    ///
    /// The message names the `#version` or the `#extension` that brings it, if there is one.
    /// A file without `#version` is GLSL ES 1.00 if it sets a precision, and GLSL 1.10 otherwise;
    /// `--std` overrides both.
    NEEDS_VERSION = Error "needs-version";
    /// The shader uses something that its version of GLSL has dropped.
    ///
    /// `attribute` and `varying` became `in` and `out`, `texture2D` became `texture`, and
    /// `gl_FragColor` became an `out vec4` that you declare. On the desktop, the `compatibility`
    /// profile keeps the old forms.
    REMOVED_FEATURE = Error "removed-feature";
    /// The shader uses something that belongs to another stage.
    ///
    /// If the stage was guessed wrongly, give it with `--stage` or `#pragma shader_stage(…)`.
    WRONG_STAGE = Error "wrong-stage";
    /// The shader uses something that only Vulkan has, such as `set` or `push_constant`.
    ///
    /// Choose a Vulkan target with `--target-env`.
    NEEDS_VULKAN = Error "needs-vulkan";
    /// The shader uses something that Vulkan took out of GLSL.
    ///
    /// Vulkan has no uniforms outside blocks, atomic counters, subroutines or fixed-function
    /// state, and calls `gl_VertexID` `gl_VertexIndex`. For OpenGL, give `--target-env opengl`.
    NOT_IN_VULKAN = Error "not-in-vulkan";
    /// The shader is valid GLSL, and SPIR-V has no way to say it.
    ///
    /// SPIR-V has no subroutines, and none of the fixed-function state, such as
    /// `gl_ModelViewMatrix`. Pass such values as uniforms.
    NOT_IN_SPIRV = Error "not-in-spirv";
    /// The shader breaks a rule that WebGL adds to GLSL ES.
    ///
    /// In GLSL ES 1.00, WebGL allows only `for` loops with a constant start, bound and step, and
    /// indexes only by constants and loop counters. In every version it reserves names that start
    /// with `webgl_`, and limits the length of names and the nesting of structs. A macro may not
    /// expand to `defined`, and `#line` takes no file name.
    WEBGL_RESTRICTION = Error "webgl-restriction";
    /// `#version` names no version, stands too late, or does not suit the target.
    ///
    /// Only comments and white space may come before it. In GLSL ES 3.00 and later it must be on
    /// the first line. Vulkan needs 1.40 or ES 3.10 at least.
    BAD_VERSION = Error "bad-version";
    /// The shader requires an extension that is not supported for its version and target.
    ///
    /// With `enable` in place of `require` this is only a warning, and `#ifdef` on the
    /// extension's name tells whether it is there.
    UNSUPPORTED_EXTENSION = Error "unsupported-extension";
    /// The shader enables an extension that is not supported for its version and target.
    ///
    /// The directive has no effect, so whatever the extension would add is unknown.
    IGNORED_EXTENSION = Warning "ignored-extension";
    /// The specification forbids this, and common compilers accept it.
    ///
    /// It is compiled as they compile it. A stricter driver may refuse it.
    NONSTANDARD = Warning "nonstandard";
    /// The input is past one of the compiler's limits.
    ///
    /// They are 64 MiB of source; nesting of 256 in expressions, blocks, types, macros and includes;
    /// 16 million tokens from macros; 16 million scalars in constants; and 100,000 diagnostics.
    /// Checking stops at this error.
    LIMIT_EXCEEDED = Error "limit-exceeded";
}
