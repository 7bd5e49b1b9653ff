//! Compiles one shader or snippet, after what its material puts in front of it.

use swizzle_core::{Diagnostic, FileId, Origin, Span};
use swizzle_glsl::{Options, Stage, Target, Version};

use crate::material::{Extent, Material};
use crate::prepare::Prepared;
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

impl Checker<'_> {
    /// GLSL without a `main`, which may use whatever the rest of some shader declares. Unless it is
    /// a file of declarations, it need not be complete, and only its swizzles are judged.
    pub(crate) fn snippet(
        &mut self,
        text: &Text,
        extent: Extent,
        is_for_three: bool,
    ) -> CheckedShader {
        let text = &self.prepare_text(text, false).text;
        let mut compiled =
            self.compile_snippet(text, SnippetKind::Declarations, true, is_for_three);
        let (whole, facts) =
            (self.sources[compiled.shader.text].span(), Facts::of(&compiled, self.sources));
        let own = Span::new(whole.start + SNIPPET_PREFIX.len() as u32, whole.end);
        let (kind, evidence) = rules::choose_snippet_kind(&facts, own);
        let old_version = rules::sign_of_version_1(&facts);
        if kind == SnippetKind::Statements || old_version.is_some() {
            compiled = self.compile_snippet(text, kind, old_version.is_none(), is_for_three);
        }
        let mut shader = compiled.shader;
        shader.evidence.extend(old_version.map(|it| format!("GLSL ES 1.00, because {it}")));
        shader.evidence.push(format!("a snippet of {evidence}"));
        if (extent, kind) != (Extent::Whole, SnippetKind::Declarations) {
            shader.diagnostics.retain(|it| it.code.id.contains("swizzle"));
            shader.evidence.push(
                "only its swizzles are checked, because it is a part of another shader".into(),
            );
        }
        shader
    }

    fn compile_snippet(
        &mut self,
        text: &Text,
        kind: SnippetKind,
        is_version_3: bool,
        is_for_three: bool,
    ) -> Compiled {
        let (before, after) = match kind {
            SnippetKind::Declarations => ("", ""),
            SnippetKind::Statements => ("void snippet() {\n", "\n}"),
        };
        let prefix = if is_version_3 { SNIPPET_PREFIX } else { "precision highp float;\n" };
        let mut whole = Text::default();
        whole.make(text.origin(0..0), &format!("{prefix}{UNKNOWN};\n{before}"));
        whole.append(&without_version(text, &mut Vec::new()));
        whole.make(text.origin(text.len()..text.len()), after);
        let raw = || Setup { kind: MaterialKind::Raw, is_glsl3: is_version_3, ..Setup::default() };
        let setup = is_for_three.then(raw);
        let configuration = Configuration { setup, is_version_3, ..Configuration::default() };
        let prepared =
            Prepared { stage: None, before: String::new(), text: whole, given_names: Vec::new() };
        self.compile(&prepared, &Material::default(), &configuration)
    }

    pub(crate) fn compile(
        &mut self,
        prepared: &Prepared,
        material: &Material,
        configuration: &Configuration,
    ) -> Compiled {
        let Prepared { stage, before, text, .. } = prepared;
        let (stage, file, setup) = (*stage, self.file_of(prepared), configuration.setup.as_ref());
        let options = self.options_for(stage, text, configuration);
        let (mut roots, mut diagnostics) =
            (Vec::from_iter(self.defines(material).filter(|_| setup.is_some())), Vec::new());
        let prefix = setup
            .map(|setup| self.prefix(stage.unwrap_or(Stage::Fragment), setup, material, &options));
        roots.extend(prefix);
        let mut finish = |this: &mut Self, text: &Text| match setup {
            None => text.clone(),
            Some(setup) => {
                let text = without_version(text, &mut diagnostics);
                this.expander(&mut diagnostics).expand(&text, setup)
            }
        };
        if !before.is_empty() {
            let engine =
                self.sources.add("<the engine's prefix>", &**before, Origin::Foreign(None));
            let before = Text::of(&self.sources[engine]);
            roots.push(finish(self, &before).into_source(self.sources, engine));
        }
        let text = finish(self, text);
        let is_whole = configuration.defines.is_empty()
            && !text.has_unknown()
            && material.defines.iter().all(|it| !it.value.is_unknown());
        let text = text.into_source(self.sources, file);
        roots.extend(self.prelude.into_iter().chain([text]));
        let (module, found) = swizzle_glsl::compile(self.sources, &roots, &options, self.includer);
        diagnostics.extend(found);
        let needs_main =
            material.is_final && material.engine().is_none_or(|it| it.entry_points.is_empty());
        if let (Some(stage), None) = (stage, module.main)
            && is_whole
            && needs_main
            && !diagnostics.iter().any(Diagnostic::is_error)
        {
            let message = format!("the {} shader has no `main`", stage.name());
            diagnostics.push(
                swizzle_glsl::codes::BAD_MAIN.at(self.sources[text].span().slice(0, 0), message),
            );
        }
        let (material, evidence) = (setup.map(|setup| setup.kind), Vec::new());
        let shader = CheckedShader {
            file,
            text,
            module,
            diagnostics,
            is_whole,
            has_excused_errors: false,
            material,
            evidence,
        };
        Compiled { shader, roots, prefix }
    }

    /// The user's file that has the shader's entry point, or else its end.
    fn file_of(&self, Prepared { text, .. }: &Prepared) -> FileId {
        let at = words::entry_point(text.as_str()).unwrap_or(text.len().saturating_sub(3));
        let place = self.sources.user_span(text.origin(at..at));
        self.sources.file_of(place).unwrap_or(self.file)
    }

    fn options_for(
        &self,
        stage: Option<Stage>,
        text: &Text,
        configuration: &Configuration,
    ) -> Options {
        let stated = swizzle_glsl::stated_version(text.as_str()).map(|it| it.0);
        let is_version_3 = match &configuration.setup {
            Some(setup) if setup.is_for_webgl_1 => false,
            Some(setup) => setup.kind == MaterialKind::Shader || setup.is_glsl3,
            None => stated.map_or(configuration.is_version_3, |it| it.number >= 300),
        };
        let inferred = match stated {
            // It is not known which loops the snippet's browser will take.
            _ if stage.is_none() && !is_version_3 => Target::OpenGl,
            _ if configuration.setup.as_ref().is_some_and(|it| it.is_for_webgl_1) => Target::WebGl1,
            _ if configuration.setup.is_some() => Target::WebGl2,
            // A script may also drive OpenGL, or compile shaders for something else.
            Some(version) if !version.is_es() || version.number > 300 => Target::OpenGl,
            _ if is_version_3 => Target::WebGl2,
            _ => Target::WebGl1,
        };
        let assumed = configuration.defines.keys().map(|name| (name.clone(), UNKNOWN.to_owned()));
        Options {
            stage,
            target: self.target.unwrap_or(inferred),
            default_version: Some(if is_version_3 { Version::ES_300 } else { Version::ES_100 }),
            defines: self.options.defines.iter().cloned().chain(assumed).collect(),
            has_unknown_text: true,
            reports_names_after_unknown_text: stage.is_some(),
            ..self.options.clone()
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
            three::prefix(stage, setup, self.host, is_defined),
            Origin::Foreign(None),
        )
    }

    fn expander<'a>(&'a mut self, diagnostics: &'a mut Vec<Diagnostic>) -> Expander<'a> {
        let (own_text, host, includer) =
            (self.sources[self.file].text.clone(), self.host, self.includer);
        Expander { sources: self.sources, own_text, host, includer, diagnostics, bytes: 0 }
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
#define attribute
#define varying
#define flat
#define texture2D texture
#define textureCube texture
";

/// Blanks and reports the `#version` line, which can't follow a prefix.
fn without_version(text: &Text, diagnostics: &mut Vec<Diagnostic>) -> Text {
    text.replacing(words::version_line(text.as_str()).map(|(line, _)| (line, ())), |_, line, ()| {
        let message = "`#version` must come first, and Three.js puts text in front of it";
        let error = codes::VERSION_IN_MATERIAL.at(text.origin(line), message);
        diagnostics.push(error.note("remove the line, and set the material's `glslVersion`"));
    })
}
