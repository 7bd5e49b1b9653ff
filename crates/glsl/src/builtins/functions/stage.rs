//! The functions of particular raster stages, and debugging.
#![allow(non_upper_case_globals)]

use super::notation::*;

const DERIVATIVES: Gate = Gate::since(110, 300).or(&[OES_standard_derivatives]).with_derivatives();
const DERIVATIVE_CONTROL: Gate = Gate::desktop(450)
    .or(&[ARB_derivative_control, KHR_compute_shader_derivatives, NV_compute_shader_derivatives])
    .with_derivatives()
    .needs(Cap::DerivativeControl);
const INTERPOLATE: Gate =
    SAMPLE_INTERPOLATION.only(Stages::FRAGMENT).needs(Cap::InterpolationFunction);
const EMIT: Gate = GEOMETRY.only(Stages::GEOMETRY);
const STREAMS: Gate = DESKTOP_GPU_SHADER5.only(Stages::GEOMETRY).needs(Cap::GeometryStreams);

const ABORT: Gate = Gate::with(&[EXT_abort])
    .vulkan()
    .needs_newer(newer::capability::ABORT)
    .needs_newer(newer::capability::CONSTANT_DATA);

const interpolant: Pattern = role(Role::Interpolant, genT);

functions! {
    /// How `p` changes to the next fragment in x.
    dFdx { DERIVATIVES, SHORT_FLOATS => genT (p: genT) = Core(Op::DPdx); }
    /// How `p` changes to the next fragment in y.
    dFdy { DERIVATIVES, SHORT_FLOATS => genT (p: genT) = Core(Op::DPdy); }
    /// The summed magnitudes of both derivatives.
    fwidth { DERIVATIVES, SHORT_FLOATS => genT (p: genT) = Core(Op::Fwidth); }
    /// How `p` changes to the next fragment in x, from this fragment's own row and column.
    dFdxFine { DERIVATIVE_CONTROL, SHORT_FLOATS => genT (p: genT) = Core(Op::DPdxFine); }
    /// How `p` changes to the next fragment in y, from this fragment's own row and column.
    dFdyFine { DERIVATIVE_CONTROL, SHORT_FLOATS => genT (p: genT) = Core(Op::DPdyFine); }
    /// The summed magnitudes of both derivatives, from this fragment's own row and column.
    fwidthFine { DERIVATIVE_CONTROL, SHORT_FLOATS => genT (p: genT) = Core(Op::FwidthFine); }
    /// How `p` changes to the next fragment in x, perhaps shared by its 2×2 quad.
    dFdxCoarse { DERIVATIVE_CONTROL, SHORT_FLOATS => genT (p: genT) = Core(Op::DPdxCoarse); }
    /// How `p` changes to the next fragment in y, perhaps shared by its 2×2 quad.
    dFdyCoarse { DERIVATIVE_CONTROL, SHORT_FLOATS => genT (p: genT) = Core(Op::DPdyCoarse); }
    /// The summed magnitudes of both derivatives, perhaps shared by its 2×2 quad.
    fwidthCoarse { DERIVATIVE_CONTROL, SHORT_FLOATS => genT (p: genT) = Core(Op::FwidthCoarse); }
    /// An input's value at a point inside both pixel and primitive.
    interpolateAtCentroid { INTERPOLATE, SHORT_FLOATS => genT (input: interpolant) = Ext(Std::InterpolateAtCentroid); }
    /// An input's value at one sample of the pixel.
    interpolateAtSample { INTERPOLATE, SHORT_FLOATS => genT (input: interpolant, sample: int) = Ext(Std::InterpolateAtSample); }
    /// An input's value at an offset from the pixel's centre.
    interpolateAtOffset { INTERPOLATE, SHORT_FLOATS => genT (input: interpolant, offset: of_t(Size::Is(2))) = Ext(Std::InterpolateAtOffset); }
    /// An `__explicitInterpAMD` input's value at one corner of the triangle.
    interpolateAtVertexAMD {
        EXPLICIT_INTERPOLATION.only(Stages::FRAGMENT).needs(Cap::InterpolationFunction), kinds(&[F32, I32, U32, F16]) => genT (input: interpolant, vertex: constant(uint)) =
            Vendor(Set::ExplicitVertexParameter, 1);
    }
    /// Waits until no other fragment of this pixel or sample is between this call and its end.
    beginInvocationInterlockARB { INTERLOCK, ONE => void () = Core(Op::BeginInvocationInterlockEXT); }
    /// Lets the next fragment of this pixel or sample in.
    endInvocationInterlockARB { INTERLOCK, ONE => void () = Core(Op::EndInvocationInterlockEXT); }
    /// Whether this invocation is now a helper, whose outputs are dropped.
    helperInvocationEXT { DEMOTE.only(Stages::FRAGMENT), ONE => boolean () = Core(Op::IsHelperInvocationEXT); }
    /// The vertex position as the fixed-function pipeline computes it.
    ftransform { FIXED_FUNCTION.only(Stages::VERTEX), ONE => vec4 () = FixedTransform; }
    /// Adds the outputs' values to the current primitive as a vertex.
    EmitVertex { EMIT, ONE => void () = Core(Op::EmitVertex); }
    /// Ends the current primitive.
    EndPrimitive { EMIT, ONE => void () = Core(Op::EndPrimitive); }
    /// `EmitVertex` on one stream.
    EmitStreamVertex { STREAMS, ONE => void (stream: constant(int)) = Core(Op::EmitStreamVertex); }
    /// `EndPrimitive` on one stream.
    EndStreamPrimitive { STREAMS, ONE => void (stream: constant(int)) = Core(Op::EndStreamPrimitive); }
    /// Ends the task and launches this many mesh workgroups.
    EmitMeshTasksEXT { MESH.only(Stages::TASK), ONE => void (x: uint, y: uint, z: uint) = Core(Op::EmitMeshTasksEXT); }
    /// Says how many vertices and primitives the workgroup outputs.
    SetMeshOutputsEXT {
        MESH.only(Stages::MESH), ONE => void (vertices: uint, primitives: uint) = Core(Op::SetMeshOutputsEXT);
    }
    /// Writes four indices of the mesh, one from each byte.
    writePackedPrimitiveIndices4x8NV {
        MESH_NV.only(Stages::MESH), ONE => void (offset: uint, indices: uint) = Core(Op::WritePackedPrimitiveIndices4x8NV);
    }
    /// Stops the device, with a message that the application can read.
    abortEXT { ABORT, ONE => void (format: optional(exact(Type::String)), values: rest) = Abort; }
    /// Prints the values that follow the format through the validation layer.
    debugPrintfEXT { Gate::with(&[EXT_debug_printf]).vulkan(), ONE => void (format: exact(Type::String), values: rest) = DebugPrintf; }
}
