//! The readers of a shader that are no shaders: scripts that import or patch it, and the host's
//! code that names a part of it.
//!
//! What a program does with a string can't be known, so a string that could matter is enough to
//! leave the shader alone.

use std::ffi::OsStr;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::word::is_word_letter;
use swizzle_core::{FilePath, Site, SourceFile, raw};
use swizzle_cost::pack::Readers;

use super::host_file::{HostFile, HostString, StringRole};
use super::host_index::{FileNameIndex, WordIndex, word_places, words};
use crate::cache::Cache;
use crate::project::hosts::HostKind;
use crate::{Project, SourceKind};

/// A script with one of these may make a material of what it imports.
const SIGNS_OF_MATERIALS: [&str; 5] = ["vertex", "fragment", "Vertex", "Fragment", "shaderSource"];

/// So many `export … from` in a row are followed. One more counts as a use.
const MOST_RE_EXPORTS: usize = 3;

pub(crate) struct ProjectReaders<'a> {
    project: &'a Project<'a>,
    hosts: OnceLock<Vec<HostFile>>,
    searches: OnceLock<Searches>,
    words: OnceLock<WordIndex>,
    file_names: OnceLock<FileNameIndex<'a>>,
    captures_varyings: OnceLock<bool>,
    /// The real paths of the inputs.
    inputs: OnceLock<FxHashSet<PathBuf>>,
    /// The verdict on each varying, each member and each script that has been asked about.
    varyings: Cache<Option<String>>,
    members: Cache<Option<String>>,
    imports: Cache<Option<Site>>,
    foreign_files: Cache<Option<String>>,
}

/// The text that scripts and hosts may be looking for in shaders.
struct Searches {
    searcher: Option<AhoCorasick>,
    /// The string that each pattern of the searcher is from.
    origins: Vec<Site>,
    /// The names that those strings declare, or would once they are put into a shader.
    declared: FxHashMap<String, Site>,
}

/// What stands before `offset` on its line, as far as it could be a part of a declaration.
fn declaration_before(text: &str, offset: usize) -> &str {
    let belongs = |letter| is_word_letter(letter) || " \t,\\\"[]".contains(letter);
    let before = &text[..offset];
    &before[before.trim_end_matches(belongs).len()..]
}

/// Whether the name at `place` is declared as an input or an output.
fn declares_varying(text: &str, place: &Range<usize>) -> bool {
    let before = declaration_before(text, place.start);
    // The type, a precision and an interpolation may stand between, and the earlier names.
    let mut qualifiers = words(before).rev().skip(1).take(3 + before.matches([',', '[']).count());
    text[place.end..].trim_start().starts_with([';', ',', '['])
        && qualifiers.any(|word| ["in", "out", "varying"].contains(&word))
}

