//! `swizzle reflect` agrees with what `spirv-cross --reflect` finds in glslang's SPIR-V.
//!
//! Both answers become sets of facts, such as `ubos Scene binding = 2`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::judge::Judge;
use super::{Report, Selection};
use crate::context::{Context, root};
use crate::files;
use crate::process::Run;

const TARGET: &str = "vulkan1.2";

/// On the project's own shaders, and on the Vulkan samples and further shaders that are given.
pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    context.tools.debian(&["spirv-cross"])?;
    let (judge, own) = (Judge::new(context)?, root().join("crates/spirv/tests/shaders"));
    let mut shaders = Vec::new();
    for folder in [&Some(own), &context.inputs.vulkan_samples, &context.inputs.shaders] {
        let Some(folder) = folder else { continue };
        let paths = files::with_extension(folder, files::STAGES).into_iter();
        shaders.extend(paths.map(|path| (files::name_in(folder, &path), path)));
    }
    shaders.retain(|(name, _)| selection.includes(name));
    let case = |(name, path): &(String, std::path::PathBuf)| {
        let module = judge.reference(path, TARGET).ok()?;
        let answer = Command::new("spirv-cross").arg(module).arg("--reflect").text().ok()?;
        Some((name.clone(), compare(context, path, &answer)))
    };
    let results: Vec<_> = shaders.par_iter().filter_map(case).collect();
    let left_out = shaders.len() - results.len();
    Ok(Report::of(results).note(format!("glslang or spirv-cross refuses {left_out} more")))
}

fn compare(context: &Context, source: &Path, answer: &str) -> Result<()> {
    let mut reflect = context.swizzle();
    reflect.args(["reflect", "--format", "json", "--target-env", TARGET]).arg(source);
    let ours = Facts::of_ours(&serde_json::from_str::<Value>(&reflect.text()?)?[0]).0;
    let theirs = Facts::of_spirv_cross(&serde_json::from_str(answer)?).0;
    let only_ours = ours.difference(&theirs).map(|fact| format!("\n  only ours:   {fact}"));
    let only_theirs = theirs.difference(&ours).map(|fact| format!("\n  only theirs: {fact}"));
    ensure!(ours == theirs, "{}", only_ours.chain(only_theirs).collect::<String>());
    Ok(())
}

#[derive(Default)]
struct Facts(BTreeSet<String>);

