//! Gathers the plain uniforms of each Three.js material, and names it as its script does.

use std::path::Path;

use swizzle_core::Site;
use swizzle_core::word::is_word_letter;
use swizzle_cost::host::MaterialUniforms;

use crate::{Analysis, Shader, SourceKind};

/// They don't tell one material from another.
const COMMON_WORDS: [&str; 19] = [
    "vertex",
    "fragment",
    "vert",
    "frag",
    "vs",
    "fs",
    "shader",
    "shaders",
    "material",
    "materials",
    "source",
    "src",
    "glsl",
    "index",
    "main",
    "code",
    "default",
    "uniforms",
    "script",
];

/// `waterFragmentShader`, `WATER_FS` and `water.frag` all give `Water`.
fn telling_words(name: &str) -> Option<String> {
    let (mut spaced, mut follows_small_letter) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && follows_small_letter {
            spaced.push(' ');
        }
        follows_small_letter = letter.is_ascii_lowercase();
        spaced.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let words = spaced.split_whitespace().filter(|word| !COMMON_WORDS.contains(word));
    let joined: String = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let name = joined.trim_start_matches(|letter: char| letter.is_ascii_digit());
    (name.len() > 1).then(|| name.to_owned())
}

/// The name of the last top-level declaration that starts before `site`.
fn declaration_around(site: &Site) -> Option<&str> {
    let (name, line) = site.file.text[..site.range.start].lines().rev().find_map(|line| {
        let line = line.trim_start_matches("export ").trim_start_matches("default ");
        let keywords = ["const ", "let ", "var ", "class ", "function ", "async function "];
        let rest = keywords.iter().find_map(|keyword| line.strip_prefix(keyword))?;
        let (name, after) = rest.split_at(rest.find(|it| !is_word_letter(it))?);
        // In GLSL, the word after `const` is a type, and a name follows it.
        let is_glsl = line.starts_with("const ") && after.trim_start().starts_with(is_word_letter);
        (!is_glsl).then_some((name, line))
    })?;
    // A function such as `init` is not named after what it makes, as a component is.
    let is_function = line.contains("function") || line.contains("=>");
    (!is_function || name.starts_with(char::is_uppercase)).then_some(name)
}

impl Analysis {
    /// One for each Three.js material without errors, and for each such shader that is in none.
    pub fn material_uniforms(&self) -> Vec<MaterialUniforms> {
        let is_paired = |shader: &usize| self.programs.iter().any(|it| it.contains(shader));
        let alone = (0..self.shaders.len()).filter(|it| !is_paired(it)).map(|it| vec![it]);
        let mut materials = Vec::new();
        for program in self.programs.iter().cloned().chain(alone) {
            let stages: Vec<_> = program.iter().map(|&it| &self.shaders[it]).collect();
            let is_typed =
                |it: &&Shader| it.is_three_material() && it.module.language.stage.is_some();
            let Some(last) = stages.last().filter(|_| stages.iter().all(is_typed)) else {
                continue;
            };
            let mut material = self.material_named_after(last);
            if let [alone] = stages[..] {
                material.only_stage = alone.module.language.stage;
            }
            for stage in stages {
                material.add(self.view(stage));
            }
            materials.push(material);
        }
        materials
    }

    fn material_named_after(&self, shader: &Shader) -> MaterialUniforms {
        let (file, module) = (&*self.sources[shader.file].name, &shader.module);
        let path = Path::new(file);
        let entry = module.main.map_or(self.sources[shader.text].span(), |main| module[main].span);
        let site = Site::of(&self.sources, entry)
            .filter(|site| SourceKind::of(site.real_path()) == Some(SourceKind::Script));
        let in_script = site.as_ref().and_then(declaration_around);
        let folders = path.parent().into_iter().flat_map(|it| it.iter().rev());
        let in_path = path.file_stem().into_iter().chain(folders).filter_map(|it| it.to_str());
        let mut names: Vec<_> =
            in_script.into_iter().chain(in_path).filter_map(telling_words).collect();
        names.dedup();
        let mut names = names.into_iter();
        MaterialUniforms {
            name: names.next().unwrap_or("Material".into()),
            qualifier: names.next().unwrap_or_default(),
            file: file.to_owned(),
            only_stage: None,
            uniforms: Vec::new(),
        }
    }
}
