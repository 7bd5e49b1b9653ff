//! Compiles one shader or snippet, after what its material puts in front of it.

use swizzle_core::{Diagnostic, FileId, Origin};
use swizzle_glsl::{Options, Stage, Target, Version};

use crate::material::Material;
use crate::text::{Text, UNKNOWN, directives};
use crate::three::{self, Expander, MaterialKind, Setup};
use crate::{CheckedShader, Checker, codes};

/// One way in which a material could be running.
#[derive(Clone, Default)]
pub struct Assumptions {
    /// `None` without Three.js.
    pub setup: Option<Setup>,
    /// Names that are taken for defines of unknown value, each with the error that it had.
    pub defines: Vec<(String, Diagnostic)>,
}

impl Checker<'_> {
    /// A piece of a shader, which may use whatever the rest declares. It is read as declarations, or
    /// as statements if that fits better. Unless it `is_file` of declarations, it need not be
    /// complete, and only its swizzles are judged.
    pub(crate) fn snippet(&mut self, text: &Text, is_file: bool) -> CheckedShader {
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
            self.compile(None, &whole, None, &material, &assumptions)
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

    pub(crate) fn compile(
        &mut self,
        stage: Option<Stage>,
        text: &Text,
        imported: Option<FileId>,
        material: &Material,
        assumptions: &Assumptions,
    ) -> CheckedShader {
        let options = self.options_for(stage, text, assumptions);
        let mut roots = Vec::from_iter(self.defines(material));
        let mut diagnostics = Vec::new();
        let text = match &assumptions.setup {
            None => text.clone(),
            Some(setup) => {
                roots.push(self.prefix(
                    stage.unwrap_or(Stage::Fragment),
                    setup,
                    material,
                    &options,
                ));
                let text = without_version(text, stage.is_some(), &mut diagnostics);
                self.expander(&mut diagnostics).expand(&text, setup)
            }
        };
        let is_whole = assumptions.defines.is_empty()
            && !text.as_str().contains(UNKNOWN)
            && material.defines.iter().all(|it| !it.value.is_unknown());
        let text = text.into_source(self.sources, imported.unwrap_or(self.file));
        roots.extend(self.prelude.into_iter().chain([text]));
        let (module, found) = swizzle_glsl::compile(self.sources, &roots, &options, self.includer);
        diagnostics.extend(found);
        let is_final =
            is_whole && !material.is_patched && !diagnostics.iter().any(Diagnostic::is_error);
        if let (Some(stage), None, true) = (stage, module.main, is_final) {
            let message = format!("the {} shader has no `main`", stage.name());
            diagnostics.push(
                swizzle_glsl::codes::BAD_MAIN.at(self.sources[text].span().slice(0, 0), message),
            );
        }
        let material = assumptions.setup.as_ref().map(|setup| setup.kind);
        CheckedShader {
            text,
            module,
            diagnostics,
            is_whole,
            is_imported: imported.is_some(),
            material,
        }
    }

    fn options_for(&self, stage: Option<Stage>, text: &Text, assumptions: &Assumptions) -> Options {
        let is_version_3 = match &assumptions.setup {
            Some(setup) => setup.kind == MaterialKind::Shader || setup.is_glsl3,
            None => {
                stage.is_none()
                    || directives(text.as_str(), "version").any(|(_, rest)| rest.contains("300"))
            }
        };
        // Three.js runs on WebGL 2 alone.
        let inferred = if is_version_3 || assumptions.setup.is_some() {
            Target::WebGl2
        } else {
            Target::WebGl1
        };
        let assumed =
            assumptions.defines.iter().map(|(name, _)| (name.clone(), UNKNOWN.to_owned()));
        Options {
            stage,
            target: self.target.unwrap_or(inferred),
            default_version: Some(if is_version_3 { Version::ES_300 } else { Version::ES_100 }),
            defines: self.options.defines.iter().cloned().chain(assumed).collect(),
            has_unknown_text: true,
            ..self.options
        }
    }

    fn prefix(
        &mut self,
        stage: Stage,
        setup: &Setup,
        material: &Material,
        options: &Options,
    ) -> FileId {
        let is_defined = |name: &str| {
            material.defines.iter().any(|it| it.name == name)
                || options.defines.iter().any(|it| it.0 == name)
        };
        self.sources.add(
            "<Three.js prefix>",
            three::prefix(stage, setup, self.three, is_defined),
            Origin::Foreign(None),
        )
    }

    fn expander<'a>(&'a mut self, diagnostics: &'a mut Vec<Diagnostic>) -> Expander<'a> {
        let (host, three, includer) =
            (self.sources[self.file].text.clone(), self.three, self.includer);
        Expander { sources: self.sources, host, three, includer, diagnostics, bytes: 0 }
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