/// The keys that both answers spell alike.
const NUMBERS: [&str; 5] = ["set", "binding", "location", "index", "input_attachment_index"];
const PLACEMENT: [&str; 4] = ["offset", "array_stride", "matrix_stride", "row_major"];

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Facts {
    fn add(&mut self, subject: &str, key: &str, value: &Value) {
        if !value.is_null() && *value != false {
            self.0.insert(format!("{subject} {key} = {value}"));
        }
    }

    fn copy(&mut self, subject: &str, item: &Value, keys: &[&str]) {
        keys.iter().for_each(|key| self.add(subject, key, &item[key]));
    }

    fn add_constant(&mut self, constant: &Value, default: &Value) {
        let subject = format!("constant {} {}", constant["id"], text(&constant["name"]));
        let default = match default.as_f64() {
            Some(number) if constant["type"] == "float" => json!(number as f32),
            _ if matches!(text(&constant["type"]), "int" | "uint" | "bool") => {
                json!(default.to_string())
            }
            _ => json!("spirv-cross gives no default of this width"),
        };
        self.add(&subject, text(&constant["type"]), &default);
    }

    fn of_ours(answer: &Value) -> Facts {
        let mut facts = Facts::default();
        for resource in list(&answer["resources"]) {
            let group = match text(&resource["kind"]) {
                "uniform_buffer" => "ubos",
                "storage_buffer" => "ssbos",
                "sampler" => "separate_samplers",
                "uniform_texel_buffer" if text(&resource["type"]).contains("sampler") => "textures",
                "combined_image_sampler" => "textures",
                "sampled_image" | "uniform_texel_buffer" => "separate_images",
                "storage_image" | "storage_texel_buffer" => "images",
                "input_attachment" => "subpass_inputs",
                "acceleration_structure" => "acceleration_structures",
                // spirv-cross does not list these.
                "shader_record" => continue,
                other => other,
            };
            facts.add_our_variable(group, resource, &resource["block"]);
        }
        for group in ["inputs", "outputs"] {
            list(&answer[group]).iter().for_each(|it| facts.add_our_variable(group, it, it));
        }
        facts.add_our_members("push_constants", &answer["push_constants"]);
        for constant in list(&answer["specialization_constants"]) {
            facts.add_constant(constant, &constant["default"]);
        }
        for (index, axis) in list(&answer["workgroup_size"]).iter().enumerate() {
            // spirv-cross gives the size only for compute shaders.
            let key = if axis["id"].is_null() { "size" } else { "id" };
            if answer["stage"] == "comp" {
                facts.add(&format!("workgroup {index}"), key, &axis[key]);
            }
        }
        facts
    }

    fn add_our_variable(&mut self, group: &str, variable: &Value, block: &Value) {
        let is_block = block["members"].is_array();
        let subject =
            format!("{group} {}", text(&variable[if is_block { "type" } else { "name" }]));
        self.copy(&subject, variable, &NUMBERS);
        let type_name = text(&variable["type"]).replace("StructureEXT", "StructureNV");
        self.add(&subject, "type", &json!(type_name.replace("samplerShadow", "sampler")));
        let lengths = list(&variable["array"]).iter().map(|length| match length {
            Value::Null => "[]".into(),
            Value::Number(count) => format!("[{count}]"),
            _ => "[specialized]".into(),
        });
        self.add(&subject, "array", &json!(lengths.collect::<String>()));
        let access = text(&variable["access"]);
        self.add(&subject, "readonly", &json!(matches!(access, "read_only" | "neither")));
        self.add(&subject, "writeonly", &json!(matches!(access, "write_only" | "neither")));
        self.add(&subject, "format", &variable["image"]["format"]);
        self.add(&subject, "block_size", &block["unpadded_size"]);
        self.add_our_members(&subject, block);
    }

    fn add_our_members(&mut self, owner: &str, record: &Value) {
        for member in list(&record["members"]) {
            let subject = format!("{owner}.{}", text(&member["name"]));
            self.copy(&subject, member, &PLACEMENT);
            self.copy(&subject, member, &["location"]);
            // In memory, SPIR-V has integers for booleans.
            let type_name = match text(&member["type"]).split('[').next().unwrap_or_default() {
                "bool" => "uint".into(),
                name => name.replace("bvec", "uvec"),
            };
            self.add(&subject, "type", &json!(type_name));
            if member["offset"].is_number() {
                self.add_our_members(&subject, member);
            }
        }
    }

    fn of_spirv_cross(answer: &Value) -> Facts {
        let (mut facts, types) = (Facts::default(), &answer["types"]);
        for (group, items) in answer.as_object().into_iter().flatten() {
            for item in list(items) {
                match group.as_str() {
                    "entryPoints" => facts.add_their_workgroup(item),
                    "specialization_constants" => facts.add_constant(item, &item["default_value"]),
                    "push_constants" => facts.add_their_members(group, types, item),
                    _ if text(&item["name"]).starts_with("gl_") => {}
                    _ => facts.add_their_variable(group, types, item),
                }
            }
        }
        facts
    }

    fn add_their_workgroup(&mut self, entry_point: &Value) {
        for (index, number) in list(&entry_point["workgroup_size"]).iter().enumerate() {
            let is_id = entry_point["workgroup_size_is_spec_constant_id"][index] == true;
            self.add(&format!("workgroup {index}"), if is_id { "id" } else { "size" }, number);
        }
    }

    fn add_their_variable(&mut self, group: &str, types: &Value, variable: &Value) {
        let subject = format!("{group} {}", text(&variable["name"]));
        self.copy(&subject, variable, &NUMBERS);
        self.copy(&subject, variable, &["readonly", "writeonly", "format", "block_size"]);
        self.add(&subject, "type", their_type_name(types, variable));
        let lengths = list(&variable["array"]).iter().zip(list(&variable["array_size_is_literal"]));
        let lengths = lengths.rev().map(|(count, is_literal)| match count.as_u64() {
            _ if *is_literal == false => "[specialized]".into(),
            Some(0) => "[]".into(),
            _ => format!("[{count}]"),
        });
        self.add(&subject, "array", &json!(lengths.collect::<String>()));
        // A block goes by its type's name. An input or output that is a struct has no members here.
        if *their_type_name(types, variable) == variable["name"] {
            self.add_their_members(&subject, types, variable);
        }
    }

    fn add_their_members(&mut self, owner: &str, types: &Value, item: &Value) {
        for member in list(&types[text(&item["type"])]["members"]) {
            let subject = format!("{owner}.{}", text(&member["name"]));
            self.copy(&subject, member, &PLACEMENT);
            self.copy(&subject, member, &["location"]);
            self.add(&subject, "type", their_type_name(types, member));
            if member["offset"].is_number() && member["physical_pointer"] != true {
                self.add_their_members(&subject, types, member);
            }
        }
    }
}

fn their_type_name<'a>(types: &'a Value, item: &'a Value) -> &'a Value {
    types.get(text(&item["type"])).map_or(&item["type"], |structure| &structure["name"])
}
