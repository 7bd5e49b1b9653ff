//! Compiles one shader or snippet, after what its material puts in front of it.

use swizzle_core::{Diagnostic, FileId, Origin, Span};
use swizzle_glsl::{Options, Stage, Target, Version};

use crate::material::Material;
use crate::rules::{self, Configuration, Facts, SnippetKind};
use crate::text::{Text, UNKNOWN};
use crate::three::{self, Expander, MaterialKind, Setup};
use crate::{CheckedShader, Checker, codes, words};

pub struct Compiled {
    pub shader: CheckedShader,
    /// The texts that were read one after the other. The shader's own is the last.
    pub roots: Vec<FileId>,
    /// Which of them is Three.js's prefix.
    pub prefix: Option<FileId>,
}

/// How much of a snippet is at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    File,
    /// A string, which may start or end anywhere.
    Piece,
}

impl Checker<'_> {
    /// GLSL without a `main`, which may use whatever the rest of some shader declares. Unless it is
    /// a file of declarations, it need not be complete, and only its swizzles are judged.
    pub(crate) fn snippet(&mut self, text: &Text, extent: Extent) -> CheckedShader {
        let mut compiled = self.compile_snippet(text, SnippetKind::Declarations);
        let whole = self.sources[compiled.shader.text].span();
        let own = Span::new(whole.start + SNIPPET_PREFIX.len() as u32, whole.end);
        let (kind, evidence) = rules::choose_snippet_kind(&Facts::of(&compiled, self.sources), own);
        if kind == SnippetKind::Statements {
            compiled = self.compile_snippet(text, kind);
        }
        let mut shader = compiled.shader;
        shader.evidence.push(format!("a snippet of {evidence}"));
        if (extent, kind) != (Extent::File, SnippetKind::Declarations) {
            shader.diagnostics.retain(|it| it.code.id.contains("swizzle"));
            shader.evidence.push(
                "only its swizzles are checked, because it is a part of another shader".into(),
            );
        }
        shader
    }

    fn compile_snippet(&mut self, text: &Text, kind: SnippetKind) -> Compiled {
        let (before, after) = match kind {
            SnippetKind::Declarations => ("", ""),
            SnippetKind::Statements => ("void snippet() {\n", "\n}"),
        };
        let mut whole = Text::default();
        whole.make(text.origin(0..0), &format!("{SNIPPET_PREFIX}{UNKNOWN};\n{before}"));
        whole.append(text);
        whole.make(text.origin(text.len()..text.len()), after);
        let raw = || Setup { kind: MaterialKind::Raw, is_glsl3: true, features: Vec::new() };
        let setup = (self.is_for_three == Some(true)).then(raw);
        let configuration = Configuration { setup, ..Configuration::default() };
        self.compile(None, &whole, None, &Material::default(), &configuration)
    }

    pub(crate) fn compile(
        &mut self,
        stage: Option<Stage>,
        text: &Text,
        imported: Option<FileId>,
        material: &Material,
        configuration: &Configuration,
    ) -> Compiled {
        let options = self.options_for(stage, text, configuration);
        let mut roots = Vec::from_iter(self.defines(material));
        let mut diagnostics = Vec::new();
        let setup = configuration.setup.as_ref();
        let prefix = setup
            .map(|setup| self.prefix(stage.unwrap_or(Stage::Fragment), setup, material, &options));
        roots.extend(prefix);
        let text = match setup {
            None => text.clone(),
            Some(setup) => {
                let text = without_version(text, stage.is_some(), &mut diagnostics);
                self.expander(&mut diagnostics).expand(&text, setup)
            }
        };
        let is_whole = configuration.defines.is_empty()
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
        let shader = CheckedShader {
            text,
            module,
            diagnostics,
            is_whole,
            is_imported: imported.is_some(),
            material: setup.map(|setup| setup.kind),
            evidence: Vec::new(),
        };
        Compiled { shader, roots, prefix }
    }

    fn options_for(
        &self,
        stage: Option<Stage>,
        text: &Text,
        configuration: &Configuration,
    ) -> Options {
        let is_version_3 = match &configuration.setup {
            Some(setup) => setup.kind == MaterialKind::Shader || setup.is_glsl3,
            None => {
                stage.is_none()
                    || words::version_line(text.as_str())
                        .is_some_and(|(_, rest)| rest.starts_with("300"))
            }
        };
        // Three.js runs on WebGL 2 alone.
        let inferred = if is_version_3 || configuration.setup.is_some() {
            Target::WebGl2
        } else {
            Target::WebGl1
        };
        let assumed = configuration.defines.keys().map(|name| (name.clone(), UNKNOWN.to_owned()));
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
    text.replacing(words::version_line(text.as_str()).map(|(line, _)| (line, ())), |_, line, ()| {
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
