//! The stages of one program, taken together.

swizzle_core::codes! {
    /// Two stages are written in versions of GLSL that cannot be linked.
    ///
    /// If one stage is GLSL ES, all must have its `#version`. A WebGL shader without that line is
    /// GLSL ES 1.00. Desktop versions may be mixed, and so may any for Vulkan.
    VERSION_MISMATCH = Error "version-mismatch";
    /// A stage reads an input that the stage before does not output.
    ///
    /// An input with a `location` is matched by that, and any other by its name.
    MISSING_VARYING = Error "missing-varying";
    /// An output and the input that it feeds have different types or qualifiers.
    VARYING_MISMATCH = Error "varying-mismatch";
    /// Two stages declare one uniform or block differently.
    ///
    /// They must agree in type, members, layout and binding, and in GLSL ES in precision, down to
    /// each member of a struct. Note that `int` is `highp` in a vertex shader and `mediump` in a
    /// fragment shader unless it says otherwise.
    UNIFORM_MISMATCH = Error "uniform-mismatch";
    /// Two stages see a member of one Vulkan block at different offsets.
    ///
    /// Vulkan allows it, and one of the two is almost certainly reading the wrong bytes.
    BLOCKS_DIFFER = Warning "blocks-differ";
    /// The varyings need more rows than the target guarantees.
    ///
    /// A row has four components. Small varyings share rows, and an array or a matrix takes one for
    /// each element or column. WebGL 1 and GLSL ES 1.00 guarantee 8 rows, and later ones 15.
    TOO_MANY_VARYINGS = Error "too-many-varyings";
    /// The uniforms that a WebGL shader uses need more than 4,096 rows.
    ///
    /// They are packed as varyings are, so each element of an array takes a row. Many devices have
    /// fewer rows than this, and a fragment shader is guaranteed only 16 in WebGL 1 and 224 in
    /// WebGL 2. Put large data into a texture.
    TOO_MANY_UNIFORMS = Error "too-many-uniforms";
    /// The vertex inputs or the fragment outputs need more locations than there are.
    TOO_MANY_LOCATIONS = Error "too-many-locations";
}