impl<'a> ProjectReaders<'a> {
    pub fn new(project: &'a Project<'a>) -> ProjectReaders<'a> {
        let (hosts, searches, words, file_names, captures_varyings, inputs) = Default::default();
        let (varyings, members, imports, foreign_files) = Default::default();
        ProjectReaders {
            project,
            hosts,
            searches,
            words,
            file_names,
            captures_varyings,
            inputs,
            varyings,
            members,
            imports,
            foreign_files,
        }
    }

    /// Whether the user named the file at `real_path`, or a folder that has it.
    pub fn is_input(&self, real_path: &Path) -> bool {
        let system = self.project.compiler.file_system();
        let inputs = self.project.inputs.iter().map(|input| system.real_path(&input.path));
        self.inputs.get_or_init(|| inputs.collect()).contains(real_path)
    }

    fn hosts_with(&self, word: &str) -> impl Iterator<Item = &HostFile> {
        let index = self.words.get_or_init(|| WordIndex::of(self.hosts()));
        index.hosts_with(word).iter().map(|&position| &self.hosts()[position])
    }

    /// The strings of the scripts that have `word`.
    fn script_strings_near(&self, word: &str) -> impl Iterator<Item = &HostString> {
        let scripts = self.hosts_with(word).filter(|host| host.kind == HostKind::Script);
        scripts.flat_map(|script| self.strings(script))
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
            for host in self.hosts().iter().filter(|host| host.may_patch_shaders) {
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
        let mut naming = self.script_strings_near(name).filter(|string| {
            string.role != StringRole::ImportPath
                && word_places(&string.text, name).next().is_some()
        });
        // Alone in a string, the name is far more often an attribute's or a property's.
        let is_captured = self.captures_varyings();
        naming
            .find(|it| is_captured || it.text != name || it.role == StringRole::Search)
            .map(|it| it.place_of(name))
    }

    /// Where a script that patches shaders has `name` in a piece of GLSL.
    pub fn patch_with(&self, name: &str) -> Option<Site> {
        let patching = self.hosts_with(name).filter(|host| host.may_patch_shaders);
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

    /// Whether the host may give the varying `name` to transform feedback.
    pub fn may_capture(&self, name: &str) -> bool {
        let last_word = words(name).next_back().unwrap_or(name);
        let has_string = |HostFile { file, .. }: &HostFile| {
            word_places(&file.text, name).any(|place| is_whole_string(&file.text, &place))
        };
        self.captures_varyings() && self.hosts_with(last_word).any(has_string)
    }

    fn captures_varyings(&self) -> bool {
        *self.captures_varyings.get_or_init(|| self.hosts().iter().any(|it| it.captures_varyings))
    }

    /// The first place of `name` in a host that is no script, of which `test` holds.
    fn in_other_hosts(
        &self,
        name: &str,
        test: impl Fn(&str, &Range<usize>) -> bool,
    ) -> Option<Site> {
        let mut hosts = self.hosts_with(name).filter(|host| host.kind != HostKind::Script);
        hosts.find_map(|HostFile { file, .. }| {
            let place = word_places(&file.text, name).find(|place| test(&file.text, place))?;
            Some(Site::new(file, place))
        })
    }

    /// Where each host names `file`, with the position of that host.
    fn places_of(&self, file: &FilePath) -> Vec<&(usize, Site)> {
        self.file_names
            .get_or_init(|| FileNameIndex::of(self.project, self.hosts()))
            .places_of(file)
    }

    /// Where a script that makes materials imports the script at `file`.
    pub fn import_of_script(&self, file: &FilePath) -> Option<Site> {
        self.imports.get_or(&file.real, || self.find_import_of_script(file, None, MOST_RE_EXPORTS))
    }

    /// What `known_user` makes of the import is known, so it counts only if it hands it on.
    fn find_import_of_script(
        &self,
        file: &FilePath,
        known_user: Option<&FilePath>,
        re_exports: usize,
    ) -> Option<Site> {
        let stem = |path: &Path| path.file_stem().and_then(OsStr::to_str).map(str::to_owned);
        let own =
            stem(&file.real).filter(|it| it != "index").or_else(|| stem(file.real.parent()?))?;
        let is_importer = |host: &&HostFile| {
            let text = &host.file.text;
            host.kind == HostKind::Script
                && host.file.path.real != file.real
                && text.contains(&own)
                && (makes_materials(text) || text.contains("export "))
        };
        let importers = self.hosts_with(words(&own).next()?).filter(is_importer);
        let strings = importers.flat_map(|it| self.strings(it));
        let leads_here = |string: &&HostString| {
            let mut parts = string.text.rsplit('/').filter_map(|it| stem(Path::new(it)));
            string.role == StringRole::ImportPath
                && parts.find(|it| it != "index").as_ref() == Some(&own)
        };
        strings.filter(leads_here).find_map(|HostString { site, .. }| {
            let before = &site.file.text[..site.range.start];
            let is_re_export = before.rfind("export ") > before.rfind("import");
            let is_known = known_user.is_some_and(|it| it.real == site.real_path());
            if !is_known && makes_materials(&site.file.text) || is_re_export && re_exports == 0 {
                Some(site.clone())
            } else if is_re_export {
                self.find_import_of_script(&site.file.path, known_user, re_exports - 1)
            } else {
                None
            }
        })
    }
}

fn makes_materials(script: &str) -> bool {
    SIGNS_OF_MATERIALS.iter().any(|sign| script.contains(sign))
}

fn is_whole_string(text: &str, place: &Range<usize>) -> bool {
    text[..place.start].ends_with(['"', '\''])
        && text[place.end..].starts_with(['"', '\'', '\\', '['])
}

impl Readers for ProjectReaders<'_> {
    fn against_interface_of(&self, file: &FilePath, root: &FilePath) -> Option<String> {
        let is_script = |it: &FilePath| SourceKind::of(&it.real) == Some(SourceKind::Script);
        let of_root = if is_script(root) { self.import_of_script(root) } else { None };
        let of_file = || {
            let is_imported = is_script(file) && file.real != root.real;
            is_imported.then(|| self.find_import_of_script(file, Some(root), MOST_RE_EXPORTS))?
        };
        if let Some(import) = of_root.or_else(of_file) {
            return Some(format!("{import} imports its script, and may give it another partner"));
        }
        let link = self.project.includes().links_to(&file.real).first()?;
        Some(format!("{} includes its file", link.site))
    }

    fn against_changing_include(
        &self,
        file: &FilePath,
        includers: &FxHashSet<&Path>,
    ) -> Option<String> {
        let name = file.spelled.display();
        if !self.is_input(&file.real) || SourceKind::of_named(&file.real) != SourceKind::Glsl {
            return Some(format!(
                "it is in the include {name}, which is not among the files to pack"
            ));
        }
        let mut dependents = self.project.outermost_dependents(&file.real).into_iter();
        if let Some(other) = dependents.find(|it| !includers.contains(&*it.real)) {
            let other = other.spelled.display();
            return Some(format!("{other} may include {name} too, and does not have it like this"));
        }
        let (_, site) = self.places_of(file).into_iter().next()?;
        Some(format!("{site} names the include {name}, and may put it into other shaders"))
    }

    fn against_moving_location(&self, file: &FilePath, location: u32) -> Option<String> {
        let hosts = self.places_of(file).into_iter().map(|(host, _)| &self.hosts()[*host]);
        let mut hosts = hosts.filter(|host| host.kind != HostKind::Script);
        let site = hosts.find_map(|host| host.varying_at(location))?;
        Some(format!("a shader at {site} has its location, and may run with this one"))
    }

    fn against_removing_varying(&self, name: &str) -> Option<String> {
        self.varyings.get_or(Path::new(name), || {
            let is_captured = self.captures_varyings();
            let matters = |text: &str, place: &Range<usize>| {
                declares_varying(text, place) || is_captured && is_whole_string(text, place)
            };
            let site = self
                .script_string_with(name)
                .or_else(|| self.in_other_hosts(name, matters))
                .or_else(|| self.patch_with(name))?;
            Some(format!("{site} has its name in a string"))
        })
    }

    fn against_moving_block(&self, name: &str) -> Option<String> {
        let is_declared = |text: &str, place: &Range<usize>| {
            words(declaration_before(text, place.start))
                .next_back()
                .is_some_and(|it| ["uniform", "buffer"].contains(&it))
                && text[place.end..].trim_start().starts_with(['{', '\\', '"'])
        };
        let in_script = || {
            let mut strings = self.script_strings_near(name);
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
        self.members.get_or(&Path::new(block).join(name), || {
            let site = self
                .script_string_with(name)
                .or_else(|| self.in_other_hosts(name, is_looked_up))
                .or_else(|| self.patch_with(name))?;
            Some(format!("{site} has its name in a string"))
        })
    }

    fn against_editing(&self, site: &Site) -> Option<String> {
        let against_file = || self.project.compiler.against_editing_file(&site.file);
        if let Some(reason) = self.foreign_files.get_or(site.real_path(), against_file) {
            return Some(reason);
        }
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

    fn host_mentions_of(&self, file: &FilePath) -> Vec<Site> {
        self.places_of(file).into_iter().map(|(_, site)| site.clone()).collect()
    }
}
