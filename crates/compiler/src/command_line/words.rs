//! The words of a command line: splitting them, and taking them one by one.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::WorkingFolder;

/// A response file that names itself must not be read for ever.
const MOST_RESPONSE_FILES: usize = 256;

/// The words of `text` as a shell has them. `None` if a quote is left open.
pub(super) fn split(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        // There a backslash parts folders, and escapes only a quote.
        return shlex::split(&text.replace('\\', "\\\\").replace("\\\\\"", "\\\""));
    }
    shlex::split(text)
}

/// `arguments` with the words of each file that an `@FILE` names in its place. As in GCC, an
/// argument that names no file stays.
pub fn with_response_files(
    mut arguments: Vec<OsString>,
    folder: WorkingFolder,
) -> Result<Vec<OsString>, String> {
    let (mut expanded, mut files_read) = (Vec::new(), 0);
    arguments.reverse();
    while let Some(argument) = arguments.pop() {
        let name = argument.to_str().and_then(|text| text.strip_prefix('@'));
        let Some(name) = name.filter(|it| !it.is_empty() && folder.has(it.as_ref())) else {
            expanded.push(argument);
            continue;
        };
        files_read += 1;
        if files_read > MOST_RESPONSE_FILES {
            return Err(format!("there are too many response files; does {name} name itself?"));
        }
        let text = folder.read(name.as_ref())?.replace("\r\n", "\n");
        let words = split(&text).ok_or_else(|| format!("a quote in {name} is not closed"))?;
        arguments.extend(words.into_iter().rev().map(OsString::from));
    }
    Ok(expanded)
}

pub(super) enum Word<'a> {
    /// With its dashes.
    Option(&'a str),
    File(&'a Path),
}

/// The words that are still to be read.
pub(super) struct Words<'a>(pub &'a [OsString]);

impl<'a> Words<'a> {
    pub fn next(&mut self) -> Result<Option<Word<'a>>, String> {
        Ok(match self.0.split_off_first() {
            Some(word) if word.len() > 1 && word.as_encoded_bytes()[0] == b'-' => {
                Some(Word::Option(text_of(word)?))
            }
            word => word.map(|word| Word::File(Path::new(word))),
        })
    }

    pub fn path(&mut self, option: &str) -> Result<&'a Path, String> {
        let word = self.0.split_off_first();
        word.map(Path::new).ok_or_else(|| format!("a value has to follow `{option}`"))
    }

    pub fn text(&mut self, option: &str) -> Result<&'a str, String> {
        text_of(self.path(option)?.as_os_str())
    }

    pub fn number(&mut self, option: &str) -> Result<u32, String> {
        self.take_if(number).ok_or_else(|| format!("a number has to follow `{option}`"))
    }

    /// The value of an option that may have it `attached`, as in `-Idir`.
    pub fn attached_or_path(
        &mut self,
        option: &str,
        attached: &'a str,
    ) -> Result<&'a Path, String> {
        if attached.is_empty() { self.path(option) } else { Ok(Path::new(attached)) }
    }

    /// Takes the next word if `read` makes something of it.
    pub fn take_if<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.0.first()?.to_str()?)?;
        self.0 = &self.0[1..];
        Some(value)
    }

    /// Passes over each register with its set and binding, which only HLSL has. Says if there was one.
    pub fn skip_registers(&mut self) -> bool {
        let count_before = self.0.len();
        let is_number = |word: &OsString| word.to_str().and_then(number).is_some();
        while let [register, set, binding, rest @ ..] = self.0
            && !register.as_encoded_bytes().starts_with(b"-")
            && is_number(set)
            && is_number(binding)
        {
            self.0 = rest;
        }
        self.0.len() < count_before
    }
}

pub(super) fn number(text: &str) -> Option<u32> {
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

fn text_of(word: &OsStr) -> Result<&str, String> {
    word.to_str().ok_or_else(|| format!("`{}` is not UTF-8", word.display()))
}
