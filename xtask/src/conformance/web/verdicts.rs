//! We refuse a material exactly when WebGL does, with the real Three.js building the program.
//!
//! The materials are those that the add-ons export or construct in the browser, the transitions, and
//! seeded mutations of the ones that link.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::packages::{addons, scripts_with};
use super::{TRANSITIONS_PRELUDE, browser, project};
use crate::conformance::{Report, Selection, checks, mutation};
use crate::context::Context;
use crate::files;

const MUTATIONS: usize = 500;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Material {
    name: String,
    raw: bool,
    vertex_shader: String,
    fragment_shader: String,
    defines: serde_json::Value,
    glsl_version: Option<String>,
}

impl Material {
    fn script(&self) -> String {
        let class = if self.raw { "RawShaderMaterial" } else { "ShaderMaterial" };
        let mut options = json!({ "vertexShader": self.vertex_shader, "fragmentShader": self.fragment_shader, "defines": self.defines });
        self.glsl_version.iter().for_each(|version| options["glslVersion"] = json!(version));
        format!("new THREE.{class}({options:#});\n")
    }

    fn mutated(&self, number: usize, random: &mut fastrand::Rng) -> Material {
        let mut mutant = self.clone();
        // Most vertex shaders are the same three lines.
        let (stage, text) = if random.u32(..4) == 0 {
            ("vertex", &mut mutant.vertex_shader)
        } else {
            ("fragment", &mut mutant.fragment_shader)
        };
        let change;
        (*text, change) = mutation::mutate(text, random);
        Material { name: format!("mutation {number} of {}, {stage} {change}", self.name), ..mutant }
    }
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let project = project(context)?;
    let mut materials = addon_materials(context, project.path())?;
    materials.extend(transitions(context)?);
    let build = |materials: &[Material]| -> Result<Vec<Option<String>>> {
        browser::run(
            context,
            project.path(),
            include_str!("../../../data/build_materials.js"),
            &materials,
        )
    };
    let mut complaints = build(&materials)?;
    let sound: Vec<_> = materials
        .iter()
        .zip(&complaints)
        .filter(|(_, complaint)| complaint.is_none())
        .map(|pair| pair.0)
        .collect();
    let mut random = fastrand::Rng::with_seed(selection.seed);
    let mutants: Vec<_> = (0..MUTATIONS)
        .map(|number| sound[random.usize(..sound.len())].mutated(number, &mut random))
        .collect();
    complaints.extend(build(&mutants)?);
    let note = format!(
        "{} materials and {MUTATIONS} mutations, of which WebGL refuses {}",
        materials.len(),
        complaints.iter().flatten().count()
    );
    materials.extend(mutants);
    for (index, material) in materials.iter().enumerate() {
        std::fs::write(project.path().join(format!("{index}.js")), material.script())?;
    }
    let errors = checks::errors(context, project.path(), &[])?;
    let cases =
        materials.into_iter().zip(complaints).enumerate().map(|(index, (material, complaint))| {
            let verdict = match (
                complaint,
                errors.iter().find(|error| error.file == format!("{index}.js")),
            ) {
                (Some(complaint), None) => Err(anyhow!(
                    "accepted, and WebGL says {}",
                    complaint.lines().next().unwrap_or_default()
                )),
                (None, Some(error)) => Err(anyhow!("WebGL accepts it, and we say {error}")),
                _ => Ok(()),
            };
            (material.name, verdict)
        });
    Ok(Report::of(cases).note(note))
}

fn addon_materials(context: &Context, project: &Path) -> Result<Vec<Material>> {
    let addons = addons(context)?;
    let mut script = "const modules = [];\n".to_owned();
    for (index, path) in scripts_with(&addons, "fragmentShader").iter().enumerate() {
        let name = files::name_in(&addons, path);
        script += &format!(
            "import * as m{index} from './node_modules/three/examples/jsm/{name}';\nmodules.push(['{name}', m{index}]);\n"
        );
    }
    browser::run(
        context,
        project,
        &(script + include_str!("../../../data/collect_materials.js")),
        &(),
    )
}

fn transitions(context: &Context) -> Result<Vec<Material>> {
    let folder = context.tools.web_packages()?.join("gl-transitions");
    let material = |path: std::path::PathBuf| {
        let main = "varying vec2 place;\nvoid main() { gl_FragColor = transition(place); }\n";
        Ok(Material {
            name: files::name_in(&folder, &path),
            raw: true,
            vertex_shader: "attribute vec3 position;\nvarying vec2 place;\nvoid main() { place = position.xy; gl_Position = vec4(position, 1.0); }\n".into(),
            fragment_shader: format!("{TRANSITIONS_PRELUDE}{}\n{main}", files::read_text(&path)?),
            defines: json!({}),
            glsl_version: None,
        })
    };
    files::with_extension(&folder, &["glsl"]).into_iter().map(material).collect()
}
