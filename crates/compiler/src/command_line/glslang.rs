//! The command line of glslang, which is also called glslangValidator.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use swizzle_glsl::{RelaxedVulkanRules, Stage, Target, Tool, Version};

use super::words::{Word, Words, number};
use super::{Unit, Wish, WorkingFolder, extension, set_limits, stage_of_suffix, unsupported};
use crate::direct::{Compilation, Output, Warnings};
use crate::{BindingShift, DebugInformation, Optimization, ResourceKind, Settings, parse_target};

/// The long options that do nothing to GLSL, or nothing without `-q`.
#[rustfmt::skip]
const WITHOUT_EFFECT: [&str; 11] = [
    "nsf", "no-storage-format", "hlsl-dx-position-w", "hlsl-dx9-compatible", "hlsl-enable-16bit-types",
    "reflect-all-block-variables", "reflect-basic-array-suffix", "reflect-intermediate-io",
    "reflect-separate-buffers", "reflect-strict-array-suffix", "reflect-unwrap-io-blocks",
];

#[rustfmt::skip]
const UNSUPPORTED: [&str; 15] = [
    "auto-sampled-textures", "dump-builtin-symbols", "fua", "flatten-uniform-array",
    "flatten-uniform-arrays", "hlsl-iomap", "hlsl-iomapper", "hlsl-iomapping", "hlsl-offsets", "ku",
    "keep-uncalled", "lto", "no-link", "sbs", "set-block-backing",
];

#[derive(Debug, Default)]
pub struct GlslangCall {
    /// Each has a stage in its settings, and all have the same kind of output.
    pub units: Vec<Unit>,
    /// Whether the units are one program: by `-l`, or since they become SPIR-V.
    pub links: bool,
    /// `--validate-io`
    pub needs_every_input_written: bool,
    /// `-o`
    pub output: Option<PathBuf>,
    /// `-x`
    pub writes_numbers: bool,
    /// `--vn`, which is a name in C.
    pub array_name: Option<String>,
    /// `-v`
    pub prints_version: bool,
    /// `-H` and `--spirv-dis`
    pub prints_assembly: bool,
    pub dependency_file: Option<PathBuf>,
    pub messages: GlslangMessages,
    /// What is doubtful in the call itself.
    pub warnings: Vec<String>,
    /// An option under which glslang forgives some errors. Swizzle forgives none.
    pub lenient_option: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GlslangMessages {
    /// `-s`
    pub are_silenced: bool,
    /// `--quiet`
    pub omit_file_names: bool,
    pub have_columns: bool,
    pub have_absolute_paths: bool,
}

struct Parser<'a> {
    words: Words<'a>,
    call: GlslangCall,
    /// It has no target until an option asks for SPIR-V.
    compilation: Compilation,
    files: Vec<&'a Path>,
    reads_stdin: bool,
    only_preprocesses: bool,
    entry_name: Option<&'a str>,
    is_relaxed: bool,
    relaxed_rules: RelaxedVulkanRules,
}

impl GlslangCall {
    pub fn parse(arguments: &[OsString], folder: WorkingFolder) -> Result<Wish<Self>, String> {
        let mut parser = Parser {
            words: Words(arguments),
            call: GlslangCall::default(),
            compilation: Compilation::new(Tool::Glslang),
            files: Vec::new(),
            reads_stdin: false,
            only_preprocesses: false,
            entry_name: None,
            is_relaxed: false,
            relaxed_rules: RelaxedVulkanRules::default(),
        };
        parser.compilation.settings.target = None;
        while let Some(word) = parser.words.next()? {
            match word {
                Word::Option("-h" | "--help") => return Ok(Wish::Help),
                Word::Option("-v" | "--version") => parser.call.prints_version = true,
                Word::Option("-dumpversion" | "-dumpfullversion") => return Ok(Wish::BareVersion),
                Word::Option("-c") => return Ok(Wish::DefaultLimits),
                Word::Option(long) if long.starts_with("--") => {
                    parser.long_option(&long.to_ascii_lowercase())?
                }
                Word::Option(short) => parser.short_option(short)?,
                Word::File(path) if extension(path) == "conf" => {
                    let limits = &mut parser.compilation.settings.tool_options.limits;
                    parser.call.warnings.extend(set_limits(limits, &folder.read(path)?)?);
                }
                Word::File(path) => parser.files.push(path),
            }
        }
        if parser.call.prints_version && parser.files.is_empty() && !parser.reads_stdin {
            return Ok(Wish::Version);
        }
        parser.finish().map(Wish::Compile)
    }

