//! What the other files of a project say of a name that a shader lacks.
//!
//! A misspelt name stands nowhere else. So a name is excused only where some file is seen to define
//! or declare it.

use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use swizzle_core::word::{is_identifier, is_word_letter};
use swizzle_core::{Origin, SourceFile, SourceMap};

use crate::prepare::is_in_capitals;
use crate::text::word_places;
use crate::words::entry_point;
use crate::{Host, strings};

const QUOTES: [char; 3] = ['\'', '"', '`'];
/// How far before a name the word `defines` may stand.
const REACH: usize = 400;

/// The scripts, pages and shaders of a project, with what has been found out about them.
#[derive(Default)]
pub struct ProjectFiles {
    files: Vec<SourceFile>,
    answers: Mutex<FxHashMap<(Question, String), bool>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    SetsDefine,
    NamesAsData,
    PieceDeclares,
    Declares,
    Mentions,
    AddsChunk,
    UsesPackage,
}

impl ProjectFiles {
    pub fn new(files: Vec<SourceFile>) -> ProjectFiles {
        ProjectFiles { files, answers: Mutex::default() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter()
    }

    /// Whether some file passes `test`. Many shaders lack the same names, so the answer is kept.
    fn any(&self, question: Question, name: &str, test: impl Fn(&SourceFile) -> bool) -> bool {
        let answers = || self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (question, name.to_owned());
        if let Some(&answer) = answers().get(&key) {
            return answer;
        }
        let answer = self.files.iter().any(test);
        answers().insert(key, answer);
        answer
    }
}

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

/// Whether the script sets `name` among some `defines`, replaces it, or has `GPUComputationRenderer` declare it:
/// that gives its shaders `resolution`, and a sampler for each variable.
fn sets_define(script: &str, name: &str) -> bool {
    let is_set = |place: Range<usize>| {
        let start = before(script, &place)
            .trim_end_matches([' ', '\t', '\r', '\n', '(', '[', '.', '\'', '"', '`', '/']);
        ["defines", "defines.set", "defines?", "defines!", "addVariable", "replace", "replaceAll"]
            .iter()
            .any(|it| start.ends_with(it))
    };
    // A library leaves some defines to its users, and says so in the shader's documentation.
    let is_asked_for = |place: Range<usize>| {
        let line = before(script, &place).rsplit_once('\n').map_or("", |it| it.1);
        is_in_capitals(name) && line.trim_start().starts_with('*') && line.contains("#define")
    };
    word_places(script, name).any(|place| is_set(place.clone()) || is_asked_for(place))
        || name == "resolution" && script.contains(".addVariable(")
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
    fn in_any_script(&self, question: Question, name: &str, test: impl Fn(&str) -> bool) -> bool {
        test(self.own)
            || self.host.project_files().any(question, name, |it| is_script(it) && test(&it.text))
    }

    /// The script that makes a renderer, and shares the most folders with `path`.
    pub fn nearest_script_with_renderer(&self, path: &Path) -> Option<&SourceFile> {
        let makes_one = |it: &&SourceFile| {
            ["WebGL1Renderer(", "WebGLRenderer("].iter().any(|name| it.text.contains(name))
        };
        let shared =
            |it: &&SourceFile| it.path.real.iter().zip(path).take_while(|(a, b)| a == b).count();
        self.host.project_files().iter().filter(makes_one).max_by_key(shared)
    }

    /// Whether a script gives a material what a package's function makes of a shader.
    pub fn some_package_adds_to_shaders(&self) -> bool {
        self.in_any_script(Question::UsesPackage, "", |script| {
            let rests = script.match_indices("Shader").map(|(at, word)| &script[at + word.len()..]);
            let values = rests.filter(|it| it.starts_with([':', '=']));
            let values = values.map(|it| it.trim_start_matches([':', '=', '{', ' ']));
            let callees =
                values.filter_map(|it| it[..it.floor_char_boundary(REACH)].split_once('('));
            let is_from_package = |name: &str| {
                let imports =
                    script.split("import ").skip(1).filter_map(|it| it.split_once(" from "));
                let mut imports =
                    imports.filter(|(names, _)| word_places(names, name).next().is_some());
                imports.any(|(_, path)| {
                    path.trim_start_matches(QUOTES).starts_with(char::is_alphabetic)
                })
            };
            callees.map(|it| it.0).filter(|it| is_identifier(it)).any(is_from_package)
        })
    }

    pub fn own_script_sets_define(&self, name: &str) -> bool {
        sets_define(self.own, name)
    }

    pub fn some_script_sets_define(&self, name: &str) -> bool {
        self.in_any_script(Question::SetsDefine, name, |script| sets_define(script, name))
    }

    pub fn some_script_names_as_data(&self, name: &str) -> bool {
        self.in_any_script(Question::NamesAsData, name, |script| names_as_data(script, name))
    }

    pub fn some_piece_declares(&self, name: &str) -> bool {
        self.host
            .project_files()
            .any(Question::PieceDeclares, name, |file| has_piece_that_declares(file, name))
    }

    pub fn anything_declares(&self, name: &str) -> bool {
        self.host.project_files().any(Question::Declares, name, |file| declares(&file.text, name))
    }

    /// Whether some script may be setting the uniform `name`.
    pub fn some_script_mentions(&self, name: &str) -> bool {
        let is_property = |script: &str| {
            word_places(script, name).any(|it| script[..it.start].ends_with(['.', '-']))
        };
        self.in_any_script(Question::Mentions, name, |script| {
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
        self.in_any_script(Question::AddsChunk, chunk, |script| {
            is_replaced(script)
                || script.contains("ShaderChunk")
                    && (chunk.contains('/')
                        || word_places(script, chunk).any(|at| !script[..at.start].ends_with('<')))
        })
    }
}
