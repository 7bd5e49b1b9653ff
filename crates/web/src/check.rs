//! Checks the shaders of a script or a file, each in the one configuration that the rules choose.
//!
//! A material is first compiled as its script says. That tells which of its text is active and
//! which names it lacks. It is compiled again only if the rules, given those facts, change something.

use swizzle_core::{Diagnostic, FileId, IncludeRequest, Includer, Origin, SourceMap, Span};
use swizzle_glsl::{Module, Options, Stage, Target};

use crate::compile::{Compiled, Extent};
use crate::material::{Import, Material, Shader};
use crate::rules::{self, Configuration, Facts};
use crate::script::Script;
use crate::text::Text;
use crate::three::{self, Installation, MaterialKind};
use crate::{codes, words};

/// A branch that one round turns on may lack names of its own. Nearly always one round is all.
const MOST_ROUNDS: usize = 8;

pub struct Checker<'a> {
    pub sources: &'a mut SourceMap,
    /// The script, or the GLSL file.
    pub file: FileId,
    /// The user's version, defines and so on. The stage and the target are set for each shader.
    pub options: Options,
    /// The target that the user chose.
    pub target: Option<Target>,
    pub prelude: Option<FileId>,
    pub includer: &'a dyn Includer,
    pub three: &'a dyn Installation,
    /// Whether the shaders are for Three.js. If `None`, a script's are when it uses Three.js.
    pub is_for_three: Option<bool>,
    /// The stage of a shader that no material holds, from its name and its text.
    pub infer_stage: fn(&str, &str) -> Option<Stage>,
}

#[derive(Default)]
pub struct Checked {
    /// The shaders of each material. Any other shader is a program by itself.
    pub programs: Vec<Vec<CheckedShader>>,
    /// Where the shaders are that could not be checked at all.
    pub unchecked: Vec<Span>,
    /// About the script itself.
    pub diagnostics: Vec<Diagnostic>,
}

pub struct CheckedShader {
    /// The text that was compiled, after any prefix.
    pub text: FileId,
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether nothing of it was unknown.
    pub is_whole: bool,
    /// Whether it is a GLSL file that the script imports. Such shaders come last in their program.
    pub is_imported: bool,
    /// `None` if Three.js adds nothing to it.
    pub material: Option<MaterialKind>,
    /// A sentence for each decision about how to compile it, such as
    /// "instancing is on, because it uses `instanceMatrix` at line 3".
    pub evidence: Vec<String>,
}

