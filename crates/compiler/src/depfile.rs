//! Dependency files, as Make and Ninja read them.

use std::path::Path;

/// The rule that says which files `targets` were made from. It keeps the bytes of each path.
pub fn dependency_rule(targets: &[impl AsRef<Path>], sources: &[impl AsRef<Path>]) -> Vec<u8> {
    [&list(targets)[..], b": ", &list(sources), b"\n"].concat()
}

fn list(paths: &[impl AsRef<Path>]) -> Vec<u8> {
    paths.iter().map(|path| escaped(path.as_ref())).collect::<Vec<_>>().join(&b' ')
}

fn escaped(path: &Path) -> Vec<u8> {
    let mut escaped = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'$' => escaped.push(b'$'),
            // On Windows a colon can only follow a drive letter, where both tools expect it bare.
            b':' if cfg!(windows) => {}
            b' ' | b'\t' | b'#' | b':' => {
                let backslashes = escaped.iter().rev().take_while(|&&it| it == b'\\').count();
                escaped.extend(std::iter::repeat_n(b'\\', backslashes + 1));
            }
            _ => {}
        }
        escaped.push(byte);
    }
    escaped
}

#[cfg(unix)]
#[test]
fn what_make_gives_a_meaning_is_escaped() {
    let rule = dependency_rule(&["a b.spv"], &["c:d.h", "$e#.h"]);
    assert_eq!(rule, b"a\\ b.spv: c\\:d.h $$e\\#.h\n");
}
