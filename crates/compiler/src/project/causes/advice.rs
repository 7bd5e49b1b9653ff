//! The settings that would settle a cause, and the error that offers them.

use std::path::{Path, PathBuf};

use swizzle_core::{Code, Origin, Site, count};
use swizzle_glsl::{Profile, Version};

use crate::project::explain::list;
use crate::project::{CheckOptions, Problem, Project};
use crate::{Analysis, Place, Related, Settings, codes, config};

/// Where a list of names in the advice is broken.
const LINE_WIDTH: usize = 92;

/// A macro's name and body.
pub(super) type Define = (String, String);

pub(super) enum Advice {
    IncludeFolders(Vec<PathBuf>),
    DefaultVersion(Version),
    /// For every shader.
    Defines(Vec<Define>),
    /// For each of these files.
    OwnDefines(Vec<(PathBuf, Vec<Define>)>),
    SuppliedNames(Vec<String>),
}

pub(super) struct Cause {
    pub advice: Advice,
    /// Where it shows in each shader that it affects.
    pub sites: Vec<Site>,
}

impl Advice {
    pub fn apply(&self, settings: &mut Settings) {
        match self {
            Advice::IncludeFolders(folders) => settings.include_folders.extend_from_slice(folders),
            Advice::DefaultVersion(version) => settings.default_version = Some(*version),
            Advice::Defines(defines) => settings.defines.extend_from_slice(defines),
            // No later advice is tried on top of these.
            Advice::OwnDefines(_) => {}
            Advice::SuppliedNames(names) => settings.supplied_names.extend_from_slice(names),
        }
    }

    fn message(&self, shaders: usize) -> String {
        let what = match self {
            Advice::IncludeFolders(_) => "include files from a folder that is not searched".into(),
            Advice::DefaultVersion(_) => "have no `#version`, and need a later one".into(),
            Advice::Defines(defines) => {
                let names = defines.iter().map(|(name, _)| format!("`{name}`"));
                let verb = if defines.len() == 1 { "is" } else { "are" };
                format!("compile only if {} {verb} defined", list(names, 3))
            }
            Advice::OwnDefines(_) if shaders == 1 => {
                return "a shader compiles only with the defines that its build gives it".into();
            }
            Advice::OwnDefines(_) => {
                "compile only with the defines that their build gives them".into()
            }
            Advice::SuppliedNames(names) => {
                let some = list(names.iter().map(|name| format!("`{name}`")), 3);
                format!("use {some}, which their build must supply")
            }
        };
        format!("{shaders} shaders {what}")
    }

    /// The key of `swizzle.toml` with its value. `path_from_config` spells a path for that file.
    fn toml(&self, path_from_config: impl Fn(&Path) -> PathBuf) -> String {
        let spelled = |it: &PathBuf| path_from_config(it).to_string_lossy().replace('\\', "/");
        match self {
            Advice::IncludeFolders(folders) => toml_list("include", folders.iter().map(spelled)),
            Advice::DefaultVersion(Version { number, profile }) => match profile {
                Profile::Core => format!("default-std = \"{number}\""),
                Profile::Compatibility => format!("default-std = \"{number}compatibility\""),
                Profile::Es => format!("default-std = \"{number}es\""),
            },
            Advice::Defines(defines) => {
                let lines = defines.iter().map(|define| format!("define.{}", toml_define(define)));
                lines.collect::<Vec<_>>().join("\n")
            }
            Advice::OwnDefines(files) => {
                let table = |(path, defines): &(PathBuf, Vec<Define>)| {
                    let glob = format!("./{}", globset::escape(&spelled(path)));
                    let defines: Vec<_> = defines.iter().map(toml_define).collect();
                    let files = toml_list("files", [glob].into_iter());
                    format!("[[override]]\n{files}\ndefine = {{ {} }}", defines.join(", "))
                };
                files.iter().map(table).collect::<Vec<_>>().join("\n")
            }
            Advice::SuppliedNames(names) => toml_list("supplied", names.iter().cloned()),
        }
    }
}

/// JSON's escapes are a part of TOML's.
fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn toml_define((name, body): &Define) -> String {
    match body.parse::<u32>() {
        Ok(number) if number.to_string() == *body => format!("{name} = {body}"),
        _ => format!("{name} = {}", toml_string(body)),
    }
}

