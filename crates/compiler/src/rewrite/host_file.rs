//! A script or a file of the host's code, and the strings in it that may be about shaders.

use std::sync::OnceLock;

use swizzle_core::raw::{self, RawKind};
use swizzle_core::word::is_word_letter;
use swizzle_core::{Site, SourceFile};

use super::host_index::{word_places, words};
use super::literals::string_literals;
use crate::Compiler;
use crate::project::hosts::HostKind;
use crate::variants::defines_main;

/// Code in another language than JavaScript has one of these if it deals with shaders at all.
const SHADER_WORDS: [&str; 12] = [
    "hader", "glsl", "GLSL", "arying", "niform", "#version", ".vert", ".frag", ".spv", ".vs",
    ".fs", ".geom",
];

/// No script that people write is larger.
const LARGE_SCRIPT: usize = 500_000;

pub(super) struct HostFile {
    pub kind: HostKind,
    pub file: SourceFile,
    /// Whether it uses transform feedback, which finds varyings by their names.
    pub captures_varyings: bool,
    pub may_patch_shaders: bool,
    strings: OnceLock<Vec<HostString>>,
    locations: OnceLock<Vec<(u32, Site)>>,
}

pub(super) struct HostString {
    pub site: Site,
    pub text: String,
    pub role: StringRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "web"), expect(dead_code, reason = "only a script has the other roles"))]
pub(super) enum StringRole {
    Plain,
    /// The first argument of a call of `replace` or the like.
    Search,
    /// Its second argument, written in place.
    Replacement,
    Pattern,
    ImportPath,
}

impl HostFile {
    pub fn if_relevant(kind: HostKind, file: SourceFile) -> Option<HostFile> {
        let has = |word: &&str| file.text.contains(word);
        let is_relevant = match kind {
            HostKind::Script => true,
            HostKind::Code => SHADER_WORDS.iter().any(has),
            // It lists every shader, and says nothing of which run together.
            HostKind::Build => false,
        };
        let captures_varyings =
            ["FeedbackVaryings", "feedback_varyings", "varyings"].iter().any(has);
        let names_shaders = || ["hader", "glsl", "GLSL", ".vert", ".frag"].iter().any(has);
        let has_glsl = || match kind {
            HostKind::Script => {
                ["gl_", "float ", "vec2", "vec3", "vec4", "#include"].iter().any(has)
            }
            _ => has(&"gl_"),
        };
        let may_patch_shaders =
            ["replace", "Replace"].iter().any(has) && (names_shaders() || has_glsl());
        let (strings, locations) = Default::default();
        is_relevant.then_some(HostFile {
            kind,
            file,
            captures_varyings,
            may_patch_shaders,
            strings,
            locations,
        })
    }

    /// Where a shader in its text has an input or an output at `location`.
    pub fn varying_at(&self, location: u32) -> Option<&Site> {
        let text = &*self.file.text;
        let varying = |place: std::ops::Range<usize>| {
            let value = text[place.end..].trim_start().strip_prefix('=')?;
            let mut words = words(value).take(6);
            let location = words.next()?.parse().ok()?;
            words
                .any(|it| it == "in" || it == "out")
                .then(|| (location, Site::new(&self.file, place)))
        };
        let locations = self
            .locations
            .get_or_init(|| word_places(text, "location").filter_map(varying).collect());
        locations.iter().find(|(own, _)| *own == location).map(|(_, site)| site)
    }

    /// Its strings, without those that make up a whole shader: that is a reader in its own right.
    pub fn strings_outside_shaders(&self, compiler: &Compiler) -> &[HostString] {
        self.strings.get_or_init(|| match self.kind {
            HostKind::Script => script_strings(&self.file, compiler),
            _ => {
                let literals = string_literals(&self.file.path.real, &self.file.text).into_iter();
                let string = |site: Site| HostString::new(site.text().replace("\\n", "\n"), site);
                let strings = literals.map(|range| string(Site::new(&self.file, range)));
                strings
                    .filter(|it| it.role == StringRole::Search || !defines_main(&it.text))
                    .collect()
            }
        })
    }
}

/// Without the parser for scripts, any part of one may be a string.
#[cfg(not(feature = "web"))]
fn script_strings(file: &SourceFile, _: &Compiler) -> Vec<HostString> {
    vec![HostString::new(file.text.to_string(), Site::new(file, 0..file.text.len()))]
}

#[cfg(feature = "web")]
fn script_strings(file: &SourceFile, compiler: &Compiler) -> Vec<HostString> {
    use swizzle_core::{Origin, SourceMap};
    use swizzle_web::StringKind;

    let mut sources = SourceMap::default();
    let script = sources.add_file(file.clone(), Origin::Root);
    let shader_text = shader_ranges(file, compiler);
    let strings = swizzle_web::strings(&sources[script]).into_iter().filter_map(|string| {
        let range = sources[script].range(string.span);
        let next = shader_text.partition_point(|it| it.start < range.start);
        let is_whole_file = range.len() == file.text.len();
        let is_in_shader =
            !is_whole_file && shader_text.get(next).is_some_and(|it| it.start < range.end);
        let plain = HostString::new(string.text, Site::new(file, range));
        // What is searched for is often put back into the shader, and is a search all the same.
        if is_in_shader && plain.role != StringRole::Search {
            return None;
        }
        Some(match string.kind {
            StringKind::Text => plain,
            StringKind::Pattern => HostString { role: StringRole::Pattern, ..plain },
            StringKind::ImportPath => HostString { role: StringRole::ImportPath, ..plain },
        })
    });
    let mut strings: Vec<_> = strings.collect();
    for position in 1..strings.len() {
        if strings[position].is_replacement_for(&strings[position - 1]) {
            strings[position].role = StringRole::Replacement;
        }
    }
    strings
}

