//! File URIs, as editors really spell them.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use rustc_hash::FxHashMap;
use serde_json::Value;

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// What no URI may hold, and some editors leave as it is.
const NEVER_IN_URIS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The path of a `file:` URI.
pub fn file_path(uri: &str) -> Option<PathBuf> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", rest),
    };
    let path = if !host.is_empty() && !host.eq_ignore_ascii_case("localhost") {
        rest
    } else if cfg!(windows) {
        path.trim_start_matches('/')
    } else {
        path
    };
    Some(path_of_bytes(percent_decode_str(path).collect()))
}

#[cfg(unix)]
fn path_of_bytes(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn path_of_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// The URI of an absolute path.
pub fn file_uri(path: &Path) -> Option<Uri> {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let path: Vec<_> =
        bytes.map(|&it| if std::path::is_separator(it.into()) { b'/' } else { it }).collect();
    let start = match path[..] {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", percent_encode(&path, ESCAPED_IN_PATHS)).parse().ok()
}

/// The URIs that the client spells in a way that the protocol's types refuse. They are escaped on
/// the way in, and get the client's own spelling back on the way out.
#[derive(Default)]
pub struct Spellings {
    by_escaped: FxHashMap<String, String>,
}

impl Spellings {
    pub fn escape(&mut self, params: &mut Value) {
        match params {
            Value::Array(items) => items.iter_mut().for_each(|item| self.escape(item)),
            Value::Object(fields) => {
                for (key, value) in fields {
                    match value {
                        Value::String(uri) if key == "uri" && uri.parse::<Uri>().is_err() => {
                            let escaped = percent_encode(uri.as_bytes(), NEVER_IN_URIS).to_string();
                            self.by_escaped
                                .insert(escaped.clone(), std::mem::replace(uri, escaped));
                        }
                        _ => self.escape(value),
                    }
                }
            }
            _ => {}
        }
    }

    pub fn restore(&self, value: &mut Value) {
        let restore_text = |text: &mut String| {
            if let Some(own) = self.by_escaped.get(text) {
                text.clone_from(own);
            }
        };
        match value {
            _ if self.by_escaped.is_empty() => {}
            Value::String(text) => restore_text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.restore(item)),
            // The edits of a rename are listed under their URIs.
            Value::Object(fields) => {
                for (mut key, mut value) in std::mem::take(fields) {
                    restore_text(&mut key);
                    self.restore(&mut value);
                    fields.insert(key, value);
                }
            }
            _ => {}
        }
    }
}

#[cfg(unix)]
#[test]
fn every_spelling_of_a_local_file_gives_its_path() {
    for uri in ["file:///a%20b/é", "file:/a b/%C3%A9", "FILE://localhost/a%20b/é"] {
        assert_eq!(file_path(uri), Some("/a b/é".into()), "{uri}");
    }
    assert_eq!(file_path("file://server/a"), Some("//server/a".into()));
    assert_eq!(file_path("untitled:a"), None);
}
