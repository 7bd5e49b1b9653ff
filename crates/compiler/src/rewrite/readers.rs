//! The readers of a shader that are no shaders: scripts that import or patch it, and the host's
//! code that names a part of it.
//!
//! What a program does with a string can't be known, so a string that could matter is enough to
//! leave the shader alone.

use std::ffi::OsStr;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::word::{is_word_byte, is_word_letter};
use swizzle_core::{FilePath, Site, SourceFile, raw};
use swizzle_cost::pack::Readers;

use super::host_file::{HostFile, HostString, StringRole};
use crate::cache::Cache;
use crate::project::hosts::HostKind;
use crate::{Project, SourceKind};

pub(crate) struct ProjectReaders<'a> {
    project: &'a Project<'a>,
    hosts: OnceLock<Vec<HostFile>>,
    searches: OnceLock<Searches>,
    /// For each name of a GLSL file, where each host has it.
    file_names: OnceLock<FxHashMap<String, Vec<HostPlace>>>,
    /// By the name of a varying.
    varyings: Cache<Option<String>>,
}

/// The position of a host, and some bytes of it.
type HostPlace = (usize, Range<usize>);

/// The text that scripts and hosts may be looking for in shaders.
struct Searches {
    searcher: Option<AhoCorasick>,
    /// The string that each pattern of the searcher is from.
    origins: Vec<Site>,
    /// The names that those strings declare, or would once they are put into a shader.
    declared: FxHashMap<String, Site>,
}

/// Where `word` stands in `text`, other than as a part of a longer name.
fn word_places<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = Range<usize>> {
    let places = memchr::memmem::find_iter(text.as_bytes(), word).map(|at| at..at + word.len());
    places.filter(move |place| is_whole_word(text, place))
}

fn is_whole_word(text: &str, place: &Range<usize>) -> bool {
    let around = [text.as_bytes()[..place.start].last(), text.as_bytes().get(place.end)];
    !around.into_iter().flatten().copied().any(is_word_byte)
}

/// The words just before `offset`, the nearest first.
fn words_before(text: &str, offset: usize) -> impl Iterator<Item = &str> {
    let statement =
        text[..offset].rsplit([';', '\n', '(', ')', '{', '}']).next().unwrap_or_default();
    statement.rsplit(|letter| !is_word_letter(letter)).filter(|word| !word.is_empty())
}

