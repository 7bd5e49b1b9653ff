//! Keywords and reserved words, and the versions that have them.

use swizzle_core::ScalarKind;

use crate::language::Extension::*;
use crate::language::feature::*;
use crate::token::TokenKind;
use crate::{
    Direction, Flags, Gate, ImageClass, ImageShape, IntrinsicKind, Jump, Language, Precision,
    Refusal, Stages, Storage, Type, type_names,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Storage(Storage),
    Heap(crate::Heap),
    /// `in`, `out` and `inout`, of parameters and of globals.
    Direction(Direction),
    Attribute,
    Varying,
    /// By the position of its bit in [`Flags`].
    Flag(u8),
    Precision(Precision),
    Layout,
    Subroutine,
    DefaultPrecision,
    Struct,
    Bool(bool),
    If,
    Else,
    Switch,
    Case,
    Default,
    For,
    While,
    Do,
    Return,
    Jump(Jump),
    /// A type that takes arguments between `<` and `>`.
    Template(Template),
    Intrinsic(IntrinsicKind),
    /// `spirv_id`
    IntrinsicId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    CooperativeMatrix,
    /// With the 32-bit kind of its class of scalars.
    CooperativeMatrixNv(ScalarKind),
    LongVector,
    CooperativeVector,
    TensorLayout,
    TensorView,
    Tensor,
}

pub const fn flag(flag: Flags) -> Keyword {
    Keyword::Flag(flag.bits().trailing_zeros() as u8)
}

const ALL: Gate = Gate::ALWAYS;
const INTEGER_MATRICES: Gate = Gate::with(&[NV_integer_cooperative_matrix]);
const ANY_HIT: Gate = RAY_TRACING.only(Stages::ANY_HIT);

macro_rules! keywords {
    ($($text:literal => $keyword:expr, $gate:expr;)*) => {
        static KEYWORDS: &[(&str, Keyword)] = &[$(($text, $keyword)),*];

        fn keyword(text: &str) -> Option<(Keyword, Gate)> {
            match text {
                $($text => Some(const { ($keyword, $gate) }),)*
                _ => None,
            }
        }
    };
}

