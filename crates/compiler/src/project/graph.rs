//! What includes or imports what, in every branch, found without compiling anything.

use std::ffi::OsStr;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::raw::{self, RawKind};
use swizzle_core::{FilePath, IncludeRequest, Includer, Site, SourceFile};

use super::Project;
use crate::file_system::without_dots;
use crate::{Compiler, SourceKind};

/// An `#include` or an import. Its site is the evidence for it.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub site: Site,
    /// As it is written, with forward slashes.
    pub written: String,
    /// The file that the settings lead to, if any.
    pub found: Option<Arc<FilePath>>,
}

pub(crate) struct FileLinks {
    pub path: Arc<FilePath>,
    links: Vec<Link>,
}

/// The links that lead to each file, by its real path.
#[derive(Default)]
pub(crate) struct Graph {
    links_to: FxHashMap<PathBuf, Vec<Link>>,
}

/// A path in some text, before it is looked for.
struct Reference {
    range: Range<usize>,
    path: String,
    angled: bool,
}

/// Also the forms of bundlers: `#include ./a.glsl;` and `#include a`.
fn includes_in_glsl(text: &str) -> Vec<Reference> {
    if memchr::memmem::find(text.as_bytes(), b"include").is_none() {
        return Vec::new();
    }
    let includes = raw::directives(text).filter(|directive| directive.name == "include");
    let reference = |directive: raw::Directive| {
        let mut path = directive.rest.trim_matches(['"', '\'', '<', '>', ';']).to_owned();
        if !directive.rest.starts_with(['"', '<']) && Path::new(&path).extension().is_none() {
            path += ".glsl";
        }
        Reference { range: directive.range, path, angled: directive.rest.starts_with('<') }
    };
    includes.map(reference).collect()
}

fn imports_in_dreamshader(text: &str) -> Vec<Reference> {
    let pairs = raw::code(text).zip(raw::code(text).skip(1));
    let imports = pairs.filter(|(word, path)| {
        path.kind == RawKind::String
            && ["import", "include"].iter().any(|it| word.text.eq_ignore_ascii_case(it))
    });
    let reference = |(_, string): (_, raw::RawToken)| {
        let mut path = string.text.trim_matches('"').trim().to_owned();
        if Path::new(&path).extension().is_none() {
            path += ".dsh";
        }
        Reference { range: string.range(), path, angled: false }
    };
    imports.map(reference).collect()
}

/// The quoted relative paths of GLSL files. One in a comment does no harm: a file that no material
/// turns out to use is checked by itself.
fn shader_paths_in_script(text: &str) -> Vec<Reference> {
    let starts = memchr::memmem::find_iter(text.as_bytes(), "./").filter_map(|at| {
        let before = text[..at].strip_suffix('.').unwrap_or(&text[..at]);
        before.ends_with(['"', '\'', '`']).then_some(before.len())
    });
    let reference = |start: usize| {
        let path = text[start..].split(['"', '\'', '`', '?', '\n']).next()?;
        let is_glsl = SourceKind::of(Path::new(path)) == Some(SourceKind::Glsl);
        let range = start..start + path.len();
        is_glsl.then(|| Reference { range, path: path.to_owned(), angled: false })
    };
    starts.filter_map(reference).collect()
}

impl Compiler {
    /// `None` for a file that can't be read, which is reported if it is checked.
    fn links_of(&self, path: &Path) -> Option<Arc<FileLinks>> {
        self.caches.project.links.get_or(path, || {
            let file = self.files.read(path).ok()?;
            Some(Arc::new(FileLinks { links: self.links_in(&file), path: file.path }))
        })
    }

    /// These files, and all that they include in any branch.
    pub(crate) fn with_all_includes(&self, mut files: Vec<Arc<FilePath>>) -> Vec<Arc<FilePath>> {
        let mut seen: FxHashSet<_> = files.iter().map(|path| path.real.clone()).collect();
        let mut next = 0;
        while let Some(file) = files.get(next) {
            let links = self.links_of(&file.spelled);
            let found = links.iter().flat_map(|it| &it.links).filter_map(|link| link.found.clone());
            files.extend(found.filter(|path| seen.insert(path.real.clone())));
            next += 1;
        }
        files
    }

