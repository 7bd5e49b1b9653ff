//! The functions of particular raster stages, and debugging.
#![allow(non_upper_case_globals)]

use super::notation::*;

const DERIVATIVES: Gate =
    Gate::since(110, 300).or(&[OES_standard_derivatives]).only(Stages::FRAGMENT);
const DERIVATIVE_CONTROL: Gate =
    Gate::desktop(450).or(&[ARB_derivative_control]).only(Stages::FRAGMENT);
const INTERPOLATE: Gate = SAMPLE_INTERPOLATION.only(Stages::FRAGMENT);
const EMIT: Gate = GEOMETRY.only(Stages::GEOMETRY);
const STREAMS: Gate = DESKTOP_GPU_SHADER5.only(Stages::GEOMETRY);

const interpolant: Pattern = role(Role::Interpolant, genF);

functions! {
    /// How `p` changes to the next fragment in x.
    dFdx { DERIVATIVES, ONE => genF (p: genF) = Core(Op::DPdx); }
    /// How `p` changes to the next fragment in y.
    dFdy { DERIVATIVES, ONE => genF (p: genF) = Core(Op::DPdy); }
    /// The summed magnitudes of both derivatives.
    fwidth { DERIVATIVES, ONE => genF (p: genF) = Core(Op::Fwidth); }
    /// How `p` changes to the next fragment in x, from this fragment's own row and column.
    dFdxFine { DERIVATIVE_CONTROL, ONE => genF (p: genF) = Core(Op::DPdxFine); }
    /// How `p` changes to the next fragment in y, from this fragment's own row and column.
    dFdyFine { DERIVATIVE_CONTROL, ONE => genF (p: genF) = Core(Op::DPdyFine); }
    /// The summed magnitudes of both derivatives, from this fragment's own row and column.
    fwidthFine { DERIVATIVE_CONTROL, ONE => genF (p: genF) = Core(Op::FwidthFine); }
    /// How `p` changes to the next fragment in x, perhaps shared by its 2×2 quad.
    dFdxCoarse { DERIVATIVE_CONTROL, ONE => genF (p: genF) = Core(Op::DPdxCoarse); }
    /// How `p` changes to the next fragment in y, perhaps shared by its 2×2 quad.
    dFdyCoarse { DERIVATIVE_CONTROL, ONE => genF (p: genF) = Core(Op::DPdyCoarse); }
    /// The summed magnitudes of both derivatives, perhaps shared by its 2×2 quad.
    fwidthCoarse { DERIVATIVE_CONTROL, ONE => genF (p: genF) = Core(Op::FwidthCoarse); }
    /// An input's value at a point inside both pixel and primitive.
    interpolateAtCentroid { INTERPOLATE, ONE => genF (input: interpolant) = Ext(Std::InterpolateAtCentroid); }
    /// An input's value at one sample of the pixel.
    interpolateAtSample { INTERPOLATE, ONE => genF (input: interpolant, sample: int) = Ext(Std::InterpolateAtSample); }
    /// An input's value at an offset from the pixel's centre.
    interpolateAtOffset { INTERPOLATE, ONE => genF (input: interpolant, offset: vec2) = Ext(Std::InterpolateAtOffset); }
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
    /// Prints the values that follow the format through the validation layer.
    debugPrintfEXT { Gate::with(&[EXT_debug_printf]).vulkan(), ONE => void (format: exact(Type::String)) = DebugPrintf; }
}