keywords! {
    "attribute" => Keyword::Attribute, DEPRECATED.only(Stages::VERTEX);
    "varying" => Keyword::Varying, DEPRECATED.only(Stages::VERTEX.union(Stages::FRAGMENT));
    "in" => Keyword::Direction(Direction::In), ALL;
    "out" => Keyword::Direction(Direction::Out), ALL;
    "inout" => Keyword::Direction(Direction::InOut), ALL;
    "uniform" => Keyword::Storage(Storage::Uniform), ALL;
    "buffer" => Keyword::Storage(Storage::Buffer), BUFFER_BLOCKS;
    "shared" => Keyword::Storage(Storage::Shared), COMPUTE.or(&[EXT_mesh_shader, NV_mesh_shader]);
    "resourceheap" => Keyword::Heap(crate::Heap::Resources), STRUCTURED_HEAPS;
    "samplerheap" => Keyword::Heap(crate::Heap::Samplers), STRUCTURED_HEAPS;
    "taskPayloadSharedEXT" => Keyword::Storage(Storage::TaskPayload), MESH;
    "rayPayloadEXT" => Keyword::Storage(Storage::RayPayload), RAY_TRACING;
    "rayPayloadInEXT" => Keyword::Storage(Storage::IncomingRayPayload), RAY_TRACING;
    "hitAttributeEXT" => Keyword::Storage(Storage::HitAttribute), RAY_TRACING;
    "callableDataEXT" => Keyword::Storage(Storage::CallableData), RAY_TRACING;
    "callableDataInEXT" => Keyword::Storage(Storage::IncomingCallableData), RAY_TRACING;
    "rayPayloadNV" => Keyword::Storage(Storage::RayPayload), RAY_TRACING_NV;
    "rayPayloadInNV" => Keyword::Storage(Storage::IncomingRayPayload), RAY_TRACING_NV;
    "hitAttributeNV" => Keyword::Storage(Storage::HitAttribute), RAY_TRACING_NV;
    "callableDataNV" => Keyword::Storage(Storage::CallableData), RAY_TRACING_NV;
    "callableDataInNV" => Keyword::Storage(Storage::IncomingCallableData), RAY_TRACING_NV;
    "hitObjectAttributeEXT" => Keyword::Storage(Storage::HitObjectAttribute), HIT_OBJECTS;
    "hitObjectAttributeNV" => Keyword::Storage(Storage::HitObjectAttributeNv), HIT_OBJECTS_NV;
    "tileImageEXT" => Keyword::Storage(Storage::TileImage), TILE_IMAGES;
    "const" => flag(Flags::CONST), ALL;
    "invariant" => flag(Flags::INVARIANT), Gate::since(120, 100);
    "precise" => flag(Flags::PRECISE), GPU_SHADER5.or(&[OES_tessellation_shader, EXT_tessellation_shader]);
    "smooth" => flag(Flags::SMOOTH), V130;
    "flat" => flag(Flags::FLAT), V130;
    "noperspective" => flag(Flags::NOPERSPECTIVE), Gate::desktop(130).or(&[NV_shader_noperspective_interpolation]);
    "centroid" => flag(Flags::CENTROID), V120;
    "sample" => flag(Flags::SAMPLE), SAMPLE_INTERPOLATION;
    "patch" => flag(Flags::PATCH), TESSELLATION;
    "coherent" => flag(Flags::COHERENT), MEMORY_QUALIFIERS;
    "volatile" => flag(Flags::VOLATILE), MEMORY_QUALIFIERS;
    "restrict" => flag(Flags::RESTRICT), MEMORY_QUALIFIERS;
    "readonly" => flag(Flags::READONLY), MEMORY_QUALIFIERS;
    "writeonly" => flag(Flags::WRITEONLY), MEMORY_QUALIFIERS;
    "nonuniformEXT" => flag(Flags::NONUNIFORM), NONUNIFORM;
    "perprimitiveEXT" => flag(Flags::PER_PRIMITIVE), MESH;
    "pervertexEXT" => flag(Flags::PER_VERTEX), BARYCENTRIC;
    "pervertexNV" => flag(Flags::PER_VERTEX), BARYCENTRIC_NV;
    "perprimitiveNV" => flag(Flags::PER_PRIMITIVE), MESH_NV;
    "perviewNV" => flag(Flags::PER_VIEW), MESH_NV;
    "taskNV" => flag(Flags::PER_TASK), MESH_NV;
    "__explicitInterpAMD" => flag(Flags::EXPLICIT_INTERPOLATION), EXPLICIT_INTERPOLATION;
    "devicecoherent" => flag(Flags::DEVICE_COHERENT), MEMORY_SCOPES;
    "queuefamilycoherent" => flag(Flags::QUEUE_FAMILY_COHERENT), MEMORY_SCOPES;
    "workgroupcoherent" => flag(Flags::WORKGROUP_COHERENT), MEMORY_SCOPES;
    "subgroupcoherent" => flag(Flags::SUBGROUP_COHERENT), MEMORY_SCOPES;
    "shadercallcoherent" => flag(Flags::SHADER_CALL_COHERENT), RAY_TRACING;
    "nonprivate" => flag(Flags::NONPRIVATE), MEMORY_SCOPES;
    "nontemporal" => flag(Flags::NONTEMPORAL), Gate::with(&[EXT_nontemporal_keyword]);
    "spirv_by_reference" => flag(Flags::BY_REFERENCE), INTRINSICS;
    "spirv_literal" => flag(Flags::LITERAL), INTRINSICS;
    "spirv_id" => Keyword::IntrinsicId, INTRINSICS;
    "spirv_instruction" => Keyword::Intrinsic(IntrinsicKind::Instruction), INTRINSICS;
    "spirv_type" => Keyword::Intrinsic(IntrinsicKind::Type), INTRINSICS;
    "spirv_storage_class" => Keyword::Intrinsic(IntrinsicKind::StorageClass), INTRINSICS;
    "spirv_execution_mode" => Keyword::Intrinsic(IntrinsicKind::ExecutionMode), INTRINSICS;
    "spirv_execution_mode_id" => Keyword::Intrinsic(IntrinsicKind::ExecutionModeId), INTRINSICS;
    "spirv_decorate" => Keyword::Intrinsic(IntrinsicKind::Decorate), INTRINSICS;
    "spirv_decorate_id" => Keyword::Intrinsic(IntrinsicKind::DecorateId), INTRINSICS;
    "spirv_decorate_string" => Keyword::Intrinsic(IntrinsicKind::DecorateString), INTRINSICS;
    "coopmat" => Keyword::Template(Template::CooperativeMatrix), COOPERATIVE_MATRICES;
    "fcoopmatNV" => Keyword::Template(Template::CooperativeMatrixNv(ScalarKind::F32)), COOPERATIVE_MATRICES_NV;
    "icoopmatNV" => Keyword::Template(Template::CooperativeMatrixNv(ScalarKind::I32)), INTEGER_MATRICES;
    "ucoopmatNV" => Keyword::Template(Template::CooperativeMatrixNv(ScalarKind::U32)), INTEGER_MATRICES;
    "vector" => Keyword::Template(Template::LongVector), Gate::with(&[EXT_long_vector]);
    "coopvecNV" => Keyword::Template(Template::CooperativeVector), COOPERATIVE_VECTORS;
    "tensorLayoutNV" => Keyword::Template(Template::TensorLayout), COOPERATIVE_MATRICES_2;
    "tensorViewNV" => Keyword::Template(Template::TensorView), COOPERATIVE_MATRICES_2;
    "tensorARM" => Keyword::Template(Template::Tensor), TENSORS;
    "lowp" => Keyword::Precision(Precision::Low), PRECISION;
    "mediump" => Keyword::Precision(Precision::Medium), PRECISION;
    "highp" => Keyword::Precision(Precision::High), PRECISION;
    "precision" => Keyword::DefaultPrecision, PRECISION;
    "layout" => Keyword::Layout, UNIFORM_BLOCKS.or(&[
        ARB_explicit_attrib_location, ARB_explicit_uniform_location, ARB_separate_shader_objects,
        ARB_fragment_coord_conventions, ARB_conservative_depth, ARB_shading_language_420pack,
        ARB_shader_storage_buffer_object, ARB_shader_image_load_store, ARB_shader_atomic_counters,
        ARB_compute_shader, ARB_tessellation_shader, ARB_enhanced_layouts,
    ]);
    "subroutine" => Keyword::Subroutine, SUBROUTINES;
    "struct" => Keyword::Struct, ALL;
    "true" => Keyword::Bool(true), ALL;
    "false" => Keyword::Bool(false), ALL;
    "if" => Keyword::If, ALL;
    "else" => Keyword::Else, ALL;
    "switch" => Keyword::Switch, V130;
    "case" => Keyword::Case, V130;
    "default" => Keyword::Default, V130;
    "for" => Keyword::For, ALL;
    "while" => Keyword::While, ALL;
    "do" => Keyword::Do, ALL;
    "return" => Keyword::Return, ALL;
    "break" => Keyword::Jump(Jump::Break), ALL;
    "continue" => Keyword::Jump(Jump::Continue), ALL;
    "discard" => Keyword::Jump(Jump::Discard), ALL.only(Stages::FRAGMENT);
    "demote" => Keyword::Jump(Jump::Demote), DEMOTE.only(Stages::FRAGMENT);
    "terminateInvocation" => Keyword::Jump(Jump::TerminateInvocation), Gate::with(&[EXT_terminate_invocation]).only(Stages::FRAGMENT);
    "ignoreIntersectionEXT" => Keyword::Jump(Jump::IgnoreIntersection), ANY_HIT;
    "terminateRayEXT" => Keyword::Jump(Jump::TerminateRay), ANY_HIT;
}