impl Checker<'_> {
    /// Finds and checks the shaders of a script.
    pub fn script(mut self) -> Checked {
        let script = Script::parse(&self.sources[self.file]);
        let mut shaders = script.materials.iter().flat_map(|it| &it.shaders);
        let uses_three =
            script.uses_three || shaders.any(|it| three::is_assumed_by(it.text.as_str()));
        self.is_for_three = self.is_for_three.or(Some(uses_three));
        let mut checked = Checked {
            programs: Vec::new(),
            unchecked: script.unknown,
            diagnostics: Vec::from_iter(script.failure),
        };
        for mut material in script.materials {
            let imports = std::mem::take(&mut material.imports);
            material.shaders.extend(imports.iter().filter_map(|import| self.import(import)));
            if !material.shaders.is_empty() {
                checked.programs.push(shaders_of(self.material(&material)));
            }
        }
        for (name, text) in script.loose {
            let stage = (self.infer_stage)(&name, text.as_str());
            checked.programs.push(self.shader_or_snippet(stage, None, text, Extent::Piece));
        }
        for text in &script.snippets {
            checked.programs.push(vec![self.snippet(text, Extent::Piece)]);
        }
        checked
    }

    /// Checks a GLSL file that a Three.js material will be given, which is of this `kind` if that is known.
    pub fn file(mut self, stage: Option<Stage>, kind: Option<MaterialKind>) -> Checked {
        let text = Text::of(&self.sources[self.file]);
        let program = self.shader_or_snippet(stage, kind, text, Extent::File);
        Checked { programs: vec![program], ..Checked::default() }
    }

    /// A file that can't be read may be one that only the bundler knows how to find.
    fn import(&mut self, import: &Import) -> Option<Shader> {
        let from = self.sources[self.file].path.as_deref();
        let found = self
            .includer
            .include(IncludeRequest { path: &import.path, from, angled: false })
            .ok()?;
        let file = self.sources.add_file(found, Origin::Included(import.span));
        Some(Shader {
            stage: import.stage,
            text: Text::of(&self.sources[file]),
            imported: Some(file),
        })
    }

    /// A text that belongs to no material here. It is a shader if it has a `main` that is active.
    fn shader_or_snippet(
        &mut self,
        stage: Option<Stage>,
        kind: Option<MaterialKind>,
        text: Text,
        extent: Extent,
    ) -> Vec<CheckedShader> {
        if let Some(stage) = stage
            && words::has_main(text.as_str())
        {
            let shaders = vec![Shader::inline(stage, text.clone())];
            let compiled = self.material(&Material { shaders, kind, ..Material::default() });
            if compiled.iter().all(|it| self.may_have_main(it)) {
                return shaders_of(compiled);
            }
        }
        vec![self.snippet(&text, extent)]
    }

    fn may_have_main(&self, compiled: &Compiled) -> bool {
        let module = &compiled.shader.module;
        module.main.is_some()
            || !module.preprocessing.unknown.is_empty()
            || Facts::of(compiled, self.sources).has_main()
    }

    fn material(&mut self, material: &Material) -> Vec<Compiled> {
        let is_for_three = self.is_for_three == Some(true);
        let mut configuration = rules::stated_setup(material, is_for_three, self.sources);
        let mut compiled = self.compile_material(material, &configuration);
        let stated = configuration.setup.clone();
        if stated.is_some() && (material.kind.is_none() || material.is_glsl3.is_none()) {
            rules::choose_setup(material, &self.facts(&compiled), &mut configuration);
            if configuration.setup != stated {
                compiled = self.compile_material(material, &configuration);
            }
        }
        for _ in 0..MOST_ROUNDS {
            // A shader without errors lacks nothing.
            if !compiled.iter().flat_map(|it| &it.shader.diagnostics).any(Diagnostic::is_error) {
                break;
            }
            let decisions = configuration.evidence.len();
            rules::supply_names(self, material, &self.facts(&compiled), &mut configuration);
            if configuration.evidence.len() == decisions {
                break;
            }
            compiled = self.compile_material(material, &configuration);
        }
        record(&configuration, &mut compiled);
        compiled
    }

    fn compile_material(
        &mut self,
        material: &Material,
        configuration: &Configuration,
    ) -> Vec<Compiled> {
        let compile = |it: &Shader| {
            self.compile(Some(it.stage), &it.text, it.imported, material, configuration)
        };
        material.shaders.iter().map(compile).collect()
    }

    fn facts<'a>(&'a self, compiled: &'a [Compiled]) -> Vec<Facts<'a>> {
        compiled.iter().map(|it| Facts::of(it, self.sources)).collect()
    }
}

/// Gives the shaders the evidence for their configuration, and a lint for each assumed define.
fn record(configuration: &Configuration, compiled: &mut [Compiled]) {
    for Compiled { shader, .. } in compiled.iter_mut() {
        shader.evidence.clone_from(&configuration.evidence);
    }
    let Some(first) = compiled.first_mut() else { return };
    for (name, &span) in &configuration.defines {
        let message =
            format!("`{name}` is not declared, and is taken for a define that is set elsewhere");
        first.shader.diagnostics.push(codes::ASSUMED_DEFINE.at(span, message));
    }
}

fn shaders_of(compiled: Vec<Compiled>) -> Vec<CheckedShader> {
    compiled.into_iter().map(|it| it.shader).collect()
}