impl<'a> ProjectReaders<'a> {
    pub fn new(project: &'a Project<'a>) -> ProjectReaders<'a> {
        let (hosts, searches, file_names, varyings) = Default::default();
        ProjectReaders { project, hosts, searches, file_names, varyings }
    }

    fn hosts(&self) -> &[HostFile] {
        self.hosts.get_or_init(|| self.project.search_hosts(HostFile::if_relevant))
    }

    fn strings<'h>(&self, host: &'h HostFile) -> &'h [HostString] {
        host.strings_outside_shaders(self.project.compiler)
    }

    fn searches(&self) -> &Searches {
        self.searches.get_or_init(|| {
            let (mut patterns, mut origins, mut declared) =
                (Vec::new(), Vec::new(), FxHashMap::default());
            for host in self.hosts().iter().filter(|host| host.may_patch_shaders()) {
                for string in self.strings(host) {
                    for fragment in string.fragments() {
                        patterns.push(fragment);
                        origins.push(string.site.clone());
                    }
                    for name in string.declared_names() {
                        declared.entry(name.to_owned()).or_insert_with(|| string.site.clone());
                    }
                }
            }
            Searches { searcher: AhoCorasick::new(patterns).ok(), origins, declared }
        })
    }

    /// Against a fix that takes the type of `expression` for granted, which a patch may change.
    pub fn against_relying_on(&self, expression: &Site) -> Option<String> {
        let declared = &self.searches().declared;
        let (name, site) =
            raw::words(expression.text()).find_map(|word| declared.get_key_value(word.text))?;
        Some(format!("the string at {site} may declare `{name}` anew"))
    }

    /// Where a script has `name` in a string that is no part of a shader of its own.
    fn script_string_with(&self, name: &str) -> Option<Site> {
        let scripts = self.hosts().iter().filter(|host| host.kind == HostKind::Script);
        let strings =
            scripts.filter(|it| it.file.text.contains(name)).flat_map(|it| self.strings(it));
        let mut naming = strings.filter(|string| {
            string.role != StringRole::ImportPath
                && word_places(&string.text, name).next().is_some()
        });
        // Alone in a string, the name is far more often an attribute's or a property's.
        let is_captured = self.captures_varyings();
        naming
            .find(|it| is_captured || it.text != name || it.role == StringRole::Search)
            .map(|it| it.site.clone())
    }

    /// Where a script that patches shaders has `name` in a piece of GLSL.
    pub fn patch_with(&self, name: &str) -> Option<Site> {
        let patching = self.hosts().iter().filter(|host| host.may_patch_shaders());
        let mut strings = patching.flat_map(|host| self.strings(host));
        let names_it = |it: &&HostString| {
            it.text.contains(';') && word_places(&it.text, name).next().is_some()
        };
        strings.find(names_it).map(|string| string.site.clone())
    }

    /// Where a host that is no script has `name` as a string of its own.
    pub fn host_lookup_of(&self, name: &str) -> Option<Site> {
        self.in_other_hosts(name, is_whole_string)
    }

    fn captures_varyings(&self) -> bool {
        self.hosts().iter().any(|host| host.captures_varyings)
    }

    /// The first place of `name` in a host that is no script, of which `test` holds.
    fn in_other_hosts(
        &self,
        name: &str,
        test: impl Fn(&str, &Range<usize>) -> bool,
    ) -> Option<Site> {
        let mut hosts = self.hosts().iter().filter(|host| host.kind != HostKind::Script);
        hosts.find_map(|HostFile { file, .. }| {
            let place = word_places(&file.text, name).find(|place| test(&file.text, place))?;
            Some(Site::new(file, place))
        })
    }

    fn file_names(&self) -> &FxHashMap<String, Vec<HostPlace>> {
        self.file_names.get_or_init(|| {
            let names = self.project.files_of_kind(SourceKind::Glsl).filter_map(Path::file_name);
            let names = Vec::from_iter(names.filter_map(OsStr::to_str).collect::<FxHashSet<_>>());
            let mut places = FxHashMap::<_, Vec<_>>::default();
            let Ok(searcher) = AhoCorasick::new(&names) else { return places };
            for (position, host) in self.hosts().iter().enumerate() {
                for found in searcher.find_overlapping_iter(&*host.file.text) {
                    if is_whole_word(&host.file.text, &found.range()) {
                        let name = names[found.pattern()].to_owned();
                        places.entry(name).or_default().push((position, found.range()));
                    }
                }
            }
            places
        })
    }

    /// Where the hosts name `file`, and do not put another folder before its name.
    fn places_of(&self, file: &FilePath) -> impl Iterator<Item = &HostPlace> {
        let name = file.real.file_name().and_then(OsStr::to_str);
        let folder = file.real.parent().and_then(Path::file_name);
        let places = name.and_then(|name| self.file_names().get(name)).into_iter().flatten();
        places.filter(move |(host, place)| {
            let before = &self.hosts()[*host].file.text[..place.start];
            let written =
                before.strip_suffix('/').and_then(|it| it.rsplit(['/', '"', '\'', '`']).next());
            // A build often writes its products to a folder of another name.
            written.is_none_or(|written| {
                folder.is_some_and(|folder| folder == written)
                    || !self.has_namesake_in(written, file)
            })
        })
    }

    fn has_namesake_in(&self, folder: &str, file: &FilePath) -> bool {
        let ending = Path::new(folder).join(file.real.file_name().unwrap_or_default());
        !folder.starts_with('.') && self.project.files().iter().any(|path| path.ends_with(&ending))
    }

    /// Where a script that makes materials imports the script at `file`.
    fn import_of_script(&self, file: &FilePath) -> Option<Site> {
        let stem = |path: &Path| path.file_stem().and_then(OsStr::to_str).map(str::to_owned);
        let own =
            stem(&file.real).filter(|it| it != "index").or_else(|| stem(file.real.parent()?))?;
        let is_importer = |host: &&HostFile| {
            let text = &host.file.text;
            host.kind == HostKind::Script
                && host.file.path.real != file.real
                && text.contains(&own)
                && ["vertex", "fragment"].iter().any(|stage| text.contains(stage))
        };
        let mut strings = self.hosts().iter().filter(is_importer).flat_map(|it| self.strings(it));
        let leads_here = |string: &&HostString| {
            let mut parts = string.text.rsplit('/').filter_map(|it| stem(Path::new(it)));
            string.role == StringRole::ImportPath
                && parts.find(|it| it != "index").as_ref() == Some(&own)
        };
        strings.find(leads_here).map(|string| string.site.clone())
    }
}