fn toml_list(key: &str, items: impl Iterator<Item = String>) -> String {
    let mut lines = vec![format!("{key} = [")];
    for (position, item) in items.enumerate() {
        let quoted = toml_string(&item);
        let last = lines.len() - 1;
        match position {
            0 => lines[last] += &quoted,
            _ if lines[last].len() + quoted.len() < LINE_WIDTH => {
                lines[last] += &format!(", {quoted}")
            }
            _ => {
                lines[last].push(',');
                lines.push(format!("  {quoted}"));
            }
        }
    }
    lines.join("\n") + "]"
}

/// The path that leads from the absolute folder `from` to the absolute `to`.
fn relative_path(from: &Path, to: &Path) -> PathBuf {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let path: PathBuf = up.chain(to.iter().skip(shared)).collect();
    if path.as_os_str().is_empty() { ".".into() } else { path }
}

/// One error for each cause. `shaders` are the files that the settings have to govern.
pub(super) fn problems(
    project: &Project,
    shaders: Vec<&Path>,
    causes: &[Cause],
    options: &CheckOptions,
) -> Vec<Problem> {
    let (compiler, files) = (project.compiler, &project.compiler.files);
    let Some(first) = causes.first().and_then(|cause| cause.sites.first()) else {
        return Vec::new();
    };
    let existing = compiler.config_path(&first.file.path.spelled);
    let folder = match &existing {
        Some(config) => files.system.absolute(&config.with_file_name("")),
        None => {
            let folders: Vec<_> = shaders.iter().map(|path| path.with_file_name("")).collect();
            files.system.common_folder(&folders)
        }
    };
    let config = files.shown(&folder).join(config::FILE_NAME);
    let problem = |Cause { advice, sites }: &Cause| {
        let lines = advice.toml(|path| relative_path(&folder, &files.system.absolute(path)));
        // A table of its own can follow whatever the file holds.
        let (place, table) = match (advice, &existing) {
            (Advice::OwnDefines(_), _) => ("at the end of", ""),
            (_, Some(_)) => ("at the end of", "[[override]]\nfiles = [\"*\"]\n"),
            (_, None) => ("in", ""),
        };
        let mut notes = vec![format!("put this {place} {}:\n{table}{lines}", config.display())];
        if let Advice::SuppliedNames(_) = advice {
            notes.push(
                "to check the code that uses them too, give them in `define` or a `prelude`".into(),
            );
        }
        summary(&codes::MISSING_SETTING, advice.message(sites.len()), notes, sites, options)
    };
    causes.iter().map(problem).collect()
}

/// `counts` has each extension with the number of shaders that ask for it.
pub(super) fn extension_problem(
    mut counts: Vec<(String, usize)>,
    sites: &[Site],
    options: &CheckOptions,
) -> Problem {
    counts.sort_by(|(a, a_count), (b, b_count)| b_count.cmp(a_count).then(a.cmp(b)));
    let lines = counts.iter().map(|(name, users)| format!("`{name}`: {}", count(*users, "shader")));
    let message = format!(
        "{} shaders need extensions that are not supported, and are not checked",
        sites.len()
    );
    let notes = vec![lines.collect::<Vec<_>>().join("\n")];
    summary(&swizzle_glsl::codes::UNSUPPORTED_EXTENSION, message, notes, sites, options)
}

/// A problem that is shown at the first of `sites`. Programs get the others as related places.
fn summary(
    code: &'static Code,
    message: String,
    notes: Vec<String>,
    sites: &[Site],
    options: &CheckOptions,
) -> Problem {
    let (mut analysis, mut seen) = (Analysis::default(), rustc_hash::FxHashSet::default());
    let mut spans = Vec::new();
    for site in sites.iter().filter(|site| seen.insert(*site)) {
        let file = analysis.sources.add_file(site.file.clone(), Origin::Root);
        spans.push(analysis.sources[file].span().slice(site.range.start, site.range.len()));
    }
    let diagnostic = notes.into_iter().fold(code.at(spans[0], message), |it, note| it.note(note));
    let mut problem = Problem::new(&analysis, &diagnostic, options);
    let places = spans[1..].iter().filter_map(|&span| Place::of(&analysis.sources, span));
    problem
        .finding
        .related
        .extend(places.map(|place| Related { place, message: "also here".into() }));
    problem
}
