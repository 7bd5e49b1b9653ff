//! The names of the built-in types, in both directions.

use swizzle_core::ScalarKind::{self, *};

use crate::language::Extension::*;
use crate::language::feature::*;
use crate::{Gate, ImageClass, ImageShape, ImageType, Stages, Type};

const STORED_F16: Gate = FLOAT16.or(&[EXT_shader_16bit_storage]);
const STORED_I16: Gate = INT16.or(&[EXT_shader_16bit_storage]);
const STORED_I8: Gate = INT8.or(&[EXT_shader_8bit_storage]);
const EXPLICIT_I32: Gate = Gate::with(&[EXT_shader_explicit_arithmetic_types_int32]);

/// Scalar name, prefix of `vec` and `mat`, kind and gate. A kind's first row is its usual name.
static FAMILIES: [(&str, &str, ScalarKind, Gate); 24] = [
    ("float", "", F32, Gate::ALWAYS),
    ("int", "i", I32, Gate::ALWAYS),
    ("uint", "u", U32, V130),
    ("bool", "b", Bool, Gate::ALWAYS),
    ("double", "d", F64, FLOAT64.or(&[ARB_vertex_attrib_64bit])),
    ("int64_t", "i64", I64, INT64),
    ("uint64_t", "u64", U64, INT64),
    ("float16_t", "f16", F16, STORED_F16),
    ("int16_t", "i16", I16, STORED_I16),
    ("uint16_t", "u16", U16, STORED_I16),
    ("int8_t", "i8", I8, STORED_I8),
    ("uint8_t", "u8", U8, STORED_I8),
    ("int32_t", "i32", I32, EXPLICIT_I32),
    ("uint32_t", "u32", U32, EXPLICIT_I32),
    ("float32_t", "f32", F32, Gate::with(&[EXT_shader_explicit_arithmetic_types_float32])),
    ("float64_t", "f64", F64, Gate::with(&[EXT_shader_explicit_arithmetic_types_float64])),
    ("bfloat16_t", "bf16", BF16, *values(BF16)),
    ("floate5m2_t", "fe5m2", E5M2, *values(E5M2)),
    ("floate4m3_t", "fe4m3", E4M3, *values(E4M3)),
    ("floate3m2_t", "fe3m2", E3M2, *values(E3M2)),
    ("floate2m3_t", "fe2m3", E2M3, *values(E2M3)),
    ("floate2m1_t", "fe2m1", E2M1, *values(E2M1)),
    ("floatue8m0_t", "fue8m0", UE8M0, *values(UE8M0)),
    ("floatmxint8_t", "fmxint8", MxInt8, *values(MxInt8)),
];

/// What the name of an image type starts with, by the kind of its texels.
const TEXEL_PREFIXES: [(&str, ScalarKind); 6] =
    [("", F32), ("i", I32), ("u", U32), ("f16", F16), ("i64", I64), ("u64", U64)];

static OTHERS: [(&str, Type, Gate); 9] = [
    ("void", Type::Void, Gate::ALWAYS),
    ("sampler", Type::Sampler { shadow: false }, Gate::VULKAN),
    ("samplerShadow", Type::Sampler { shadow: true }, Gate::VULKAN),
    ("atomic_uint", Type::AtomicCounter, ATOMIC_COUNTERS),
    ("accelerationStructureEXT", Type::AccelerationStructure, RAYS.or(&[NV_displacement_micromap])),
    ("rayQueryEXT", Type::RayQuery, RAY_QUERY),
    ("accelerationStructureNV", Type::AccelerationStructure, RAY_TRACING_NV),
    ("hitObjectEXT", Type::HitObject, HIT_OBJECTS),
    ("hitObjectNV", Type::HitObjectNv, HIT_OBJECTS_NV),
];

/// The type that `name` is a keyword for, and where it is one.
pub(crate) fn lookup(name: &str) -> Option<(Type, Gate)> {
    let other = || OTHERS.iter().find(|row| row.0 == name).map(|&(_, ty, gate)| (ty, gate));
    numeric(name).or_else(|| image(name)).or_else(other)
}

