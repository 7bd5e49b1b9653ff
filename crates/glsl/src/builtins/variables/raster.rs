//! The variables of the graphics stages.
#![allow(non_upper_case_globals)]

use super::notation::*;

const VERTEX: Stages = Stages::VERTEX;
const FRAGMENT: Stages = Stages::FRAGMENT;
const BEFORE_GEOMETRY: Stages = VERTEX.union(Stages::TESS_EVALUATION);
/// For what is only ever reached as a member of an array of blocks.
pub const NOWHERE: Stages = Stages::empty();

const DRAW_PARAMETERS: Gate =
    Gate::with(&[ARB_shader_draw_parameters]).only(VERTEX).needs(Cap::DrawParameters);
const DRAWS: Gate = Gate::desktop(460).only(VERTEX).needs(Cap::DrawParameters);
const LAYER_ARRAY: Gate =
    Gate::with(&[ARB_shader_viewport_layer_array, NV_viewport_array2]).only(BEFORE_GEOMETRY);
const CONTROL_LAYERS: Gate = Gate::with(&[NV_viewport_array2]).only(Stages::TESS_CONTROL);
const SAMPLES: Gate = Gate::since(400, 320).or(&[ARB_sample_shading, OES_sample_variables]);
const SHADING_RATE: Gate =
    Gate::with(&[EXT_fragment_shading_rate]).vulkan().needs(Cap::FragmentShadingRateKHR);
const SECOND_COLOUR: Gate = DUAL_SOURCE_BLENDING.removed(NEVER, 300).only(FRAGMENT);
const CONTROL: Gate = TESSELLATION.only(Stages::TESS_CONTROL);
const EVALUATION: Gate = TESSELLATION.only(Stages::TESS_EVALUATION);
const MESH_STAGE: Gate = MESH.only(Stages::MESH);

const MESH_VERTEX: Kind = Kind::Member(PerVertex::MeshVertex);
pub const MESH_VERTEX_NV: Kind = Kind::Member(PerVertex::MeshVertexNv);
pub const MESH_PRIMITIVE_NV: Kind = Kind::Member(PerVertex::MeshPrimitiveNv);
const MESH_PRIMITIVE: Kind = Kind::Member(PerVertex::MeshPrimitive);
const PATCH_IN: Kind = Kind::Variable(Storage::Input, Flags::PATCH);
const PATCH_OUT: Kind = Kind::Variable(Storage::Output, Flags::PATCH);
pub const PRIMITIVE_OUT: Kind = Kind::Variable(Storage::Output, Flags::PER_PRIMITIVE);

pub const clip_distances: BuiltinType = Array(&float, Length::UpTo("gl_MaxClipDistances"));
pub const cull_distances: BuiltinType = Array(&float, Length::UpTo("gl_MaxCullDistances"));
const vertices: BuiltinType = Array(&Block(PerVertex::Vertex), Length::PerVertex);
const depth_range: BuiltinType = Struct(
    "gl_DepthRangeParameters",
    &[("near", Type::FLOAT), ("far", Type::FLOAT), ("diff", Type::FLOAT)],
);

