//! Checks the shaders of a script or a file, each in the configuration that the rules choose.

use swizzle_core::{Diagnostic, FileId, Includer, SourceMap, Span};
use swizzle_glsl::{Module, Options, Stage, Target};

use crate::engine::{ENGINES, Engine};
use crate::evidence::Evidence;
use crate::material::{EngineChoice, Extent, Loose, Material, Shader, Unchecked};
use crate::script::{Script, source_for};
use crate::text::{Text, word_places};
use crate::three::{self, MaterialKind};
use crate::{Host, page, uniforms, words};

/// So many of the scripts that may take a shader from a file are asked how they use it.
const MOST_USERS: usize = 8;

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
    pub host: &'a dyn Host,
    /// What the user says about Three.js. If `None`, the script and the project tell.
    pub is_for_three: Option<bool>,
    /// The stage of a shader that no material holds, from its name and its text.
    pub infer_stage: fn(&str, &str) -> Option<Stage>,
}

#[derive(Default)]
pub struct Checked {
    /// The shaders of each material. Any other shader is a program by itself.
    pub programs: Vec<Vec<CheckedShader>>,
    pub unchecked: Vec<Unchecked>,
    /// About the script itself.
    pub diagnostics: Vec<Diagnostic>,
}

pub struct CheckedShader {
    /// The user's file that has its `main`, or that patches it.
    pub file: FileId,
    /// The text that was compiled, after any prefix.
    pub text: FileId,
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether nothing of it was unknown.
    pub is_whole: bool,
    /// Whether errors were left out because they may follow from what is unknown.
    pub has_excused_errors: bool,
    /// `None` if Three.js adds nothing to it.
    pub material: Option<MaterialKind>,
    /// A sentence for each decision about how to compile it, such as
    /// "instancing is on, because it uses `instanceMatrix` at line 3".
    pub evidence: Vec<String>,
}

fn has_errors(program: &[CheckedShader]) -> bool {
    program.iter().flat_map(|shader| &shader.diagnostics).any(Diagnostic::is_error)
}

/// Whether the words of a GLSL file show that it is for a web engine or a bundler.
pub fn is_for_an_engine(text: &str) -> bool {
    text.contains("main") && Engine::shown_by(text, |_| false).is_some()
        || crate::bundler::is_needed_by(text)
}