fn is_whole_string(text: &str, place: &Range<usize>) -> bool {
    text[..place.start].ends_with(['"', '\''])
        && text[place.end..].starts_with(['"', '\'', '\\', '['])
}

impl Readers for ProjectReaders<'_> {
    fn against_interface_of(&self, file: &FilePath) -> Option<String> {
        if SourceKind::of(&file.real) == Some(SourceKind::Script) {
            let import = self.import_of_script(file)?;
            return Some(format!("{import} imports its script, and may give it another partner"));
        }
        let link = self.project.includes().links_to(&file.real).first()?;
        Some(format!("{} includes its file", link.site))
    }

    fn against_removing_varying(&self, name: &str) -> Option<String> {
        self.varyings.get_or(Path::new(name), || {
            let is_captured = self.captures_varyings();
            let matters = |text: &str, place: &Range<usize>| {
                let is_declared = text[place.end..].trim_start().starts_with([';', ',', '['])
                    && words_before(text, place.start)
                        .skip(1)
                        .take(3)
                        .any(|it| ["in", "out", "varying"].contains(&it));
                is_declared || is_captured && is_whole_string(text, place)
            };
            let site =
                self.script_string_with(name).or_else(|| self.in_other_hosts(name, matters))?;
            Some(format!("{site} has its name in a string"))
        })
    }

    fn against_moving_block(&self, name: &str) -> Option<String> {
        let is_declared = |text: &str, place: &Range<usize>| {
            words_before(text, place.start)
                .next()
                .is_some_and(|it| ["uniform", "buffer"].contains(&it))
                && text[place.end..].trim_start().starts_with(['{', '\\', '"'])
        };
        let in_script = || {
            let scripts = self.hosts().iter().filter(|it| it.kind == HostKind::Script);
            let mut strings =
                scripts.filter(|it| it.file.text.contains(name)).flat_map(|it| self.strings(it));
            let declares =
                |it: &&HostString| word_places(&it.text, name).any(|at| is_declared(&it.text, &at));
            strings.find(declares).map(|string| string.site.clone())
        };
        let site = self.in_other_hosts(name, is_declared).or_else(in_script)?;
        Some(format!("a string at {site} declares it too"))
    }

    fn against_removing_member(&self, block: &str, name: &str) -> Option<String> {
        let is_looked_up = |text: &str, place: &Range<usize>| {
            let ends_string = text[place.end..].starts_with(['"', '\'']);
            text[..place.start].ends_with('.') && ends_string
                || is_whole_string(text, place) && word_places(text, block).next().is_some()
        };
        let site =
            self.script_string_with(name).or_else(|| self.in_other_hosts(name, is_looked_up))?;
        Some(format!("{site} has its name in a string"))
    }

    fn against_editing(&self, site: &Site) -> Option<String> {
        let Searches { searcher, origins, .. } = self.searches();
        let searcher = searcher.as_ref()?;
        let (SourceFile { text, .. }, edited) = (&site.file, &site.range);
        let reach = searcher.max_pattern_len();
        let near = edited.start.saturating_sub(reach)..text.len().min(edited.end + reach);
        let mut found =
            searcher.find_overlapping_iter(aho_corasick::Input::new(&**text).span(near));
        let hit = found.find(|it| it.start() < edited.end && edited.start < it.end())?;
        Some(format!("the string at {} may be looking for this text", origins[hit.pattern()]))
    }

    fn is_named_by_host(&self, file: &FilePath) -> bool {
        self.places_of(file).next().is_some()
    }

    fn naming_both(&self, first: &FilePath, second: &FilePath) -> Option<Site> {
        let hosts: FxHashSet<_> = self.places_of(second).map(|(host, _)| host).collect();
        let (host, place) = self.places_of(first).find(|(host, _)| hosts.contains(host))?;
        Some(Site::new(&self.hosts()[*host].file, place.clone()))
    }
}