/// The parts of a script that are copied into a shader with a `main`, in order. A patch is not among
/// them: the material that it is really given to may be any.
#[cfg(feature = "web")]
fn shader_ranges(file: &SourceFile, compiler: &Compiler) -> Vec<std::ops::Range<usize>> {
    let request = crate::Request { variants: crate::Variants::First, ..Default::default() };
    let Ok(analysis) = compiler.analyze_with(&[&file.path.spelled], &request) else {
        return Vec::new();
    };
    let script = &analysis.sources[analysis.roots[0]];
    let mut ranges = Vec::new();
    for shader in analysis.shaders.iter().filter(|it| it.module.language.stage.is_some()) {
        if let swizzle_core::Origin::Derived(segments) = &analysis.sources[shader.text].origin
            && shader.module.main.is_some()
            && !analysis.view(shader).is_patched()
        {
            let copied =
                segments.iter().filter(|it| it.verbatim && script.span().contains(it.from));
            ranges.extend(copied.map(|segment| script.range(segment.from)));
        }
    }
    ranges.sort_by_key(|range| range.start);
    ranges
}

impl HostString {
    fn new(text: String, site: Site) -> HostString {
        let before =
            site.file.text[..site.range.start].trim_end_matches(['"', '\'', '`']).trim_end();
        let is_search = opens_search(before) || is_searched_by_name(&site.file.text, before);
        HostString {
            site,
            text,
            role: if is_search { StringRole::Search } else { StringRole::Plain },
        }
    }

    #[cfg(feature = "web")]
    fn is_replacement_for(&self, search: &HostString) -> bool {
        let between = self.site.file.text.get(search.site.range.end..self.site.range.start);
        let Some((flags, tag)) = between.and_then(|it| it.split_once(',')) else { return false };
        let is_padding = |letter: char| letter.is_whitespace() || "\"'`/*".contains(letter);
        self.role == StringRole::Plain
            && search.is_search()
            && flags.trim_matches(is_padding).chars().all(is_word_letter)
            && ["", "glsl"].contains(&tag.trim_matches(is_padding))
    }

    /// Where it has `name`, or else all of it.
    pub fn place_of(&self, name: &str) -> Site {
        let Site { file, range } = &self.site;
        let place = word_places(self.site.text(), name).next();
        place.map_or(self.site.clone(), |it| {
            Site::new(file, range.start + it.start..range.start + it.end)
        })
    }

    fn is_search(&self) -> bool {
        matches!(self.role, StringRole::Search | StringRole::Pattern)
    }

    /// The pieces of text that a shader would have to keep for a search with this string to succeed.
    pub fn fragments(&self) -> Vec<String> {
        let pieces = match self.role {
            StringRole::ImportPath | StringRole::Replacement => Vec::new(),
            StringRole::Pattern => literal_parts(&self.text),
            // Line by line, since the shader's line ends and indentation may be spelled otherwise.
            _ => self.text.lines().map(str::to_owned).collect(),
        };
        let is_telling = |piece: &&str| {
            let is_one_word = piece.chars().all(is_word_letter);
            piece.len() > 2 && piece.contains(is_word_letter) && (!is_one_word || self.is_search())
        };
        pieces.iter().map(|piece| piece.trim()).filter(is_telling).map(str::to_owned).collect()
    }

    /// The names that follow the type of a vector. A scalar counts only in what is searched for,
    /// since it is in every other string of code, and no swizzle of it can mean more than one lane.
    pub fn declared_names(&self) -> impl Iterator<Item = &str> {
        let is_type = move |word: &str| {
            self.is_search() && ["float", "int", "uint", "bool"].contains(&word)
                || word.trim_end_matches(['2', '3', '4']).ends_with("vec")
        };
        let pairs = raw::code(&self.text).zip(raw::code(&self.text).skip(1));
        pairs
            .filter(move |(ty, name)| name.kind == RawKind::Word && is_type(ty.text))
            .map(|it| it.1.text)
    }
}

fn opens_search(before: &str) -> bool {
    ["replace(", "replaceAll(", "Replace("].iter().any(|it| before.ends_with(it))
}

/// Whether the string that follows `before` is given to a name, which `text` then searches for.
fn is_searched_by_name(text: &str, before: &str) -> bool {
    let untagged = before.trim_end_matches("/* glsl */").trim_end_matches("glsl").trim_end();
    let Some(target) = untagged.strip_suffix(['=', ':']).map(str::trim_end) else { return false };
    let name = &target[target.trim_end_matches(is_word_letter).len()..];
    let is_argument = |place: std::ops::Range<usize>| {
        let owners = |letter| is_word_letter(letter) || letter == '.';
        opens_search(text[..place.start].trim_end_matches(owners).trim_end())
    };
    // Each string of a large table would otherwise cost a pass over the script.
    !name.is_empty() && text.len() < LARGE_SCRIPT && word_places(text, name).any(is_argument)
}

/// The runs of a regular expression that match only themselves.
fn literal_parts(pattern: &str) -> Vec<String> {
    let (mut parts, mut part, mut letters) = (Vec::new(), String::new(), pattern.chars());
    while let Some(letter) = letters.next() {
        let literal = match letter {
            '\\' => letters.next().filter(|escaped| !escaped.is_ascii_alphanumeric()),
            _ if ".*+?()[]{}|^$".contains(letter) => None,
            _ => Some(letter),
        };
        match literal {
            Some(literal) => part.push(literal),
            None => parts.push(std::mem::take(&mut part)),
        }
    }
    parts.push(part);
    parts
}
