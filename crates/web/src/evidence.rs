//! What the other files of a project say of a name that a shader lacks.
//!
//! A misspelt name stands nowhere else. So a name is excused only where some file is seen to define
//! or declare it.

use std::ops::Range;

use swizzle_core::word::is_word_letter;
use swizzle_core::{Origin, SourceFile, SourceMap};

use crate::text::word_places;
use crate::words::entry_point;
use crate::{Host, strings};

const QUOTES: [char; 3] = ['\'', '"', '`'];
/// How far before a name the word `defines` may stand.
const REACH: usize = 400;

/// The user's file that is being checked, and the project around it.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub own: &'a str,
    pub host: &'a dyn Host,
}

fn is_script(file: &SourceFile) -> bool {
    !crate::script::is_shader_file(&file.path.spelled)
}

fn before<'a>(text: &'a str, place: &Range<usize>) -> &'a str {
    &text[text.floor_char_boundary(place.start.saturating_sub(REACH))..place.start]
}

/// Whether the name at `place` follows a type, `struct` or `#define`.
fn is_declaration(text: &str, place: &Range<usize>) -> bool {
    let is_type = |word: &str| {
        let stem = word.trim_start_matches(['i', 'u', 'b']);
        ["void", "float", "int", "uint", "bool", "struct", "define"].contains(&word)
            || ["vec", "mat"].iter().any(|it| {
                stem.strip_prefix(it).is_some_and(|rest| rest.starts_with(['2', '3', '4']))
            })
            || stem.starts_with("sampler")
    };
    let statement =
        before(text, place).rsplit([';', '\n', '{', '}', '(']).next().unwrap_or_default();
    let mut words = statement.rsplit(|it| !is_word_letter(it)).filter(|it| !it.is_empty());
    match statement.trim_end().chars().next_back() {
        Some(',') => !statement.contains('=') && words.any(is_type),
        // The type may be a struct, whose name starts with a capital.
        Some(letter) if is_word_letter(letter) => {
            let ends_declarator = text[place.end..].trim_start().starts_with([';', '=', '(', '[']);
            words.next().is_some_and(|it| {
                is_type(it) || ends_declarator && it.starts_with(char::is_uppercase)
            })
        }
        _ => false,
    }
}

pub fn declares(text: &str, name: &str) -> bool {
    word_places(text, name).any(|place| is_declaration(text, &place))
}

/// Whether the script sets `name` among some `defines`, or has `GPUComputationRenderer` declare it:
/// that gives its shaders `resolution`, and a sampler for each variable.
fn sets_define(script: &str, name: &str) -> bool {
    let is_set = |place: Range<usize>| {
        let start = before(script, &place)
            .trim_end_matches([' ', '\t', '\r', '\n', '(', '[', '.', '\'', '"', '`']);
        ["defines", "defines.set", "defines?", "defines!", "addVariable"]
            .iter()
            .any(|it| start.ends_with(it))
    };
    word_places(script, name).any(is_set)
        || name == "resolution" && script.contains("GPUComputationRenderer(")
}

/// Whether the script has `name` as a key, a property that it sets, a string or a pattern.
fn names_as_data(script: &str, name: &str) -> bool {
    word_places(script, name).any(|place| {
        let (start, rest) = (before(script, &place), script[place.end..].trim_start());
        let starts_entry = start.trim_end().ends_with(['{', ','])
            || start.trim_end_matches([' ', '\t']).ends_with('\n');
        let is_shorthand = rest.starts_with([',', '}'])
            && start
                .rsplit_once('{')
                .is_some_and(|it| it.0.trim_end_matches([' ', ':', '=']).ends_with("efines"));
        starts_entry && (rest.starts_with(':') || is_shorthand)
            || start.ends_with('.') && rest.starts_with('=') && !rest.starts_with("==")
            || start.ends_with(QUOTES) && script[place.end..].starts_with(QUOTES)
            || start.ends_with("(/") && rest.starts_with('/')
    })
}

/// Whether GLSL that is no whole shader, and so must be put into others, declares `name`.
fn has_piece_that_declares(file: &SourceFile, name: &str) -> bool {
    let is_such = |text: &str| entry_point(text).is_none() && declares(text, name);
    if !is_script(file) {
        return is_such(&file.text);
    }
    if !declares(&file.text, name) {
        return false;
    }
    let mut sources = SourceMap::default();
    let script = sources.add_file(file.clone(), Origin::Root);
    strings(&sources[script]).iter().any(|string| is_such(&string.text))
}

impl Evidence<'_> {
    fn in_any_script(&self, test: impl Fn(&str) -> bool) -> bool {
        let scripts = || self.host.project_files().iter().filter(|it| is_script(it));
        test(self.own) || scripts().any(|script| test(&script.text))
    }

    pub fn own_script_sets_define(&self, name: &str) -> bool {
        sets_define(self.own, name)
    }

    pub fn some_script_sets_define(&self, name: &str) -> bool {
        self.in_any_script(|script| sets_define(script, name))
    }

    pub fn some_script_names_as_data(&self, name: &str) -> bool {
        self.in_any_script(|script| names_as_data(script, name))
    }

    pub fn some_piece_declares(&self, name: &str) -> bool {
        self.host.project_files().iter().any(|file| has_piece_that_declares(file, name))
    }

    pub fn anything_declares(&self, name: &str) -> bool {
        self.host.project_files().iter().any(|file| declares(&file.text, name))
    }

    /// Whether some script may be setting the uniform `name`.
    pub fn some_script_mentions(&self, name: &str) -> bool {
        let is_property = |script: &str| {
            word_places(script, name).any(|it| script[..it.start].ends_with(['.', '-']))
        };
        self.in_any_script(|script| {
            is_property(script) || script.contains("uniforms[") && names_as_data(script, name)
        })
    }

    /// Whether a script names `ShaderChunk`, and `chunk` other than in an include. A name with a
    /// folder is a library's own, and is put together at run time. A script may also replace the include.
    pub fn some_script_adds_chunk(&self, chunk: &str) -> bool {
        let include = format!("#include <{chunk}>");
        let is_replaced = |script: &str| {
            let mut starts = script.match_indices(&include).map(|(at, _)| &script[..at]);
            starts.any(|start| {
                start
                    .trim_end_matches(QUOTES)
                    .trim_end()
                    .trim_end_matches('/')
                    .ends_with("replace(")
            })
        };
        self.in_any_script(|script| {
            is_replaced(script)
                || script.contains("ShaderChunk")
                    && (chunk.contains('/')
                        || word_places(script, chunk).any(|at| !script[..at.start].ends_with('<')))
        })
    }
}
