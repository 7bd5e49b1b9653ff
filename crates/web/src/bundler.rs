//! What a bundler's plug-in does to a shader before the page gets it: the includes of
//! vite-plugin-glsl and its like, and the imports of glslify.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::branches::{BranchRole, branch_at, branches};
use swizzle_core::raw::{self, Directive};
use swizzle_core::{
    FilePath, IncludeRequest, Includer, Origin, SourceFile, SourceMap, Span, limits,
};

use crate::Host;
use crate::outline::{Declaration, Outline};
use crate::text::{Text, UNKNOWN};

pub struct Bundler<'a> {
    sources: &'a mut SourceMap,
    host: &'a dyn Host,
    includer: &'a dyn Includer,
    /// The files that are being included, the innermost last.
    open: Vec<PathBuf>,
    /// The files that a second include adds nothing to.
    done: FxHashSet<PathBuf>,
    /// The name that glslify's first import of each file gave its export.
    exports: FxHashMap<PathBuf, String>,
    /// The global names that are in use.
    names: FxHashSet<String>,
    bytes: usize,
}

pub fn has_work(text: &str) -> bool {
    text.contains("include") || text.contains("glslify")
}

/// Whether the text has an include or an import that only a bundler understands.
pub fn is_needed_by(text: &str) -> bool {
    let is_bundlers = |it: Directive| match it.name {
        "include" => {
            it.rest.ends_with(';')
                || it.rest.starts_with(['.', '/', '\''])
                || !it.rest.starts_with(['"', '<']) && it.rest.contains(['/', '.'])
        }
        "pragma" => it.rest.starts_with("glslify"),
        _ => false,
    };
    has_work(text) && raw::directives(text).any(is_bundlers)
}

fn is_guarded(text: &str) -> bool {
    let guards_all = |it: &swizzle_core::branches::Branch| {
        it.role == BranchRole::IncludeGuard && raw::code(&text[it.body.end..]).nth(2).is_none()
    };
    text.contains("#pragma once") || branches(text).iter().any(guards_all)
}

/// The path in `require('path', a = b)`, and what follows it.
fn required(call: &str) -> Option<(&str, &str)> {
    let arguments = call.split_once('(')?.1.rsplit_once(')')?.0;
    let (path, mappings) = arguments.split_once(',').unwrap_or((arguments, ""));
    Some((path.trim().trim_matches(['"', '\'']), mappings))
}

impl<'a> Bundler<'a> {
    pub fn new(sources: &'a mut SourceMap, host: &'a dyn Host, includer: &'a dyn Includer) -> Self {
        let (open, done, exports, names) = Default::default();
        Bundler { sources, host, includer, open, done, exports, names, bytes: 0 }
    }

    pub fn bundle(mut self, text: &Text) -> Text {
        self.open.extend(self.file_at(text.origin(0..0)).map(|it| it.real.clone()));
        if text.as_str().contains("glslify") {
            let outline = Outline::of_text(text.as_str());
            self.names.extend(
                outline.declarations.iter().filter(|it| it.is_global).map(|it| it.name.to_owned()),
            );
        }
        self.expand(text, true)
    }

    fn file_at(&self, place: Span) -> Option<Arc<FilePath>> {
        self.sources[self.sources.file_of(self.sources.user_span(place))?].path.clone()
    }

    /// `is_certain` says that no `#if` stands around the text.
    fn expand(&mut self, text: &Text, is_certain: bool) -> Text {
        let source = text.as_str();
        let is_ours = |it: &Directive| match it.name {
            "include" => !it.rest.starts_with('<') && !it.rest.is_empty(),
            "pragma" => it.rest.starts_with("glslify"),
            _ => false,
        };
        let directives: Vec<_> = raw::directives(source).filter(is_ours).collect();
        let structure = if directives.is_empty() { Vec::new() } else { branches(source) };
        text.replacing(
            directives.into_iter().map(|it| (it.range.clone(), it)),
            |new, line, directive| {
                let around = std::iter::successors(branch_at(&structure, line.start), |&it| {
                    structure[it].parent
                });
                let is_certain = is_certain
                    && around.into_iter().all(|it| structure[it].role == BranchRole::IncludeGuard);
                let place = text.origin(line.clone());
                new.append(&match directive.name {
                    _ if directive.rest.contains(UNKNOWN) => {
                        Text::made(place, &format!("{UNKNOWN};"))
                    }
                    "include" => self.include(text, line, directive.rest, is_certain),
                    _ => self.glslify(directive.rest, place),
                });
            },
        )
    }

    fn find(&self, path: &str, place: Span) -> Option<SourceFile> {
        let from = self.file_at(place);
        let attempt = |path: &str| {
            let beside =
                || self.includer.include(IncludeRequest::new(path, from.as_deref(), false)).ok();
            let from_root = || path.starts_with('/').then(|| self.host.file_from_root(path))?;
            from_root().or_else(beside).or_else(|| self.host.resolve(from.as_deref()?, path))
        };
        let with_extension =
            || attempt(&format!("{path}.glsl")).or_else(|| attempt(&format!("{path}/index.glsl")));
        match Path::new(path).extension() {
            Some(_) => attempt(path).or_else(with_extension),
            None => with_extension(),
        }
    }