    /// Where the SPIR-V of `stage` goes.
    pub fn destination(&self, stage: Stage) -> PathBuf {
        self.output.clone().unwrap_or_else(|| format!("{}.spv", stage.suffix()).into())
    }
}

impl<'a> Parser<'a> {
    fn short_option(&mut self, option: &'a str) -> Result<(), String> {
        let Parser { words, call, compilation, .. } = self;
        let settings = &mut compilation.settings;
        match option.split_at_checked(2).unwrap_or_default() {
            ("-V", "" | "100") => self.want_vulkan(),
            ("-G", "" | "100") => settings.target = Some(Target::OpenGl),
            ("-H", "") => {
                call.prints_assembly = true;
                settings.target.get_or_insert(Target::Vulkan { minor: 0 });
            }
            ("-E", "") => self.only_preprocesses = true,
            ("-l", "") => call.links = true,
            ("-o", "") => call.output = Some(words.path(option)?.into()),
            ("-x", "") => call.writes_numbers = true,
            ("-S", "") => {
                let name = words.text(option)?;
                let stage = stage_of_suffix(name).ok_or(format!("there is no stage `{name}`"))?;
                settings.stage = Some(stage);
            }
            ("-D", "") => return unsupported("HLSL input"),
            ("-I" | "-U" | "-P", "") => {
                return Err(format!("a value has to follow `{option}`, with no space"));
            }
            ("-D", definition) => self.define(definition),
            ("-U", name) => self.add_to_preamble(&format!("#undef {name}")),
            ("-P", text) => self.add_to_preamble(text),
            ("-I", folder) => settings.include_folders.push(folder.into()),
            ("-d", "") => settings.default_version = Some(Version::DESKTOP_110),
            ("-e", "") => self.entry_name = Some(words.text(option)?),
            ("-R", "") => self.is_relaxed = true,
            ("-O", "") => settings.optimize = Some(Optimization::Speed),
            ("-O", "s") => settings.optimize = Some(Optimization::Size),
            ("-O", "d") => settings.optimize = Some(Optimization::None),
            ("-g", "0") => settings.tool_options.strips_names = true,
            ("-g", "") => add_debug_information(settings, DebugInformation::Source),
            ("-g", "V") => add_debug_information(settings, DebugInformation::NonSemantic),
            ("-g", "VS") => settings.debug = Some(DebugInformation::NonSemanticWithSource),
            ("-u", text) => {
                let read = |(name, value): (&str, _)| Some((name.to_owned(), number(value)?));
                let location = text.split_once(':').and_then(read);
                let location = location.ok_or("`-u` is written `-uNAME:LOCATION`")?;
                settings.tool_options.numbering.uniform_locations.push(location);
            }
            ("-w", "") => compilation.warnings = Warnings::Suppressed,
            ("-s", "") => call.messages.are_silenced = true,
            ("-r", "") => call.lenient_option = Some(option.into()),
            // These are about how glslang itself runs, and about HLSL.
            ("-C" | "-t", "") | ("-f", "hlsl_functionality1") => {}
            ("-i" | "-m", "") => return unsupported(&format!("`{option}`")),
            ("-q", "") => {
                return Err("`-q` is not supported by Swizzle; use `swizzle reflect`".into());
            }
            _ => return Err(format!("{option}: unrecognized command-line option")),
        }
        Ok(())
    }

