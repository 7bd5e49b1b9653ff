//! Every diagnostic of the SPIR-V back end.

swizzle_core::codes! {
    /// An input, an output or a uniform outside a block has no location.
    ///
    /// SPIR-V matches these by number, not by name. Write `layout(location = N)`, or give
    /// `--auto-map` to number them in order of declaration.
    MISSING_LOCATION = Error "missing-location";
    /// A block, sampler or image has no binding.
    ///
    /// SPIR-V finds resources by number, not by name. Write `layout(binding = N)`, or give
    /// `--auto-map` to number them in order of declaration.
    MISSING_BINDING = Error "missing-binding";
    /// The shader needs a later version of SPIR-V than its target has.
    ///
    /// Subgroup operations need `--target-env vulkan1.1`. Ray tracing and mesh shaders need
    /// `vulkan1.2`.
    NEEDS_NEWER_TARGET = Error "needs-newer-target";
    /// The shader is past one of the limits of SPIR-V.
    ///
    /// A module has at most 4,194,303 values; an instruction, such as a constant array, at most
    /// 65,535 words; a struct 16,383 members; a `switch` 16,383 cases; and a function 255 parameters.
    SPIRV_LIMIT = Error "spirv-limit";
    /// The shader does something that GLSL can say and Vulkan forbids.
    ///
    /// A mesh shader may not read its outputs, nor set more vertices or primitives than its
    /// `layout(…) out` allows.
    FORBIDDEN_IN_SPIRV = Error "spirv-forbids";
    /// The shader is valid, and writing it as SPIR-V is not supported.
    ///
    /// The message says which construct it is.
    NOT_SUPPORTED_IN_SPIRV = Error "spirv-not-supported";
}