impl Keyword {
    pub fn text(self) -> &'static str {
        KEYWORDS.iter().find(|row| row.1 == self).map_or("", |row| row.0)
    }

    pub fn is_qualifier(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Storage(_)
                | Heap(_)
                | Direction(_)
                | Attribute
                | Varying
                | Flag(_)
                | Precision(_)
                | Layout
                | Subroutine
                | Intrinsic(_)
        ) && self != Intrinsic(IntrinsicKind::Type)
    }
}

/// The keyword or type that `text` is in some version, and where it is.
pub fn lookup(text: &str) -> Option<(TokenKind, Gate)> {
    let ty = || type_names::lookup(text).map(|(ty, gate)| (TokenKind::Type(ty), gate));
    keyword(text).map(|(keyword, gate)| (TokenKind::Keyword(keyword), gate)).or_else(ty)
}

/// What a word is in one language.
pub enum WordClass {
    Identifier,
    Keyword(TokenKind),
    /// It can't be used as a keyword here, nor as a name.
    Refused(TokenKind, Gate),
    Reserved,
}

pub fn classify(text: &str, language: &Language) -> WordClass {
    let Some((kind, gate)) = lookup(text) else {
        return if is_reserved(text, None, language) {
            WordClass::Reserved
        } else {
            WordClass::Identifier
        };
    };
    let anywhere = Language { stage: None, target: crate::Target::OpenGl, ..*language };
    match gate.check(language) {
        Ok(()) => WordClass::Keyword(kind),
        // The version has the word, and only this stage or API does not.
        Err(_) if matches!(gate.check(&anywhere), Ok(()) | Err(Refusal::Removed)) => {
            WordClass::Refused(kind, gate)
        }
        Err(_) if is_reserved(text, Some(kind), language) => WordClass::Refused(kind, gate),
        Err(_) => WordClass::Identifier,
    }
}