variables! {
    /// The vertex's position in clip space.
    gl_Position {
        ALL.only(Stages::VERTEX_OUTPUT) => PER_VERTEX, vec4, Position;
        MESH.only(NOWHERE) => MESH_VERTEX, vec4, Position;
        MESH_NV.only(NOWHERE) => MESH_VERTEX_NV, vec4, Position;
    }
    /// The size of the point to draw, in pixels.
    gl_PointSize {
        ALL.only(Stages::VERTEX_OUTPUT) => PER_VERTEX, float, PointSize;
        MESH.only(NOWHERE) => MESH_VERTEX, float, PointSize;
        MESH_NV.only(NOWHERE) => MESH_VERTEX_NV, float, PointSize;
    }
    /// The distance to each clipping plane; what is negative is cut away.
    gl_ClipDistance {
        CLIP.only(Stages::VERTEX_OUTPUT) => PER_VERTEX, clip_distances, ClipDistance;
        CLIP.only(FRAGMENT) => IN, clip_distances, ClipDistance;
        MESH.only(NOWHERE) => MESH_VERTEX, clip_distances, ClipDistance;
        MESH_NV.only(NOWHERE) => MESH_VERTEX_NV, clip_distances, ClipDistance;
    }
    /// The distance to each culling plane; a primitive that is negative throughout is dropped.
    gl_CullDistance {
        CULL.only(Stages::VERTEX_OUTPUT) => PER_VERTEX, cull_distances, CullDistance;
        CULL.only(FRAGMENT) => IN, cull_distances, CullDistance;
        MESH.only(NOWHERE) => MESH_VERTEX, cull_distances, CullDistance;
        MESH_NV.only(NOWHERE) => MESH_VERTEX_NV, cull_distances, CullDistance;
    }
    /// The built-in outputs of the previous stage, for each vertex of the primitive.
    gl_in { ALL.only(Stages::PRIMITIVE) => IN, vertices; }
    /// The built-in outputs for each vertex of the patch.
    gl_out { CONTROL => OUT, vertices; }

    /// The index of the vertex. Vulkan calls it `gl_VertexIndex`.
    gl_VertexID { V130.only(VERTEX).opengl() => IN, int, VertexId; }
    /// The number of the instance, from 0. Vulkan has `gl_InstanceIndex`.
    gl_InstanceID {
        V140.only(VERTEX).opengl() => IN, int, InstanceId;
        RAY_TRACING.or(&[NV_ray_tracing]).only(Stages::RAY_GEOMETRY) => IN, int, InstanceId;
    }
    /// The index of the vertex, counting the draw's base vertex.
    gl_VertexIndex { Gate::VULKAN.only(VERTEX) => IN, int, VertexIndex; }
    /// The index of the instance, counting the draw's first instance.
    gl_InstanceIndex { Gate::VULKAN.only(VERTEX) => IN, int, InstanceIndex; }
    /// Which draw of a multi-draw command this is.
    gl_DrawID {
        DRAWS.or(&[ANGLE_multi_draw]) => IN, int, DrawIndex;
        DRAWS.or(&[EXT_mesh_shader, NV_mesh_shader]).only(Stages::TASK.union(Stages::MESH)) => IN, int, DrawIndex;
    }
    /// The draw's base vertex.
    gl_BaseVertex { DRAWS => IN, int, BaseVertex; }
    /// The draw's first instance.
    gl_BaseInstance { DRAWS => IN, int, BaseInstance; }
    /// Which draw of a multi-draw command this is.
    gl_DrawIDARB { DRAW_PARAMETERS.only(VERTEX.union(Stages::TASK).union(Stages::MESH)) => IN, int, DrawIndex; }
    /// The draw's base vertex.
    gl_BaseVertexARB { DRAW_PARAMETERS => IN, int, BaseVertex; }
    /// The draw's first instance.
    gl_BaseInstanceARB { DRAW_PARAMETERS => IN, int, BaseInstance; }
    /// The view that is being drawn.
    gl_ViewIndex { Gate::with(&[EXT_multiview]).vulkan().only(Stages::COMPUTE.union(Stages::RAY).complement()).needs(Cap::MultiView) => IN, int, ViewIndex; }
    /// The view that is being drawn.
    gl_ViewID_OVR { Gate::with(&[OVR_multiview]).needs(Cap::MultiView) => IN, uint, ViewIndex; }

    /// How many vertices the input patch has.
    gl_PatchVerticesIn { TESSELLATION.only(Stages::TESSELLATION) => IN, int, PatchVertices; }
    /// Which invocation for this patch or primitive this is.
    gl_InvocationID {
        CONTROL => IN, int, InvocationId;
        GPU_SHADER5.or(&[OES_geometry_shader, EXT_geometry_shader]).only(Stages::GEOMETRY) => IN, int, InvocationId;
    }
    /// How finely each edge of the patch is divided.
    gl_TessLevelOuter {
        CONTROL => PATCH_OUT, Array(&float, Length::Fixed(4)), TessLevelOuter;
        EVALUATION => PATCH_IN, Array(&float, Length::Fixed(4)), TessLevelOuter;
    }
    /// How finely the inside of the patch is divided.
    gl_TessLevelInner {
        CONTROL => PATCH_OUT, Array(&float, Length::Fixed(2)), TessLevelInner;
        EVALUATION => PATCH_IN, Array(&float, Length::Fixed(2)), TessLevelInner;
    }
    /// Where in the patch this vertex lies.
    gl_TessCoord { EVALUATION => IN, vec3, TessCoord; }
    /// The number of the input primitive in the draw.
    gl_PrimitiveIDIn { GEOMETRY.only(Stages::GEOMETRY) => IN, int, PrimitiveId; }
    /// The number of the primitive in the draw or geometry.
    gl_PrimitiveID {
        GEOMETRY.only(Stages::GEOMETRY) => OUT, int, PrimitiveId;
        GEOMETRY.only(FRAGMENT) => IN, int, PrimitiveId;
        ALL.only(Stages::TESSELLATION.union(Stages::RAY_GEOMETRY)) => IN, int, PrimitiveId;
        MESH.only(NOWHERE) => MESH_PRIMITIVE, int, PrimitiveId;
        MESH_NV.only(NOWHERE) => MESH_PRIMITIVE_NV, int, PrimitiveId;
    }
    /// The layer of the framebuffer that the primitive is drawn to.
    gl_Layer {
        GEOMETRY.only(Stages::GEOMETRY) => OUT, int, Layer;
        LAYER_ARRAY => OUT, int, Layer;
        CONTROL_LAYERS => OUT, int, Layer;
        Gate::since(430, 320).or(&[OES_geometry_shader, EXT_geometry_shader]).only(FRAGMENT) => IN, int, Layer;
        MESH.only(NOWHERE) => MESH_PRIMITIVE, int, Layer;
        MESH_NV.only(NOWHERE) => MESH_PRIMITIVE_NV, int, Layer;
    }
    /// The viewport that the primitive is drawn in.
    gl_ViewportIndex {
        Gate::desktop(410).or(&[ARB_viewport_array]).only(Stages::GEOMETRY) => OUT, int, ViewportIndex;
        LAYER_ARRAY => OUT, int, ViewportIndex;
        CONTROL_LAYERS => OUT, int, ViewportIndex;
        Gate::desktop(430).only(FRAGMENT) => IN, int, ViewportIndex;
        MESH.only(NOWHERE) => MESH_PRIMITIVE, int, ViewportIndex;
        MESH_NV.only(NOWHERE) => MESH_PRIMITIVE_NV, int, ViewportIndex;
    }
    /// Whether to drop the primitive.
    gl_CullPrimitiveEXT { MESH.only(NOWHERE) => MESH_PRIMITIVE, boolean, CullPrimitiveEXT; }
    /// How many pixels one fragment of the primitive should cover.
    gl_PrimitiveShadingRateEXT {
        SHADING_RATE.only(VERTEX.union(Stages::GEOMETRY)) => OUT, int, PrimitiveShadingRateKHR;
        SHADING_RATE.only(NOWHERE) => MESH_PRIMITIVE, int, PrimitiveShadingRateKHR;
    }
    /// The built-in outputs for each vertex of the mesh.
    gl_MeshVerticesEXT { MESH_STAGE => OUT, Array(&Block(PerVertex::MeshVertex), Length::PerVertex); }
    /// The built-in outputs for each primitive of the mesh.
    gl_MeshPrimitivesEXT { MESH_STAGE => PRIMITIVE_OUT, Array(&Block(PerVertex::MeshPrimitive), Length::PerVertex); }
    /// The vertex of each point.
    gl_PrimitivePointIndicesEXT { MESH_STAGE => OUT, Array(&uint, Length::PerVertex), PrimitivePointIndicesEXT; }
    /// The vertices of each line.
    gl_PrimitiveLineIndicesEXT { MESH_STAGE => OUT, Array(&uvec2, Length::PerVertex), PrimitiveLineIndicesEXT; }
    /// The vertices of each triangle.
    gl_PrimitiveTriangleIndicesEXT { MESH_STAGE => OUT, Array(&uvec3, Length::PerVertex), PrimitiveTriangleIndicesEXT; }

    /// The fragment's window position, depth and 1/w.
    gl_FragCoord { ALL.only(FRAGMENT) => IN, vec4, FragCoord; }
    /// Whether the primitive faces the viewer.
    gl_FrontFacing { ALL.only(FRAGMENT) => IN, boolean, FrontFacing; }
    /// Where in a point the fragment lies, from 0 to 1.
    gl_PointCoord { ALL.only(FRAGMENT) => IN, vec2, PointCoord; }
    /// Whether this invocation runs only to give its neighbours derivatives.
    gl_HelperInvocation { Gate::since(450, 310).only(FRAGMENT) => IN, boolean, HelperInvocation; }
    /// The fragment's colour. Later versions declare an `out vec4` instead.
    gl_FragColor { DEPRECATED.only(FRAGMENT) => OUT, vec4; }
    /// The fragment's colour for each draw buffer. Later versions declare `out` variables instead.
    gl_FragData { DEPRECATED.only(FRAGMENT) => OUT, Array(&vec4, Length::Limit("gl_MaxDrawBuffers")); }
    /// The second colour for blending, beside `gl_FragColor`.
    gl_SecondaryFragColorEXT { SECOND_COLOUR => OUT, vec4; }
    /// The second colours for blending, beside `gl_FragData`.
    gl_SecondaryFragDataEXT { SECOND_COLOUR => OUT, Array(&vec4, Length::Limit("gl_MaxDualSourceDrawBuffersEXT")); }
    /// The depth to test and store in place of `gl_FragCoord.z`.
    gl_FragDepth { Gate::since(110, 300).only(FRAGMENT) => OUT, float, FragDepth; }
    /// The depth to test and store in place of `gl_FragCoord.z`.
    gl_FragDepthEXT { Gate::with(&[EXT_frag_depth]).only(FRAGMENT) => OUT, float, FragDepth; }
    /// The sample that is being shaded.
    gl_SampleID { SAMPLES.only(FRAGMENT).needs(Cap::SampleRateShading) => IN, int, SampleId; }
    /// Where in the pixel the sample lies, from 0 to 1.
    gl_SamplePosition { SAMPLES.only(FRAGMENT).needs(Cap::SampleRateShading) => IN, vec2, SamplePosition; }
    /// The samples that the primitive covers.
    gl_SampleMaskIn {
        Gate::since(400, 320).or(&[ARB_gpu_shader5, OES_sample_variables]).only(FRAGMENT) => IN, Array(&int, Length::Fixed(1)), SampleMask;
    }
    /// The samples to keep.
    gl_SampleMask { SAMPLES.only(FRAGMENT) => OUT, Array(&int, Length::Fixed(1)), SampleMask; }
    /// How many pixels this fragment covers.
    gl_ShadingRateEXT { SHADING_RATE.only(FRAGMENT) => IN, int, ShadingRateKHR; }
    /// The fragment's barycentric weights.
    gl_BaryCoordEXT { BARYCENTRIC => IN, vec3, BaryCoordKHR; }
    /// The fragment's barycentric weights in screen space.
    gl_BaryCoordNoPerspEXT { BARYCENTRIC => IN, vec3, BaryCoordNoPerspKHR; }
    /// How many samples the framebuffer has.
    gl_NumSamples { SAMPLES.opengl() => UNIFORM, int; }
    /// The near and far depth values, and their difference.
    gl_DepthRange { ALL.opengl() => UNIFORM, depth_range; }
}
