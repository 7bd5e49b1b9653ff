//! `swizzle.toml`: settings for the files under its folder, and further ones per glob.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;

use crate::{
    CompileCommands, DebugInformation, Level, Lint, Optimization, Settings, VariedDefine,
    parse_debug_information, parse_spirv_version, parse_stage, parse_target,
};

pub(crate) const FILE_NAME: &str = "swizzle.toml";

#[derive(Debug)]
pub(crate) struct Config {
    /// Absolute, as are the paths that it is asked about.
    pub folder: PathBuf,
    base: Settings,
    overrides: Vec<(GlobSet, Settings)>,
    excluded: GlobSet,
}

/// The top of the file, or one `[[override]]`.
#[derive(Deserialize, Default)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
struct Table {
    target_env: Option<String>,
    target_spv: Option<String>,
    entry_name: Option<String>,
    stage: Option<String>,
    std: Option<Scalar>,
    default_std: Option<Scalar>,
    define: BTreeMap<String, DefineValue>,
    supplied: Vec<String>,
    include: Vec<PathBuf>,
    preset: Option<String>,
    prelude: Option<PathBuf>,
    catalog: Option<PathBuf>,
    compile_commands: Option<PathBuf>,
    auto_map: Option<bool>,
    debug: Option<FlagOrName>,
    optimize: Option<FlagOrName>,
    lints: BTreeMap<String, Level>,
    files: Vec<String>,
    exclude: Vec<String>,
    r#override: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, a number or a boolean")]
enum Scalar {
    Text(String),
    Integer(i64),
    Float(f64),
    Flag(bool),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, a number, a boolean or a list of them")]
enum DefineValue {
    One(Scalar),
    Several(Vec<Scalar>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a boolean or the name of a level")]
enum FlagOrName {
    Flag(bool),
    Named(String),
}

impl FlagOrName {
    fn debug_information(self) -> Result<DebugInformation, String> {
        match self {
            FlagOrName::Flag(false) => Ok(DebugInformation::None),
            FlagOrName::Flag(true) => Ok(DebugInformation::Source),
            FlagOrName::Named(name) => parse_debug_information(&name),
        }
    }

    fn optimization(self) -> Result<Optimization, String> {
        match self {
            FlagOrName::Flag(false) => Ok(Optimization::None),
            FlagOrName::Flag(true) => Ok(Optimization::Speed),
            FlagOrName::Named(name) => match name.as_str() {
                "speed" => Ok(Optimization::Speed),
                "size" => Ok(Optimization::Size),
                _ => Err(format!(
                    "there is no optimization `{name}`; use \"speed\", \"size\" or false"
                )),
            },
        }
    }
}

impl Scalar {
    /// The body of a macro with this value. `false` defines none.
    fn text(self) -> Option<String> {
        match self {
            Scalar::Text(text) => Some(text),
            Scalar::Integer(number) => Some(number.to_string()),
            Scalar::Float(number) => Some(format!("{number:?}")),
            Scalar::Flag(defined) => defined.then(|| "1".to_owned()),
        }
    }
}

impl Config {
    /// Reads the file that lies in `folder`. `shown` is that folder as messages should name it.
    pub fn parse(text: &str, folder: &Path, shown: &Path) -> Result<Config, String> {
        let mut top: Table =
            toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())?;
        if !top.files.is_empty() {
            return Err("`files` belongs in an `[[override]]`".into());
        }
        let overrides = std::mem::take(&mut top.r#override).into_iter().map(|table| {
            if table.files.is_empty() || !table.exclude.is_empty() || !table.r#override.is_empty() {
                return Err(
                    "an `[[override]]` needs `files`, and takes neither `exclude` nor `override`"
                        .into(),
                );
            }
            Ok((globs(&table.files)?, table.settings(shown)?))
        });
        Ok(Config {
            folder: folder.to_owned(),
            overrides: overrides.collect::<Result<_, String>>()?,
            excluded: globs(&top.exclude)?,
            base: top.settings(shown)?,
        })
    }

    pub fn settings_for(&self, path: &Path) -> Settings {
        let matching = self.overrides.iter().filter(|(globs, _)| self.matches(globs, path));
        matching.fold(self.base.clone(), |settings, (_, stronger)| settings.overridden_by(stronger))
    }

    pub fn excludes(&self, path: &Path) -> bool {
        self.matches(&self.excluded, path)
    }

    /// A glob that matches a folder matches all that is in it.
    fn matches(&self, globs: &GlobSet, path: &Path) -> bool {
        path.strip_prefix(&self.folder)
            .is_ok_and(|inside| inside.ancestors().any(|path| globs.is_match(path)))
    }
}

impl Table {
    fn settings(self, folder: &Path) -> Result<Settings, String> {
        let version = |std: Option<Scalar>| std.and_then(Scalar::text).map(|text| text.parse());
        let mut settings = Settings {
            target: self.target_env.as_deref().map(parse_target).transpose()?,
            stage: self.stage.as_deref().map(parse_stage).transpose()?,
            version: version(self.std).transpose()?,
            default_version: version(self.default_std).transpose()?,
            supplied_names: self.supplied,
            include_folders: self.include.iter().map(|path| folder.join(path)).collect(),
            preset: self.preset.map(|name| name.parse()).transpose()?,
            prelude: self.prelude.map(|path| folder.join(path)),
            catalog: self.catalog.map(|path| folder.join(path)),
            compile_commands: self.compile_commands.map(|path| CompileCommands::new(folder, &path)),
            auto_map: self.auto_map,
            debug: self.debug.map(FlagOrName::debug_information).transpose()?,
            optimize: self.optimize.map(FlagOrName::optimization).transpose()?,
            spirv_version: self.target_spv.as_deref().map(parse_spirv_version).transpose()?,
            entry_name: self.entry_name,
            ..Settings::default()
        };
        settings.set_levels(levels(self.lints)?);
        for (name, value) in self.define {
            match value {
                DefineValue::One(value) => match value.text() {
                    Some(body) => settings.defines.push((name, body)),
                    None => settings.varied_defines.push(VariedDefine { name, values: vec![None] }),
                },
                DefineValue::Several(values) if values.is_empty() => {
                    return Err(format!("the define `{name}` has an empty list of values"));
                }
                DefineValue::Several(values) => {
                    let values = values.into_iter().map(Scalar::text).collect();
                    settings.varied_defines.push(VariedDefine { name, values });
                }
            }
        }
        Ok(settings)
    }
}

fn levels(by_name: BTreeMap<String, Level>) -> Result<Vec<(Lint, Level)>, String> {
    // A name may be that of a lint in a language that this build of the library leaves out.
    let knows_every_lint = cfg!(all(feature = "web", feature = "dreamshader"));
    let levels = by_name.into_iter().map(|(name, level)| Ok((name.parse()?, level)));
    levels.filter(|level| knows_every_lint || level.is_ok()).collect()
}

/// As in `.gitignore`, a pattern without a slash matches at any depth.
fn globs(patterns: &[String]) -> Result<GlobSet, String> {
    let globs = patterns.iter().map(|pattern| {
        let pattern = pattern.trim_end_matches('/');
        let anchor = if pattern.contains('/') { "" } else { "**/" };
        let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
        GlobBuilder::new(&format!("{anchor}{pattern}")).literal_separator(true).build()
    });
    globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new).map_err(|error| error.to_string())
}