fn numeric(name: &str) -> Option<(Type, Gate)> {
    let family = |prefix: &[u8]| FAMILIES.iter().find(|row| row.1.as_bytes() == prefix);
    let matrix = |prefix, columns: u8, rows: u8| {
        let &(_, _, scalar, gate) =
            family(prefix).filter(|row| matches!(row.2, F16 | F32 | F64))?;
        Some((Type::Matrix { scalar, columns: columns - b'0', rows: rows - b'0' }, gate))
    };
    match *name.as_bytes() {
        [ref prefix @ .., b'v', b'e', b'c', width @ b'2'..=b'4'] => {
            family(prefix).map(|&(_, _, scalar, gate)| (Type::Vector(scalar, width - b'0'), gate))
        }
        [ref prefix @ .., b'm', b'a', b't', size @ b'2'..=b'4'] => matrix(prefix, size, size),
        [ref prefix @ .., b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
            matrix(prefix, columns, rows)
                .map(|(ty, gate)| (ty, if prefix.is_empty() { V120 } else { gate }))
        }
        _ => FAMILIES.iter().find(|row| row.0 == name).map(|row| (Type::Scalar(row.2), row.3)),
    }
}

fn image(name: &str) -> Option<(Type, Gate)> {
    use ImageShape::*;
    let (texel, name) = match name.as_bytes() {
        [b'f', b'1', b'6', ..] => (F16, &name[3..]),
        [b'i', b'6', b'4', ..] => (I64, &name[3..]),
        [b'u', b'6', b'4', ..] => (U64, &name[3..]),
        [b'i', b's' | b'i' | b't' | b'a', ..] => (I32, &name[1..]),
        [b'u', ..] => (U32, &name[1..]),
        _ => (F32, name),
    };
    let shaped = |class, suffix: &str| {
        let &(shape, _) = ImageShape::SUFFIXES.iter().find(|row| row.1 == suffix)?;
        Some(ImageType { class, shape, texel })
    };
    let image = if let Some(rest) = name.strip_prefix("sampler") {
        match rest.strip_suffix("Shadow") {
            Some(suffix) => shaped(ImageClass::Shadow, suffix)?,
            None => shaped(ImageClass::Sampler, rest)?,
        }
    } else if let Some(suffix) = name.strip_prefix("image") {
        shaped(ImageClass::Storage, suffix)?
    } else if let Some(suffix) = name.strip_prefix("texture") {
        shaped(ImageClass::Texture, suffix)?
    } else if name == "attachmentEXT" {
        ImageType { class: ImageClass::Tile, shape: D2, texel }
    } else {
        let shape = match name {
            "subpassInput" => D2,
            "subpassInputMS" => D2Multisample,
            _ => return None,
        };
        ImageType { class: ImageClass::Subpass, shape, texel }
    };
    Some((Type::Image(image), image_gate(image)?))
}

