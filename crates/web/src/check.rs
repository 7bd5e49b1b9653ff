//! Checks shaders under the most charitable assumptions about what only the running program knows.
//!
//! A material is first compiled as it most likely runs. Only if that gives errors are the other
//! ways tried in which it could be running: as a raw material, with a feature on, or with a define
//! from elsewhere. What is reported is the attempt with the fewest errors.

use swizzle_core::{Diagnostic, FileId, Includer, Origin, SourceMap};
use swizzle_glsl::{Module, Options, Stage, Target, Version};

use crate::codes;
use crate::material::Material;
use crate::script::Script;
use crate::text::{Text, UNKNOWN, directives, word_places};
use crate::three::{self, Expander, FEATURES, Installation, MaterialKind, Setup};

/// Past this many, undeclared names are not looked into.
const ASSUMPTION_ROUNDS: usize = 8;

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
    /// How many shaders could not be checked at all.
    pub unchecked: usize,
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
    /// `None` if Three.js adds nothing to it.
    pub material: Option<MaterialKind>,
}

/// One way in which a material could be running.
#[derive(Clone, Default)]
struct Assumptions {
    /// `None` without Three.js.
    setup: Option<Setup>,
    /// Names that are taken for defines of unknown value, each with the error that it had.
    defines: Vec<(String, Diagnostic)>,
}

struct Attempt {
    assumptions: Assumptions,
    shaders: Vec<CheckedShader>,
}

impl Attempt {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.shaders
            .iter()
            .flat_map(|shader| &shader.diagnostics)
            .filter(|diagnostic| diagnostic.is_error())
    }
}

fn is_undeclared(diagnostic: &Diagnostic) -> bool {
    [&swizzle_glsl::codes::UNDECLARED, &swizzle_glsl::codes::UNDEFINED_MACRO]
        .contains(&diagnostic.code)
}