impl Checker<'_> {
    /// Finds and checks the shaders of a script or a page.
    pub fn script(mut self) -> Checked {
        let mut script = Script::read(self.sources, self.file, self.host);
        let (unchecked, diagnostics) =
            (std::mem::take(&mut script.unchecked), std::mem::take(&mut script.diagnostics));
        let mut checked = Checked { programs: Vec::new(), unchecked, diagnostics };
        for material in &script.materials {
            let program = self.material_of_script(material.clone(), &script);
            let is_given_to_engine = material.is_final || material.patch.is_some();
            checked
                .programs
                .extend(self.as_users_have_it(program, script.is_shared && !is_given_to_engine));
        }
        for loose in &script.loose {
            let program = self.loose(loose, None, None, &script);
            checked.programs.extend(self.as_users_have_it(program, script.is_shared));
        }
        let objects = &script.uniform_objects;
        // A shader with errors may have lost the declaration.
        if !objects.is_empty() && !checked.programs.iter().any(|it| has_errors(it)) {
            let shaders = Vec::from_iter(checked.programs.iter().flatten());
            let found =
                uniforms::check_unattached(objects, &shaders, self.sources, self.evidence());
            checked.diagnostics.extend(found);
        }
        checked
    }

    /// Checks a GLSL file by itself. `kind` is that of the material of its program, if that is known.
    pub fn file(mut self, stage: Option<Stage>, kind: Option<MaterialKind>) -> Checked {
        let text = Text::of(&self.sources[self.file]);
        let loose = Loose { name: String::new(), text, extent: Extent::Whole };
        let program = self.loose(&loose, stage, kind, &Script::default());
        Checked { programs: vec![program], ..Checked::default() }
    }

    pub(crate) fn evidence(&self) -> Evidence<'_> {
        Evidence { own: &self.sources[self.file].text, host: self.host }
    }

    /// A shader that other scripts take is judged as they complete it. They are only looked for if
    /// it has errors by itself.
    fn as_users_have_it(
        &mut self,
        program: Vec<CheckedShader>,
        is_shared: bool,
    ) -> Vec<Vec<CheckedShader>> {
        if !is_shared || !has_errors(&program) {
            return vec![program];
        }
        let errors =
            program.iter().flat_map(|shader| &shader.diagnostics).filter(|it| it.is_error());
        let places: Vec<_> = errors.map(|error| self.sources.user_span(error.span)).collect();
        let has_one = |text: &Text| {
            text.origins().any(|origin| places.iter().any(|it| origin.touches(it.start)))
        };
        let (own_file, mut programs) = (self.file, Vec::new());
        for user in self.users() {
            self.file =
                source_for(self.sources, user, Span::at(self.sources[own_file].span().start));
            let script = Script::read(self.sources, self.file, self.host);
            for material in
                script.materials.iter().filter(|it| it.shaders.iter().any(|it| has_one(&it.text)))
            {
                programs.push(self.material_of_script(material.clone(), &script));
            }
            for loose in script.loose.iter().filter(|it| has_one(&it.text)) {
                programs.push(self.loose(loose, None, None, &script));
            }
        }
        self.file = own_file;
        // Their other faults are reported when they are checked.
        for shader in programs.iter_mut().flatten() {
            let is_own = |it: &Diagnostic| {
                self.sources.include_chain(it.span).next().and_then(|it| self.sources.file_of(it))
                    == Some(own_file)
            };
            let count = shader.diagnostics.len();
            shader
                .diagnostics
                .retain(|it| is_own(it) || places.contains(&self.sources.user_span(it.span)));
            shader.has_excused_errors |= shader.diagnostics.len() < count;
        }
        if programs.is_empty() { vec![program] } else { programs }
    }

    /// The scripts that may import this one, or that this page loads.
    fn users(&self) -> Vec<swizzle_core::SourceFile> {
        let Some(own) = self.sources[self.file].file() else { return Vec::new() };
        let stem =
            |path: &std::path::Path| path.file_stem().map(|it| it.to_string_lossy().into_owned());
        let name = stem(&own.path.real)
            .filter(|it| it != "index")
            .or_else(|| stem(own.path.real.parent()?));
        let is_user =
            |other: &&swizzle_core::SourceFile| match (page::is_page(&own.path.real), &name) {
                _ if other.path.real == own.path.real
                    || crate::script::is_shader_file(&other.path.real) =>
                {
                    false
                }
                (true, _) => {
                    ["getElementById", "querySelector"].iter().any(|it| other.text.contains(it))
                        && other.text.contains("hader")
                        && !page::is_page(&other.path.real)
                }
                (false, Some(name)) => {
                    word_places(&other.text, name).any(|it| other.text[..it.start].ends_with('/'))
                }
                (false, None) => false,
            };
        self.host.project_files().iter().filter(is_user).take(MOST_USERS).cloned().collect()
    }

    /// A text that belongs to no material here. It is a shader if it has an entry point that is active.
    fn loose(
        &mut self,
        loose: &Loose,
        stage: Option<Stage>,
        kind: Option<MaterialKind>,
        script: &Script,
    ) -> Vec<CheckedShader> {
        let Loose { name, text, extent } = loose;
        let engine = self.engine_for(&[text], script);
        let is_entered = words::has_main(text.as_str())
            || engine.as_ref().is_some_and(|it| it.engine.is_entered_in(text.as_str()));
        let stage = stage.or_else(|| (self.infer_stage)(name, text.as_str()));
        let entered_stage = || {
            if words::defines_function(text.as_str(), "mainSupport") {
                Stage::Vertex
            } else {
                Stage::Fragment
            }
        };
        if is_entered && *extent == Extent::Whole {
            let shaders =
                vec![Shader { stage: stage.unwrap_or_else(entered_stage), text: text.clone() }];
            let material =
                Material { shaders, kind, engine: engine.clone(), ..Material::default() };
            if let Some(program) = self.material_if_entered(&material, script.calls_webgl) {
                return program;
            }
        }
        vec![self.snippet(text, *extent, engine.is_some_and(|it| it.engine.is_on_three()))]
    }

    fn material_of_script(
        &mut self,
        mut material: Material,
        script: &Script,
    ) -> Vec<CheckedShader> {
        let is_plain_three = material.engine().is_some_and(|it| std::ptr::eq(it, Engine::three()));
        if material.engine.is_none() {
            let texts: Vec<_> = material.shaders.iter().map(|shader| &shader.text).collect();
            material.engine = self.engine_for(&texts, script);
        } else if self.is_for_three == Some(false) && is_plain_three {
            material.engine = None;
        }
        self.material(&material, script.calls_webgl)
    }

    /// For shaders that are not seen to be handed to one. The first rule that applies decides.
    fn engine_for(&self, texts: &[&Text], script: &Script) -> Option<EngineChoice> {
        let choice =
            |engine, reason: &str| Some(EngineChoice { engine, reason: reason.to_owned() });
        let depends_on =
            |engine: &Engine| engine.packages.iter().any(|it| self.host.depends_on(it));
        if self.is_for_three == Some(false) {
            return None;
        }
        if let Some((engine, sign)) =
            texts.iter().find_map(|it| Engine::shown_by(it.as_str(), depends_on))
        {
            return choice(engine, &format!("it has `{sign}`"));
        }
        let has_version = texts.iter().any(|it| words::version_line(it.as_str()).is_some());
        let fits = |engine: &Engine| !has_version || !engine.is_on_three();
        if self.is_for_three == Some(true) && !has_version {
            return choice(Engine::three(), "a setting says so");
        }
        if let Some(own) = script.engine.as_ref().filter(|it| fits(it.engine)) {
            return Some(own.clone());
        }
        if !has_version && texts.iter().any(|it| three::is_assumed_by(it.as_str())) {
            return choice(Engine::three(), "it uses its chunks or its matrices");
        }
        let engine = ENGINES.iter().find(|it| !script.calls_webgl && fits(it) && depends_on(it))?;
        choice(
            if engine.is_on_three() { Engine::three() } else { engine },
            "the project depends on it",
        )
    }
}