/// Where the type exists; `None` if nowhere.
pub(crate) fn image_gate(ImageType { class, shape, texel }: ImageType) -> Option<Gate> {
    use ImageClass::*;
    use ImageShape::*;
    const BUFFERS: &[crate::Extension] = &[OES_texture_buffer, EXT_texture_buffer];
    const CUBE_ARRAYS: &[crate::Extension] =
        &[OES_texture_cube_map_array, EXT_texture_cube_map_array];
    let is_float = texel == F32;
    Some(match (class, shape) {
        (Tile, _) if texel.bits() == 32 => TILE_IMAGES,
        (Storage, _) if texel.bits() == 64 && shape != External => INT64_IMAGES,
        _ if texel.bits() == 64 => return None,
        (Tile, _) => return None,
        _ if texel == F16 => {
            image_gate(ImageType { class, shape, texel: F32 }).filter(|_| shape != External)?;
            let gate = Gate::with(&[AMD_gpu_shader_half_float_fetch]);
            if matches!(class, Texture | Subpass) { gate.vulkan() } else { gate }
        }
        (Sampler, External) if is_float => {
            Gate::with(&[OES_EGL_image_external, OES_EGL_image_external_essl3])
        }
        (_, External) | (Shadow, D3 | Buffer | D2Multisample | D2MultisampleArray) => return None,
        (Shadow, _) if !is_float => return None,
        (Texture, _) => Gate::VULKAN,
        (Subpass, _) => Gate::VULKAN.only(Stages::FRAGMENT),
        (Storage, D2 | D3 | Cube | D2Array) => IMAGES,
        (Storage, Buffer) => Gate::since(420, 320).or(&[ARB_shader_image_load_store]).or(BUFFERS),
        (Storage, CubeArray) => {
            Gate::since(420, 320).or(&[ARB_shader_image_load_store]).or(CUBE_ARRAYS)
        }
        (Storage, _) => Gate::desktop(420).or(&[ARB_shader_image_load_store]),
        (Sampler, D2 | Cube) if is_float => Gate::ALWAYS,
        (Sampler, D3) if is_float => Gate::since(110, 300).or(&[OES_texture_3D]),
        (Shadow, D2) => Gate::since(110, 300),
        (_, D1) if is_float => DESKTOP,
        (_, D2 | D3 | Cube | D2Array) => V130,
        (_, D1 | D1Array) => Gate::desktop(130),
        (_, Rect) if is_float => Gate::desktop(140).or(&[ARB_texture_rectangle]),
        (_, Rect) => Gate::desktop(140),
        (_, Buffer) => Gate::since(140, 320).or(BUFFERS),
        (_, CubeArray) => Gate::since(400, 320).or(&[ARB_texture_cube_map_array]).or(CUBE_ARRAYS),
        (_, D2Multisample) => Gate::since(150, 310).or(&[ARB_texture_multisample]),
        (_, D2MultisampleArray) => Gate::since(150, 320)
            .or(&[ARB_texture_multisample, OES_texture_storage_multisample_2d_array]),
    })
}

/// The name of a type that is neither an array nor declared in the source.
pub fn spell(ty: Type) -> String {
    let family = FAMILIES.iter().find(|row| Some(row.2) == ty.scalar());
    let (scalar, prefix) = family.map_or(("", ""), |row| (row.0, row.1));
    match ty {
        Type::Scalar(_) => scalar.into(),
        Type::Vector(_, width) => format!("{prefix}vec{width}"),
        Type::Matrix { columns, rows, .. } if columns == rows => format!("{prefix}mat{columns}"),
        Type::Matrix { columns, rows, .. } => format!("{prefix}mat{columns}x{rows}"),
        Type::Shaped(_, crate::ShapeId::EIGHT_LANES) => format!("vector<{scalar}, 8>"),
        Type::Shaped(_, crate::ShapeId::SIXTEEN_LANES) => format!("vector<{scalar}, 16>"),
        Type::Shaped(..) => format!("vector<{scalar}, N>"),
        Type::Image(image) => image.to_string(),
        Type::Subroutine(_) => "subroutine".into(),
        Type::Function => "function".into(),
        Type::String => "string".into(),
        _ => OTHERS.iter().find(|row| row.1 == ty).map_or("?", |row| row.0).into(),
    }
}

/// The name of every built-in type, with where it exists.
pub(crate) fn all() -> impl Iterator<Item = (String, Gate)> {
    let numeric = FAMILIES.iter().flat_map(|&(scalar, prefix, ..)| {
        let of_size = move |size| {
            let matrices = (2..=4).map(move |rows| format!("{prefix}mat{size}x{rows}"));
            matrices.chain([format!("{prefix}vec{size}"), format!("{prefix}mat{size}")])
        };
        (2..=4).flat_map(of_size).chain([scalar.to_owned()])
    });
    let images = TEXEL_PREFIXES.into_iter().flat_map(|(prefix, _)| {
        let of_shape = move |(_, shape)| {
            [("sampler", ""), ("sampler", "Shadow"), ("texture", ""), ("image", "")]
                .map(|(class, suffix)| format!("{prefix}{class}{shape}{suffix}"))
        };
        let subpass = ["subpassInput", "subpassInputMS", "attachmentEXT"]
            .map(|name| format!("{prefix}{name}"));
        ImageShape::SUFFIXES.into_iter().flat_map(of_shape).chain(subpass)
    });
    let names = numeric.chain(images).chain(OTHERS.iter().map(|row| row.0.to_owned()));
    names.filter_map(|name| lookup(&name).map(|(_, gate)| (name, gate)))
}