impl Checker<'_> {
    /// Finds and checks the shaders of a script.
    pub fn script(mut self) -> Checked {
        let script = Script::parse(&self.sources[self.file]);
        self.is_for_three = self.is_for_three.or(Some(script.uses_three));
        let mut checked = Checked {
            programs: Vec::new(),
            unchecked: script.unknown,
            diagnostics: Vec::from_iter(script.failure),
        };
        checked.programs.extend(script.materials.iter().map(|material| self.material(material)));
        for (name, text) in script.loose {
            match (self.infer_stage)(&name, text.as_str()) {
                Some(stage) => {
                    let material = Material { shaders: vec![(stage, text)], ..Material::default() };
                    checked.programs.push(self.material(&material));
                }
                None => checked.programs.push(vec![self.snippet(&text, false)]),
            }
        }
        checked.programs.extend(script.snippets.iter().map(|text| vec![self.snippet(text, false)]));
        checked
    }

    /// Checks a GLSL file that a Three.js material will be given, which is of this `kind` if that is known.
    pub fn file(mut self, stage: Option<Stage>, kind: Option<MaterialKind>) -> Checked {
        let text = Text::of(&self.sources[self.file]);
        let program = match stage.filter(|_| text.has_main()) {
            Some(stage) => self.material(&Material {
                shaders: vec![(stage, text)],
                kind,
                ..Material::default()
            }),
            None => vec![self.snippet(&text, true)],
        };
        Checked { programs: vec![program], ..Checked::default() }
    }

    fn material(&mut self, material: &Material) -> Vec<CheckedShader> {
        let setups = self.setups(material);
        let mut best = self
            .attempt(material, Assumptions { setup: setups.first().cloned(), defines: Vec::new() });
        best = self.with_declarations(material, best);
        for setup in setups.into_iter().skip(1) {
            if best.errors().next().is_some() {
                let other =
                    self.attempt(material, Assumptions { setup: Some(setup), defines: Vec::new() });
                let other = self.with_declarations(material, other);
                best = std::cmp::min_by_key(best, other, |attempt| attempt.errors().count());
            }
        }
        for (name, error) in best.assumptions.defines {
            let message = format!(
                "`{name}` is not declared, and is taken for a define that is set elsewhere"
            );
            best.shaders[0].diagnostics.push(codes::ASSUMED_DEFINE.at(error.span, message));
        }
        best.shaders
    }

    /// The kinds of material that it can be, the likeliest first. None if Three.js adds nothing to it.
    fn setups(&self, material: &Material) -> Vec<Setup> {
        let any =
            |test: fn(&str) -> bool| material.shaders.iter().any(|(_, text)| test(text.as_str()));
        if self.is_for_three != Some(true) || material.kind.is_none() && any(three::states_version)
        {
            return Vec::new();
        }
        let kinds = match material.kind {
            Some(kind) => vec![kind],
            None if any(three::declares_builtins) => vec![MaterialKind::Raw, MaterialKind::Shader],
            // A fragment shader that sets its own precision runs in either kind.
            None if any(|text| word_places(text, "precision").next().is_some()) => {
                vec![MaterialKind::Shader, MaterialKind::Raw]
            }
            None => vec![MaterialKind::Shader],
        };
        let versions = material.is_glsl3.map_or(vec![false, true], |known| vec![known]);
        let colors = if material.has_vertex_colors == Some(true) {
            vec![vec![&FEATURES[0]], vec![&FEATURES[1]]]
        } else {
            vec![Vec::new()]
        };
        let pairs = kinds
            .into_iter()
            .flat_map(|kind| versions.iter().map(move |&is_glsl3| (kind, is_glsl3)));
        pairs
            .flat_map(|(kind, is_glsl3)| {
                colors.iter().map(move |features| Setup {
                    kind,
                    is_glsl3,
                    features: features.clone(),
                })
            })
            .collect()
    }

    /// Looks for what could be declaring the names that `best` lacks.
    fn with_declarations(&mut self, material: &Material, mut best: Attempt) -> Attempt {
        for _ in 0..ASSUMPTION_ROUNDS {
            let mut assumptions = best.assumptions.clone();
            for error in best.errors().filter(|error| is_undeclared(error)) {
                let name = self.sources.text(error.span);
                if assumptions.defines.iter().all(|known| known.0 != name)
                    && self.may_be_given(material, name)
                {
                    assumptions.defines.push((name.to_owned(), error.clone()));
                }
            }
            if assumptions.defines.len() > best.assumptions.defines.len() {
                best = self.attempt(material, assumptions);
            } else if let Some(better) = self.with_another_feature(material, &best) {
                best = better;
            } else {
                break;
            }
        }
        best
    }

    /// Whether something outside the shader's text could be declaring `name`.
    fn may_be_given(&self, material: &Material, name: &str) -> bool {
        let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && name.starts_with(|c: char| !c.is_ascii_digit());
        let is_capitals = name.len() > 1 && !name.bytes().any(|byte| byte.is_ascii_lowercase());
        let adds = |script: &std::sync::Arc<str>| three::may_add_name(script, name);
        is_name
            && (material.is_patched
                || is_capitals && !material.has_all_defines
                || adds(&self.sources[self.file].text)
                || self.is_for_three == Some(true) && self.three.scripts().iter().any(adds))
    }

    /// The attempt with one more feature on that has the fewest errors, if that is fewer than before.
    fn with_another_feature(&mut self, material: &Material, before: &Attempt) -> Option<Attempt> {
        let setup =
            before.assumptions.setup.as_ref().filter(|setup| setup.kind == MaterialKind::Shader)?;
        let may_add_colors = material.has_vertex_colors.is_none()
            && !FEATURES[..2].iter().any(|it| setup.features.contains(&it));
        let (errors, lacks_names) = (before.errors().count(), before.errors().any(is_undeclared));
        // Where a count is 0, an array of that size is an error of another kind.
        let has_counts =
            errors > 0 && material.shaders.iter().any(|(_, text)| text.as_str().contains("NUM_"));
        let features = FEATURES.iter().skip(if may_add_colors { 0 } else { 2 });
        let attempts = features
            .filter(|it| (lacks_names || has_counts) && !setup.features.contains(it))
            .map(|feature| {
                let setup =
                    Setup { features: [&setup.features[..], &[feature]].concat(), ..*setup };
                self.attempt(
                    material,
                    Assumptions { setup: Some(setup), ..before.assumptions.clone() },
                )
            });
        attempts
            .min_by_key(|attempt| attempt.errors().count())
            .filter(|attempt| attempt.errors().count() < errors)
    }

    fn attempt(&mut self, material: &Material, assumptions: Assumptions) -> Attempt {
        let shaders = material
            .shaders
            .iter()
            .map(|(stage, text)| self.compile(Some(*stage), text, material, &assumptions))
            .collect();
        Attempt { assumptions, shaders }
    }

    /// A piece of a shader, which may use whatever the rest declares. It is read as declarations, or
    /// as statements if that fits better. Unless it `is_file` of declarations, it need not be
    /// complete, and only its swizzles are judged.
    fn snippet(&mut self, text: &Text, is_file: bool) -> CheckedShader {
        let setup = (self.is_for_three == Some(true)).then(|| Setup {
            kind: MaterialKind::Raw,
            is_glsl3: true,
            features: Vec::new(),
        });
        let (material, assumptions) =
            (Material::default(), Assumptions { setup, defines: Vec::new() });
        let mut read = |before: &str, after: &str| {
            let mut whole = Text::default();
            whole.make(text.origin(0..0), &format!("{SNIPPET_PREFIX}{UNKNOWN};\n{before}"));
            whole.append(text);
            whole.make(text.origin(text.len()..text.len()), after);
            self.compile(None, &whole, &material, &assumptions)
        };
        let errors =
            |shader: &CheckedShader| shader.diagnostics.iter().filter(|it| it.is_error()).count();
        let declarations = read("", "");
        let statements = (errors(&declarations) > 0)
            .then(|| read("void snippet() {\n", "\n}"))
            .filter(|it| errors(it) < errors(&declarations));
        let is_complete = is_file && statements.is_none();
        let mut shader = statements.unwrap_or(declarations);
        shader.diagnostics.retain(|it| is_complete || it.code.id.contains("swizzle"));
        shader
    }

    fn compile(
        &mut self,
        stage: Option<Stage>,
        text: &Text,
        material: &Material,
        assumptions: &Assumptions,
    ) -> CheckedShader {
        let mut options = Options { stage, ..self.options.clone() };
        options
            .defines
            .extend(assumptions.defines.iter().map(|(name, _)| (name.clone(), UNKNOWN.to_owned())));
        let is_version_3 = stage.is_none()
            || directives(text.as_str(), "version").any(|(_, rest)| rest.contains("300"));
        options.default_version =
            Some(if is_version_3 { Version::ES_300 } else { Version::ES_100 });
        options.target = self.target.unwrap_or(if is_version_3 || assumptions.setup.is_some() {
            Target::WebGl2
        } else {
            Target::WebGl1
        });
        let mut roots = Vec::from_iter(self.defines(material));
        let mut diagnostics = Vec::new();
        let text = match &assumptions.setup {
            None => text.clone(),
            Some(setup) => {
                options.default_version =
                    Some(if setup.kind == MaterialKind::Raw && !setup.is_glsl3 {
                        Version::ES_100
                    } else {
                        Version::ES_300
                    });
                let is_defined = |name: &str| {
                    material
                        .defines
                        .iter()
                        .map(|it| &it.name)
                        .chain(options.defines.iter().map(|it| &it.0))
                        .any(|it| it == name)
                };
                let prefix =
                    three::prefix(stage.unwrap_or(Stage::Fragment), setup, self.three, is_defined);
                roots.push(self.sources.add("<Three.js prefix>", prefix, Origin::Foreign(None)));
                let text = without_version(text, stage.is_some(), &mut diagnostics);
                let (host, three, includer) =
                    (self.sources[self.file].text.clone(), self.three, self.includer);
                Expander {
                    sources: self.sources,
                    host,
                    three,
                    includer,
                    diagnostics: &mut diagnostics,
                    bytes: 0,
                }
                .expand(&text, setup)
            }
        };
        let is_whole = assumptions.defines.is_empty()
            && !text.as_str().contains(UNKNOWN)
            && material.defines.iter().all(|it| !it.value.is_unknown());
        let text = text.into_source(self.sources, self.file);
        roots.extend(self.prelude.into_iter().chain([text]));
        let (module, found) = swizzle_glsl::compile(self.sources, &roots, &options, self.includer);
        diagnostics.extend(found);
        if let Some(stage) = stage.filter(|_| {
            is_whole
                && module.main.is_none()
                && !material.is_patched
                && !diagnostics.iter().any(Diagnostic::is_error)
        }) {
            let message = format!("the {} shader has no `main`", stage.name());
            diagnostics.push(
                swizzle_glsl::codes::BAD_MAIN.at(self.sources[text].span().slice(0, 0), message),
            );
        }
        CheckedShader {
            text,
            module,
            diagnostics,
            is_whole,
            material: assumptions.setup.as_ref().map(|setup| setup.kind),
        }
    }

    /// The material's `defines` as directives, so that a fault in one is shown at its property.
    fn defines(&mut self, material: &Material) -> Option<FileId> {
        let mut text = Text::default();
        for define in material
            .defines
            .iter()
            .filter(|define| self.options.defines.iter().all(|given| given.0 != define.name))
        {
            text.make(define.span, &format!("#define {} ", define.name));
            text.append(&define.value);
            text.make(define.span, "\n");
        }
        (text.len() > 0).then(|| text.into_source(self.sources, self.file))
    }
}

/// Lets a snippet be written for either version of GLSL ES.
const SNIPPET_PREFIX: &str =
    "precision highp float; precision highp sampler3D; precision highp sampler2DArray;
#define attribute in
#define varying in
#define texture2D texture
#define textureCube texture
";

/// Blanks the `#version` line, which can't follow a prefix, and reports it if `is_error`.
fn without_version(text: &Text, is_error: bool, diagnostics: &mut Vec<Diagnostic>) -> Text {
    text.replacing(three::has_version(text.as_str()).map(|line| (line, ())), |_, line, ()| {
        let diagnostic = codes::VERSION_IN_MATERIAL.at(
            text.origin(line),
            "`#version` must come first, and Three.js puts text in front of it",
        );
        diagnostics.extend(
            is_error
                .then(|| diagnostic.note("remove the line, and set the material's `glslVersion`")),
        );
    })
}
