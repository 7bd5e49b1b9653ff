//! TypeScript types for the `uniforms` object of a Three.js material.

use std::fmt::Write;
use std::path::Path;

use swizzle_core::ScalarKind;
use swizzle_glsl::{Module, Stage, Storage, Type};

use super::in_comment;
use super::names::Names;
use crate::Shader;

/// Three.js sets these for every material, even where a raw shader has to declare them.
const SET_BY_THREE: [&str; 7] = [
    "modelMatrix",
    "modelViewMatrix",
    "projectionMatrix",
    "viewMatrix",
    "normalMatrix",
    "cameraPosition",
    "isOrthographic",
];

/// Structs that hold each other twice can have more members than could ever be printed.
const MOST_COMPONENTS_OF_STRUCT: u32 = 10_000;

/// The uniforms outside blocks that the user's own text of one material declares.
#[derive(Clone, Debug)]
pub struct MaterialUniforms {
    /// In PascalCase. Other materials may have the same.
    pub name: String,
    /// What tells it from those, in PascalCase.
    pub qualifier: String,
    pub file: String,
    /// Set if the shader was not seen with its partner.
    pub only_stage: Option<Stage>,
    pub uniforms: Vec<Uniform>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uniform {
    name: String,
    glsl_type: String,
    value_type: String,
}

impl MaterialUniforms {
    /// Adds those of one stage that are not there yet.
    pub fn add(&mut self, shader: Shader) {
        let module = shader.module;
        for id in module.declared(Storage::Uniform) {
            let (variable, name) = (&module[id], module.variable_name(id));
            if shader.is_users(variable.span)
                && module.types.block(module.types.innermost(variable.ty)).is_none()
                && !SET_BY_THREE.contains(&name)
                && self.uniforms.iter().all(|known| known.name != name)
            {
                self.uniforms.push(Uniform {
                    name: name.to_owned(),
                    glsl_type: module.type_name(variable.ty).to_string(),
                    value_type: value_type(module, variable.ty),
                });
            }
        }
    }
}

/// Makes one material of two stages that have one name and one folder. `materials` are sorted.
fn join_stages(materials: &mut Vec<MaterialUniforms>) {
    materials.dedup_by(|later, earlier| {
        let stages = later.only_stage.zip(earlier.only_stage);
        let are_partners = stages.is_some_and(|(one, other)| one != other)
            && later.name == earlier.name
            && Path::new(&later.file).parent() == Path::new(&earlier.file).parent();
        if are_partners {
            later.uniforms.retain(|it| earlier.uniforms.iter().all(|known| known.name != it.name));
            earlier.uniforms.append(&mut later.uniforms);
            earlier.only_stage = None;
        }
        are_partners
    });
}

fn value_type(module: &Module, ty: Type) -> String {
    if let Some(array) = module.types.as_array(ty) {
        let flat = match array.element.scalar() {
            Some(ScalarKind::F32) => "Float32Array",
            Some(ScalarKind::U32) => "Uint32Array",
            Some(_) => "Int32Array",
            None => return format!("Array<{}>", value_type(module, array.element)),
        };
        return match value_type(module, array.element).as_str() {
            "number[]" => format!("number[] | {flat}"),
            element => format!("Array<{element}> | {flat}"),
        };
    }
    match ty {
        Type::BOOL => "boolean".into(),
        Type::Scalar(_) => "number".into(),
        Type::Vector(ScalarKind::F32, 3) => "THREE.Vector3 | THREE.Color".into(),
        Type::Vector(ScalarKind::F32, 4) => "THREE.Vector4 | THREE.Quaternion".into(),
        Type::Vector(ScalarKind::F32, width) => format!("THREE.Vector{width}"),
        Type::Vector(..) => "number[]".into(),
        Type::Matrix { columns, rows, .. } if columns == rows && columns > 2 => {
            format!("THREE.Matrix{columns}")
        }
        Type::Matrix { .. } => "number[]".into(),
        Type::Image(_) => "THREE.Texture | null".into(),
        Type::Struct(id) if module.types.components(ty) <= MOST_COMPONENTS_OF_STRUCT => {
            let members = module[id].members.iter();
            let fields: Vec<_> = members
                .map(|it| format!("{}: {}", &module[it.name], value_type(module, it.ty)))
                .collect();
            format!("{{ {} }}", fields.join("; "))
        }
        _ => "unknown".into(),
    }
}

/// Each is an alias: an interface would need an index signature to pass as `uniforms`, and that
/// would let a misspelt key through. `taken` has the names of the file's other types.
pub(super) fn write<'a>(
    out: &mut String,
    materials: &[MaterialUniforms],
    taken: impl Iterator<Item = &'a str>,
) -> std::fmt::Result {
    let mut materials = materials.to_vec();
    materials.sort_by_cached_key(|it| (it.name.clone(), it.file.clone()));
    join_stages(&mut materials);
    materials.retain(|it| !it.uniforms.is_empty());
    for material in &mut materials {
        material.uniforms.sort_by(|one, other| one.name.cmp(&other.name));
    }
    materials.dedup_by(|one, other| one.name == other.name && one.uniforms == other.uniforms);
    let mut all = materials.iter().flat_map(|it| &it.uniforms);
    if all.any(|it| it.value_type.contains("THREE.")) {
        writeln!(out, "\nimport type * as THREE from \"three\";")?;
    }
    let mut names = Names::new("");
    for name in taken {
        names.fresh(name);
    }
    for namesakes in materials.chunk_by(|one, other| one.name == other.name) {
        let needs_qualifier = namesakes.iter().any(|it| it.qualifier != namesakes[0].qualifier);
        for MaterialUniforms { name, qualifier, file, uniforms, .. } in namesakes {
            let qualifier = if needs_qualifier { qualifier.as_str() } else { "" };
            let name = names.fresh(&format!("{qualifier}{name}Uniforms"));
            writeln!(out, "\n/** The `uniforms` of a material in {}. */", in_comment(file))?;
            writeln!(out, "export type {name} = {{")?;
            for Uniform { name, glsl_type, value_type } in uniforms {
                writeln!(out, "  /** `{glsl_type}` */\n  {name}: {{ value: {value_type} }};")?;
            }
            writeln!(out, "}};")?;
        }
    }
    Ok(())
}