    /// The text of `file`, with its own includes. `None` past the limits, or in a circle.
    fn contents(&mut self, file: SourceFile, place: Span, is_certain: bool) -> Option<Text> {
        self.bytes += file.text.len() + 1024;
        if self.bytes > limits::SOURCE_BYTES / 4
            || self.open.len() > limits::NESTING / 4
            || self.open.contains(&file.path.real)
        {
            return None;
        }
        self.open.push(file.path.real.clone());
        let file = self.sources.add_file(file, Origin::Included(place));
        let mut text = self.expand(&Text::of(&self.sources[file]), is_certain);
        text.make(place, "\n");
        self.open.pop();
        Some(text)
    }

    /// One that is not followed here is left to the preprocessor, which reports it if it is active.
    fn include(&mut self, text: &Text, line: Range<usize>, rest: &str, is_certain: bool) -> Text {
        let (place, path) = (
            text.origin(line.clone()),
            rest.trim_end_matches([';', ' ']).trim_matches(['"', '\'']),
        );
        let left = || match rest.starts_with('"') && rest.ends_with('"') {
            true => text.part(line.clone()),
            false => Text::made(place, &format!("#include \"{path}\"")),
        };
        let Some(file) = self.find(path, place) else { return left() };
        let is_needed_once = self.host.includes_each_file_once() || is_guarded(&file.text);
        if self.done.contains(&file.path.real)
            || is_needed_once && self.open.contains(&file.path.real)
        {
            return Text::default();
        }
        if is_needed_once && (is_certain || self.host.includes_each_file_once()) {
            self.done.insert(file.path.real.clone());
        }
        self.contents(file, place, is_certain).unwrap_or_else(left)
    }

    fn glslify(&mut self, pragma: &str, place: Span) -> Text {
        let statement = pragma.trim_start_matches("glslify").trim_start_matches([':', ' ']);
        let (name, call) = match statement.split_once('=') {
            Some((name, call)) if call.trim_start().starts_with("require") => {
                (Some(name.trim()), call)
            }
            _ if statement.starts_with("import") => (None, statement),
            _ => return Text::default(),
        };
        let found =
            required(call).and_then(|(path, mappings)| Some((self.find(path, place)?, mappings)));
        let text = found.and_then(|(file, mappings)| match name {
            Some(name) => self.module(name, file, mappings, place),
            None => self.contents(file, place, true),
        });
        text.unwrap_or_else(|| Text::made(place, &format!("{UNKNOWN};")))
    }

    /// A glslify module, whose export is called `name`. Its globals keep their names unless those are in use.
    fn module(
        &mut self,
        name: &str,
        file: SourceFile,
        mappings: &str,
        place: Span,
    ) -> Option<Text> {
        let (real_path, source) = (file.path.real.clone(), file.text.clone());
        let alias = |target: &str| {
            if target == name {
                String::new()
            } else {
                format!(
                    "#undef {name}
#define {name} {target}
"
                )
            }
        };
        if let Some(first) = self.exports.get(&real_path).filter(|_| mappings.is_empty()) {
            return Some(Text::made(place, &alias(first)));
        }
        let pragmas =
            raw::directives(&source).filter(|it| it.name == "pragma" && it.rest.contains("export"));
        let export = pragmas.filter_map(|it| Some(required(it.rest)?.0)).last()?;
        let (outline, number) = (Outline::of_text(&source), self.sources.count());
        let is_private = |it: &&Declaration| {
            let is_shared =
                outline.qualifiers(it).any(|it| ["uniform", "varying", "attribute"].contains(&it));
            it.is_global && !it.ty.is_empty() && !is_shared
        };
        let own: FxHashSet<_> =
            outline.declarations.iter().filter(is_private).map(|it| it.name).collect();
        let clashing = own.into_iter().filter(|&it| !self.names.insert(it.to_owned()));
        let mut names: FxHashMap<_, _> =
            clashing.map(|it| (it, format!("{it}_{number}"))).collect();
        names.extend(
            mappings
                .split(',')
                .filter_map(|it| it.split_once('='))
                .map(|(from, to)| (from.trim(), to.trim().to_owned())),
        );
        let exported = names.get(export).map_or(export, String::as_str).to_owned();
        let text = self.contents(file, place, true)?;
        let words = raw::words(text.as_str())
            .filter(|it| !text.as_str()[..it.start].trim_end().ends_with('.'));
        let renamed = words.filter_map(|word| Some((word.range(), names.get(word.text)?)));
        let mut module =
            text.replacing(renamed, |new, word, name| new.make(text.origin(word), name));
        module.make(place, &alias(&exported));
        self.exports.insert(real_path, exported);
        Some(module)
    }
}