    fn long_option(&mut self, option: &str) -> Result<(), String> {
        let Parser { words, call, compilation, .. } = self;
        let settings = &mut compilation.settings;
        match &option[2..] {
            "target-env" => {
                let name = words.text(option)?;
                match (name.strip_prefix("spirv"), parse_target(name)) {
                    (Some(version), _) => settings.spirv_version = Some(version.parse()?),
                    (None, Ok(target)) if !target.is_webgl() => settings.target = Some(target),
                    _ => {
                        return Err(format!(
                            "there is no target `{name}`; use opengl, vulkan1.0 to vulkan1.4, or spirv1.0 to spirv1.6"
                        ));
                    }
                }
            }
            "client" => match words.text(option)? {
                "vulkan100" => self.want_vulkan(),
                "opengl100" => settings.target = Some(Target::OpenGl),
                _ => return Err("`--client` takes `vulkan100` or `opengl100`".into()),
            },
            "glsl-version" => settings.version = Some(words.text(option)?.parse()?),
            "d" | "define-macro" => {
                let definition = words.text(option)?;
                self.define(definition);
            }
            "u" | "undef-macro" => {
                let line = format!("#undef {}", words.text(option)?);
                self.add_to_preamble(&line);
            }
            "p" | "preamble-text" => {
                let text = words.text(option)?;
                self.add_to_preamble(text);
            }
            "stdin" => self.reads_stdin = true,
            "entry-point" => self.entry_name = Some(words.text(option)?),
            "sep" | "source-entrypoint" => {
                settings.tool_options.source_entry = Some(words.text(option)?.into())
            }
            "vn" | "variable-name" => call.array_name = Some(c_name(words.text(option)?)?),
            "depfile" => call.dependency_file = Some(words.path(option)?.into()),
            "spirv-dis" => call.prints_assembly = true,
            "validate-io" => call.needs_every_input_written = true,
            "iy" | "invert-y" => settings.tool_options.invert_y = true,
            "nan-clamp" => settings.tool_options.nan_clamp = true,
            "sdub" | "set-default-uniform-block" => {
                self.relaxed_rules.uniform_block_name = words.text(option)?.into();
                self.relaxed_rules.uniform_block_set = Some(words.number(option)?);
                self.relaxed_rules.uniform_block_binding = Some(words.number(option)?);
            }
            "sacb" | "set-atomic-counter-block" => {
                self.relaxed_rules.counter_block_name = words.text(option)?.into();
                self.relaxed_rules.counter_block_set = Some(words.number(option)?);
            }
            "quiet" => call.messages.omit_file_names = true,
            "error-column" => call.messages.have_columns = true,
            "absolute-path" => call.messages.have_absolute_paths = true,
            "suppress-warnings" => compilation.warnings = Warnings::Suppressed,
            "relaxed-errors" | "relax-set-binding-limits" => {
                call.lenient_option = Some(option.into())
            }
            "discard-is-terminate" => settings.tool_options.discard_terminates = true,
            // These ask for what is so anyway.
            "enhanced-msgs" | "spirv-val" => {}
            name if WITHOUT_EFFECT.contains(&name) => {}
            name if UNSUPPORTED.contains(&name) => return unsupported(&format!("`{option}`")),
            _ => self.numbering_option(option)?,
        }
        Ok(())
    }

    fn numbering_option(&mut self, option: &str) -> Result<(), String> {
        let (words, numbering) =
            (&mut self.words, &mut self.compilation.settings.tool_options.numbering);
        let name = &option[2..];
        match name.strip_suffix("-bindings").or(name.strip_suffix("-binding")).unwrap_or(name) {
            "amb" | "auto-map" => numbering.maps_bindings = true,
            "aml" | "auto-map-locations" => numbering.maps_locations = true,
            "uniform-base" => numbering.first_uniform_location = words.number(option)?,
            "bindings-per-resource-type" => numbering.binds_kinds_apart = true,
            "rsb" | "resource-set" => {
                let stage = words.take_if(stage_of_suffix);
                if !words.skip_registers() {
                    numbering.default_sets.push((stage, words.number(option)?));
                }
            }
            "ssb" | "shift-sampler" => self.shift(option, Some(ResourceKind::Sampler))?,
            "stb" | "shift-texture" => self.shift(option, Some(ResourceKind::Texture))?,
            "scsb" | "shift-combined-sampler" => {
                self.shift(option, Some(ResourceKind::CombinedSampler))?
            }
            "sib" | "shift-image" => self.shift(option, Some(ResourceKind::Image))?,
            "sub" | "shift-ubo" | "scb" | "shift-cbuffer" => {
                self.shift(option, Some(ResourceKind::UniformBuffer))?
            }
            "sbb" | "shift-ssbo" => self.shift(option, Some(ResourceKind::StorageBuffer))?,
            "sab" | "shift-as" => self.shift(option, Some(ResourceKind::AccelerationStructure))?,
            "suavb" | "shift-uav" => self.shift(option, None)?,
            _ => return Err(format!("{option}: unrecognized command-line option")),
        }
        Ok(())
    }

    /// Reads one base, or pairs of a base and a set. `kind` is `None` for one that only HLSL has.
    fn shift(&mut self, option: &str, kind: Option<ResourceKind>) -> Result<(), String> {
        let (words, shifts) =
            (&mut self.words, &mut self.compilation.settings.tool_options.numbering.shifts);
        let stage = words.take_if(stage_of_suffix);
        let mut add =
            |base, set| shifts.extend(kind.map(|kind| BindingShift { kind, stage, set, base }));
        add(words.number(option)?, words.take_if(number));
        while let Some(base) = words.take_if(number) {
            add(base, Some(words.number(option)?));
        }
        Ok(())
    }