    fn links_in(&self, file: &SourceFile) -> Vec<Link> {
        let references = match SourceKind::of_named(&file.path.spelled) {
            SourceKind::Glsl => includes_in_glsl(&file.text),
            SourceKind::DreamShader => imports_in_dreamshader(&file.text),
            SourceKind::Script => shader_paths_in_script(&file.text),
        };
        if references.is_empty() {
            return Vec::new();
        }
        let settings = self.settings_for_includes(&file.path.spelled);
        let includer = self.search_path(&settings);
        let link = |Reference { range, path, angled }| {
            let request = IncludeRequest::new(&path, Some(&file.path), angled);
            let found = includer.include(request).ok().map(|found| found.path);
            Link { site: Site::new(file, range), written: path.replace('\\', "/"), found }
        };
        references.into_iter().map(link).collect()
    }
}

/// The project's files by their last names, to find where an include was probably meant to lead.
pub(crate) struct FilesByName<'a>(FxHashMap<&'a OsStr, Vec<&'a Path>>);

impl<'a> FilesByName<'a> {
    pub fn of(project: &'a Project) -> FilesByName<'a> {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for path in project.files() {
            by_name.entry(path.file_name().unwrap_or_default()).or_default().push(&**path);
        }
        FilesByName(by_name)
    }

    /// Each file whose path ends as `written` does, with the include folder that would lead to it.
    pub fn endings(&self, written: &str) -> Vec<(&'a Path, &'a Path)> {
        let tail = without_dots(Path::new(written.trim_start_matches('/')));
        let namesakes = tail.file_name().and_then(|name| self.0.get(name)).into_iter().flatten();
        let depth = tail.iter().count();
        let fitting = namesakes.filter(|path| path.ends_with(&tail));
        fitting.filter_map(|&path| Some((path, path.ancestors().nth(depth)?))).collect()
    }

    /// The files that a link which the settings don't resolve may be meant for.
    fn probable_targets(&self, link: &Link) -> Vec<&'a Path> {
        let from = &link.site.file.path.spelled;
        match SourceKind::of_named(from) {
            // Its search has many roots, and too many targets cost only time.
            SourceKind::DreamShader => {
                let name = link.written.rsplit('/').next().unwrap_or_default();
                self.endings(name).into_iter().map(|(path, _)| path).collect()
            }
            SourceKind::Glsl => {
                let shared_folders =
                    |path: &Path| path.iter().zip(from).take_while(|(a, b)| a == b).count();
                let candidates = self.endings(&link.written).into_iter().rev();
                Vec::from_iter(candidates.map(|(path, _)| path).max_by_key(|it| shared_folders(it)))
            }
            SourceKind::Script => Vec::new(),
        }
    }
}

impl Graph {
    /// The links of `sources`, and of all that they lead to.
    pub(super) fn of(project: &Project, mut sources: Vec<PathBuf>) -> Graph {
        let (compiler, mut graph) = (project.compiler, Graph::default());
        let by_name = std::cell::LazyCell::new(|| FilesByName::of(project));
        let mut scanned = FxHashSet::default();
        while !sources.is_empty() {
            let files = compiler.workers.map(&sources, |path| compiler.links_of(path));
            let mut files: Vec<_> = files.into_iter().flatten().collect();
            files.retain(|file| scanned.insert(file.path.real.clone()));
            sources.clear();
            for link in files.iter().flat_map(|file| &file.links) {
                let targets = match &link.found {
                    Some(found) => vec![found.clone()],
                    None => {
                        let probable = by_name.probable_targets(link).into_iter();
                        probable.map(|path| compiler.files.file_path(path)).collect()
                    }
                };
                let is_import =
                    SourceKind::of(&link.site.file.path.spelled) == Some(SourceKind::Script);
                for target in targets.iter().filter(|it| it.real != link.site.real_path()) {
                    let links = graph.links_to.entry(target.real.clone()).or_default();
                    if links.is_empty() && !is_import && !scanned.contains(&target.real) {
                        sources.push(target.spelled.clone());
                    }
                    links.push(link.clone());
                }
            }
        }
        graph
    }

    pub fn links_to(&self, real_path: &Path) -> &[Link] {
        self.links_to.get(real_path).map_or(&[], Vec::as_slice)
    }

    /// The nearest first. A file is among its own if it is part of a circle.
    pub fn includers_at_any_depth(&self, real_path: &Path) -> Vec<&Arc<FilePath>> {
        let (mut includers, mut seen) = (Vec::new(), FxHashSet::default());
        let (mut included, mut next) = (real_path, 0);
        loop {
            let files = self.links_to(included).iter().map(|link| &link.site.file.path);
            includers.extend(files.filter(|file| seen.insert(file.real.as_os_str())));
            let Some(file) = includers.get(next) else { return includers };
            (included, next) = (&file.real, next + 1);
        }
    }
}
