//! `#if` and its kin. A define is a named value for conditions to test, never a macro, and it
//! lasts to the end of its own file.

use rustc_hash::FxHashMap;
use swizzle_core::word::is_identifier;
use swizzle_core::{Diagnostic, Span, nearest_name};

use super::condition;
use super::token::{quoted_length, word_length};
use crate::codes::*;
use crate::{FileKind, Options};

const DIRECTIVES: [&str; 8] = ["if", "ifdef", "ifndef", "elif", "else", "endif", "define", "undef"];
const DEEPEST: usize = 64;

pub type Outcome<T> = Result<T, Box<Diagnostic>>;

/// An open `#if` with its `#elif`s.
struct Chain {
    span: Span,
    is_active: bool,
    /// Whether no later branch can be taken.
    is_settled: bool,
    has_else: bool,
}

pub struct Preprocessor<'a> {
    options: &'a Options<'a>,
    /// `None` for a name that the file has undefined.
    defines: FxHashMap<String, Option<String>>,
    chains: Vec<Chain>,
}

/// Whether the name has the prefix that is kept for facts about the build.
fn is_built_in_define(name: &str) -> bool {
    name.starts_with("DS_")
}

/// The line without a `//` comment.
pub fn uncommented(line: &str) -> &str {
    let mut position = 0;
    loop {
        position += match line.as_bytes()[position..] {
            [] | [b'/', b'/', ..] => return line[..position].trim_end(),
            [b'"', ..] => {
                quoted_length(&line.as_bytes()[position..]).unwrap_or(line.len() - position)
            }
            _ => 1,
        };
    }
}

/// The word at the start of `text`, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (word, rest) = text.split_at(word_length(text.as_bytes()));
    (word, rest.trim_start())
}

impl<'a> Preprocessor<'a> {
    pub fn new(options: &'a Options<'a>) -> Self {
        Preprocessor { options, defines: FxHashMap::default(), chains: Vec::new() }
    }

    pub fn is_active(&self) -> bool {
        self.chains.last().is_none_or(|chain| chain.is_active)
    }

    /// Whether the directive `line` ends a branch that is skipped, and lies in no other such.
    pub fn ends_skipped_branch(&self, line: &str) -> bool {
        let is_reached = self.chains.iter().rev().nth(1).is_none_or(|outer| outer.is_active);
        matches!(split_word(&line[1..]).0, "elif" | "else" | "endif")
            && is_reached
            && !self.is_active()
    }

    pub fn finish(self) -> Option<Diagnostic> {
        self.chains.last().map(|chain| DSH1030.at(chain.span, "this `#if` has no `#endif`"))
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        if let Some(own) = self.defines.get(name) {
            return own.as_deref();
        }
        let given = self.options.defines.iter().rfind(|(known, _)| known == name);
        let mut version = self.options.catalog.engine().unwrap_or("5.7").split('.');
        given.map(|(_, value)| value.as_str()).or(match name {
            "DS_ENGINE_MAJOR" => version.next(),
            "DS_ENGINE_MINOR" => version.nth(1),
            "DS_ENGINE_PATCH" => version.nth(2).or(Some("0")),
            "DS_SUBSTRATE" => Some("0"),
            "DS_PLATFORM" => Some("Windows"),
            "DS_PLUGIN_VERSION" => Some("2.1.0"),
            _ => None,
        })
    }

    /// Acts on a line that starts with `#`. `false` leaves it to the parser.
    pub fn directive(&mut self, line: &str, span: Span, kind: FileKind) -> Outcome<bool> {
        let (word, operand) = split_word(uncommented(&line[1..]));
        match word {
            "if" | "ifdef" | "ifndef" => {
                let is_reached = self.is_active();
                self.chains.push(Chain {
                    span,
                    is_active: false,
                    is_settled: !is_reached,
                    has_else: false,
                });
                self.branch(word, operand, span)?;
                if self.chains.len() == DEEPEST + 1 {
                    return Err(DSH1037.at(span, "`#if` is nested more than 64 deep").into());
                }
            }
            "elif" | "else" => self.branch(word, operand, span)?,
            "endif" => {
                self.chains.pop().ok_or_else(|| DSH1031.at(span, "this `#endif` has no `#if`"))?;
                nothing_after(word, operand, span)?;
            }
            _ if !self.is_active() => {}
            "define" | "undef" => self.define(word, operand, span)?,
            "pragma" | "include" if kind != FileKind::Legacy => return Ok(false),
            _ if ["region", "endregion"].iter().any(|w| w.eq_ignore_ascii_case(word)) => {
                return Ok(false);
            }
            _ => {
                let error = DSH1035.at(span, format!("`#{word}` is not a directive here"));
                return Err(Box::new(match nearest_name(word, DIRECTIVES) {
                    _ if word == "include" => error.note("a 1.x source writes `import \"path\";`"),
                    Some(near) => error.note(format!("did you mean `#{near}`?")),
                    None => error,
                }));
            }
        }
        Ok(true)
    }

    /// Enters the next branch of the innermost chain.
    fn branch(&mut self, word: &str, operand: &str, span: Span) -> Outcome<()> {
        let chain = self.chains.last_mut();
        let chain =
            chain.ok_or_else(|| DSH1032.at(span, format!("this `#{word}` has no `#if`")))?;
        if chain.has_else {
            return Err(DSH1033.at(span, format!("`#{word}` can't follow `#else`")).into());
        }
        let was_settled = chain.is_settled;
        (chain.is_active, chain.has_else) = (false, word == "else");
        let holds = match word {
            "else" => Ok(!was_settled),
            _ if was_settled => Ok(false),
            "if" | "elif" => condition::evaluate(self, operand, span),
            _ => name(word, operand, span).and_then(|(name, rest)| {
                nothing_after(word, rest, span)?;
                Ok(self.value(name).is_some() == (word == "ifdef"))
            }),
        };
        if let Some(chain) = self.chains.last_mut() {
            // After an error the first branch is read, so that what it declares is there.
            chain.is_active = *holds.as_ref().unwrap_or(&true);
            chain.is_settled |= chain.is_active;
        }
        holds?;
        if word == "else" { nothing_after(word, operand, span) } else { Ok(()) }
    }

    fn define(&mut self, word: &str, operand: &str, span: Span) -> Outcome<()> {
        let (name, value) = name(word, operand, span)?;
        if is_built_in_define(name) {
            return Err(DSH1039
                .at(span, format!("`{name}` is read-only, as all `DS_` names are"))
                .into());
        }
        self.defines.insert(name.into(), (word == "define").then(|| value.into()));
        if word == "undef" { nothing_after(word, value, span) } else { Ok(()) }
    }
}

fn name<'a>(word: &str, operand: &'a str, span: Span) -> Outcome<(&'a str, &'a str)> {
    let (name, rest) = operand.split_once(char::is_whitespace).unwrap_or((operand, ""));
    match name {
        "" => Err(DSH1036.at(span, format!("`#{word}` needs a name")).into()),
        _ if !is_identifier(name) => {
            Err(DSH1038.at(span, format!("`{name}` is not a name")).into())
        }
        _ => Ok((name, rest.trim_start())),
    }
}

pub fn nothing_after(word: &str, rest: &str, span: Span) -> Outcome<()> {
    if rest.is_empty() {
        return Ok(());
    }
    let error = DSH1042.at(span, format!("`{rest}` is left over after `#{word}`"));
    Err(error.note("only a `//` comment may follow").into())
}