fn is_reserved(text: &str, kind: Option<TokenKind>, language: &Language) -> bool {
    let (desktop, es) = match text {
        "asm"
        | "class"
        | "union"
        | "enum"
        | "typedef"
        | "template"
        | "this"
        | "goto"
        | "volatile"
        | "public"
        | "static"
        | "extern"
        | "external"
        | "interface"
        | "long"
        | "short"
        | "half"
        | "fixed"
        | "unsigned"
        | "input"
        | "output"
        | "hvec2"
        | "hvec3"
        | "hvec4"
        | "fvec2"
        | "fvec3"
        | "fvec4"
        | "double"
        | "dvec2"
        | "dvec3"
        | "dvec4"
        | "sizeof"
        | "cast"
        | "namespace"
        | "using"
        | "switch"
        | "default"
        | "sampler1D"
        | "sampler3D"
        | "sampler1DShadow"
        | "sampler2DShadow"
        | "sampler2DRect"
        | "sampler3DRect"
        | "sampler2DRectShadow" => (110, 100),
        "inline" | "noinline" => return !language.extensions.has(EXT_function_control_attributes),
        "packed" => return !language.allows(&UNIFORM_BLOCKS),
        "lowp" | "mediump" | "highp" | "precision" => (120, 100),
        "superp" => (130, 100),
        "flat" => (NEVER, 100),
        "common" | "partition" | "active" | "filter" => (130, 300),
        "image1DShadow" | "image2DShadow" | "image1DArrayShadow" | "image2DArrayShadow" => {
            (130, 300)
        }
        "row_major" => return language.at_least(130, NEVER) && !language.allows(&UNIFORM_BLOCKS),
        "resource" => (420, 300),
        "coherent" | "restrict" | "readonly" | "writeonly" | "atomic_uint" | "noperspective"
        | "patch" | "sample" | "subroutine" => (NEVER, 300),
        _ => match kind {
            Some(TokenKind::Type(Type::Image(image))) => match (image.class, image.shape) {
                _ if image.texel.bits() != 32 => return false,
                (ImageClass::Texture | ImageClass::Subpass | ImageClass::Tile, _)
                | (_, ImageShape::External | ImageShape::CubeArray) => return false,
                (ImageClass::Storage, _) | (_, ImageShape::Buffer) => (130, 300),
                _ => (NEVER, 300),
            },
            _ => return false,
        },
    };
    language.at_least(desktop, es)
}

/// The keywords and the names of the built-in types that `language` has.
pub fn keywords(language: &Language) -> impl Iterator<Item = String> {
    let words = KEYWORDS.iter().filter_map(|&(text, _)| Some((text.to_owned(), keyword(text)?.1)));
    words.chain(type_names::all()).filter(|(_, gate)| language.allows(gate)).map(|(text, _)| text)
}

/// Whether a shader in `language` may use `text` as a name.
pub fn is_free_name(text: &str, language: &Language) -> bool {
    matches!(classify(text, language), WordClass::Identifier) && !text.starts_with("gl_")
}