    /// A version of Vulkan that has been named stays.
    fn want_vulkan(&mut self) {
        let target = &mut self.compilation.settings.target;
        if !target.is_some_and(Target::is_vulkan) {
            *target = Some(Target::Vulkan { minor: 0 });
        }
    }

    /// The defines come before the preamble, so once that has begun a further one goes into it.
    fn define(&mut self, definition: &str) {
        let (name, body) = definition.split_once('=').unwrap_or((definition, ""));
        let settings = &mut self.compilation.settings;
        if settings.tool_options.preamble.is_empty() {
            settings.defines.push((name.into(), body.into()));
        } else {
            self.add_to_preamble(&format!("#define {name} {}", body.replace(['\n', '\r'], " ")));
        }
    }

    fn add_to_preamble(&mut self, text: &str) {
        self.compilation.settings.tool_options.preamble.extend([text, "\n"]);
    }

    fn finish(self) -> Result<GlslangCall, String> {
        let Parser { mut call, mut compilation, .. } = self;
        let settings = &mut compilation.settings;
        let makes_spirv = settings.target.is_some();
        call.links |= makes_spirv;
        if !makes_spirv && (call.output.is_some() || settings.spirv_version.is_some()) {
            return Err("no SPIR-V is asked for; give `-V` or `-G`".into());
        }
        compilation.output = match (self.only_preprocesses, makes_spirv) {
            (true, _) if call.links => {
                return Err("`-E` does not go with `-l`, `-V` or `-G`".into());
            }
            (true, _) => Output::Preprocessed,
            (false, true) => Output::Spirv,
            (false, false) => Output::Verdict,
        };
        if settings.target.get_or_insert(Target::OpenGl).is_vulkan() && self.is_relaxed {
            settings.tool_options.relaxed_vulkan_rules = Some(self.relaxed_rules);
        }
        // In GLSL, `-e` only gives a new name to the function that `--sep` names.
        if let Some(source_entry) = &settings.tool_options.source_entry {
            match self.entry_name {
                Some(name) => settings.entry_name = Some(name.into()),
                None if source_entry == "main" => {}
                None => return Err("`--sep` needs the new name in `-e`".into()),
            }
        }
        let paths: Vec<_> = match self.reads_stdin {
            true => vec![None],
            false => self.files.into_iter().map(Some).collect(),
        };
        for path in paths {
            let mut compilation = compilation.clone();
            let by_name = path.map(stage_of_name).transpose()?.flatten();
            let Some(stage) = compilation.settings.stage.or(by_name) else {
                let name = path.unwrap_or("standard input".as_ref()).display();
                return Err(format!("the stage of {name} is unknown; give `-S`"));
            };
            let is_of_stage = |unit: &Unit| unit.compilation.settings.stage == Some(stage);
            if makes_spirv && call.units.iter().any(is_of_stage) {
                return unsupported("making one module of several files");
            }
            compilation.settings.stage = Some(stage);
            call.units.push(Unit { path: path.map(Path::to_owned), compilation });
        }
        if call.units.is_empty() { Err("no input files".into()) } else { Ok(call) }
    }
}

/// Of `a.frag` and `a.frag.glsl`.
fn stage_of_name(path: &Path) -> Result<Option<Stage>, String> {
    match extension(path) {
        "hlsl" => unsupported("HLSL input"),
        "glsl" => Ok(stage_of_suffix(extension(&path.with_extension("")))),
        suffix => Ok(stage_of_suffix(suffix)),
    }
}

/// `name`, if it can be written into C or C++ as it is.
fn c_name(name: &str) -> Result<String, String> {
    let is_identifier = |part: &str| {
        part.starts_with(|first: char| !first.is_ascii_digit())
            && part.chars().all(|it| it.is_alphanumeric() || it == '_')
    };
    match name.split("::").all(is_identifier) {
        true => Ok(name.into()),
        false => Err(format!("`{name}` is no name for an array in C")),
    }
}

/// `-g` and `-gV` together ask for the text and for the non-semantic description.
fn add_debug_information(settings: &mut Settings, level: DebugInformation) {
    settings.debug = Some(match settings.debug {
        Some(earlier) if earlier != level => DebugInformation::NonSemanticWithSource,
        _ => level,
    });
}
