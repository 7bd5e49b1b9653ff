//! What an engine adds to a shader, and how a script hands shaders to it.
//!
//! Each engine is one file in `engines/`. What Three.js itself adds is read from its installed
//! release, in `three`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use swizzle_core::raw;
use swizzle_glsl::Stage;

use crate::words::{defines_function, has_main, has_phrase};

/// Three.js is the first. Where several fit a shader or a project, the earlier is taken.
const FILES: [&str; 10] = [
    include_str!("../engines/three.toml"),
    include_str!("../engines/drei.toml"),
    include_str!("../engines/custom-shader-material.toml"),
    include_str!("../engines/postprocessing.toml"),
    include_str!("../engines/shadertoy.toml"),
    include_str!("../engines/pixi.toml"),
    include_str!("../engines/p5.toml"),
    include_str!("../engines/ogl.toml"),
    include_str!("../engines/regl.toml"),
    include_str!("../engines/twgl.toml"),
];

pub static ENGINES: LazyLock<[Engine; FILES.len()]> =
    LazyLock::new(|| FILES.map(|text| toml::from_str(text).expect("a test reads every file")));

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct Engine {
    pub name: String,
    /// Importing one of these, or depending on it, points to the engine.
    pub packages: Vec<String>,
    /// Its names where a page loads it with a script tag.
    pub globals: Vec<String>,
    pub base: Base,
    /// Tokens that only its shaders have, with spaces between them. `name*` is any word that starts so.
    signs: Vec<String>,
    /// Whether the signs count only in a project that depends on it.
    signs_need_package: bool,
    /// Options that only its materials have.
    pub option_signs: Vec<String>,
    /// The functions that its shaders have in the place of `main`.
    pub entry_points: Vec<String>,
    pub calls: Vec<Call>,
    /// Whether it compiles as GLSL ES 3.00 what has no `#version`.
    pub is_version_3: bool,
    pub adds_precision: bool,
    pub trims_shaders: bool,
    /// Whether it gives a shader's uniforms and functions new names, so that they clash with nothing.
    pub renames_globals: bool,
    /// Whether its shaders become a part of one of Three.js's materials, and so see their names.
    pub extends_built_in_materials: bool,
    /// How the `uniforms` of its materials are written, if they can be checked.
    pub uniforms: Option<UniformStyle>,
    pub sets_uniforms: Vec<String>,
    vertex: Additions,
    fragment: Additions,
}

/// What compiles the shader once the engine has made its additions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Base {
    #[default]
    WebGl,
    Three,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UniformStyle {
    /// `time: { value: 0 }`
    Boxed,
    /// `time: 0`
    Bare,
    /// `resources: { group: { time: { value: 0 } } }`, in the object that the program is put into.
    Grouped,
}

/// A function or a class that takes shaders. The numbers are the positions of its arguments.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Call {
    /// The last one or two names of the callee.
    pub name: String,
    /// Whether the name shows the engine even where nothing else does.
    pub unique: bool,
    /// Whether it makes a `RawShaderMaterial`.
    pub raw: bool,
    /// An object with the shaders, the defines and the uniforms.
    pub options: Option<usize>,
    pub vertex: Option<usize>,
    pub fragment: Option<usize>,
    /// An array of the vertex and the fragment shader.
    pub pair: Option<usize>,
    pub uniforms: Option<usize>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct Additions {
    pub before: String,
    /// Each is left out where the shader declares the name itself.
    pub declarations: Vec<String>,
    /// What it declares with a type that can't be known.
    pub other_names: Vec<String>,
    pub without_version: Translation,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Translation {
    pub removes: String,
    pub words: BTreeMap<String, String>,
}

impl Engine {
    pub fn three() -> &'static Engine {
        &ENGINES[0]
    }

    pub fn is_on_three(&self) -> bool {
        self.base == Base::Three
    }

    pub fn additions(&self, stage: Stage) -> &Additions {
        if stage == Stage::Vertex { &self.vertex } else { &self.fragment }
    }

    /// Whether `specifier` imports one of its packages, or a file in one.
    pub fn is_imported_by(&self, specifier: &str) -> bool {
        let is_inside = |rest: &str| rest.is_empty() || rest.starts_with(['/', '@']);
        self.packages.iter().any(|it| specifier.strip_prefix(&**it).is_some_and(is_inside))
    }

    pub fn is_entered_in(&self, text: &str) -> bool {
        self.entry_points.iter().any(|name| defines_function(text, name))
    }

    /// The engine that the words of a shader show, and the words.
    pub fn shown_by(
        text: &str,
        depends_on: impl Fn(&Engine) -> bool,
    ) -> Option<(&'static Engine, &'static str)> {
        ENGINES.iter().find_map(|engine| {
            let sign = engine.signs.iter().find(|sign| has_sign(text, sign))?;
            // With a `main` of its own, the shader calls the entry point itself.
            let is_ruled_out = !engine.entry_points.is_empty() && has_main(text)
                || engine.signs_need_package && !depends_on(engine);
            (!is_ruled_out).then_some((engine, &**sign))
        })
    }
}

fn has_sign(text: &str, sign: &str) -> bool {
    match sign.strip_suffix('*') {
        Some(start) => {
            text.contains(start) && raw::words(text).any(|it| it.text.starts_with(start))
        }
        None => has_phrase(text, &sign.split(' ').collect::<Vec<_>>()),
    }
}

#[test]
fn every_engine_can_be_read_and_recognized() {
    assert_eq!(Engine::three().name, "Three.js");
    for engine in ENGINES.iter() {
        assert!(!engine.calls.is_empty() || !engine.signs.is_empty(), "{}", engine.name);
    }
}
