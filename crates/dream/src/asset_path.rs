//! References to Unreal assets. Only the editor can tell whether one exists.

use swizzle_core::word::is_identifier;

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// The folder that `Game`, `Engine/Sub` or `Plugin.Name` stands for.
fn root_folder(root: &str) -> Result<String, String> {
    let root = root.replace('\\', "/");
    let root = root.trim().trim_matches('/');
    let (first, rest) = root.split_once(['/', '.']).unwrap_or((root, ""));
    let folder = match first.to_ascii_lowercase().as_str() {
        "game" => format!("/Game/{rest}"),
        "engine" => format!("/Engine/{rest}"),
        "plugin" | "plugins" if !rest.is_empty() => format!("/{rest}"),
        _ => return Err(format!("`{root}` is not `Game`, `Engine` or `Plugin.Name`")),
    };
    Ok(folder.trim_end_matches('/').into())
}

/// The root and the path of `Path(root, "path")`, or of a path on its own.
fn split(reference: &str) -> Result<(Option<&str>, &str), String> {
    let reference = reference.trim();
    let call =
        reference.split_once('(').filter(|(word, _)| word.trim().eq_ignore_ascii_case("Path"));
    let Some((_, arguments)) = call else { return Ok((None, unquoted(reference))) };
    let arguments = arguments.strip_suffix(')').ok_or("`Path(` is not closed")?;
    match arguments.split(',').map(unquoted).collect::<Vec<_>>()[..] {
        [path] => Ok((None, path)),
        [root, path] => Ok((Some(root), path)),
        _ => Err("`Path` takes a root and a path".into()),
    }
}

/// The class and the path of `Class'/Game/Asset.Asset'`.
fn unshelled(path: &str) -> (&str, &str) {
    let shell = path.strip_suffix('\'').and_then(|rest| rest.split_once('\''));
    shell.map_or(("", path), |(class, path)| (class.rsplit('.').next().unwrap_or(class), path))
}

/// The class that a copied reference names; empty for any other.
pub fn class_of(reference: &str) -> &str {
    split(reference).map_or("", |(_, path)| unshelled(path).0)
}

/// The object path of a reference, such as `/Game/Textures/T_X.T_X`.
pub fn resolve(reference: &str) -> Result<String, String> {
    let (root, path) = split(reference)?;
    let path = unshelled(path).1.replace('\\', "/");
    let path = match root {
        _ if path.starts_with('/') => path,
        Some(root) => format!("{}/{path}", root_folder(root)?),
        None => {
            return Err(format!("`{path}` has no root; write `/Game/…` or `Path(Game, \"…\")`"));
        }
    };
    match path.rsplit_once('/') {
        Some((folder, leaf)) if !folder.is_empty() && !leaf.is_empty() => {
            Ok(if leaf.contains('.') { path.clone() } else { format!("{path}.{leaf}") })
        }
        _ => Err(format!("`{path}` names no asset")),
    }
}

/// The package that an asset called `name` is built in. Characters that Unreal refuses in a
/// package's name become `_`.
pub fn package(root: &str, name: &str) -> Result<String, String> {
    let root = root.trim();
    let folder = match root_folder(root) {
        _ if root.is_empty() => "/Game".into(),
        Ok(folder) => folder,
        Err(_) if root.starts_with('/') => root.trim_end_matches('/').into(),
        Err(_) if root.split('/').all(is_identifier) => format!("/Game/{root}"),
        Err(why) => return Err(why),
    };
    let name = name.trim().replace('\\', "/");
    let is_refused = |c: char| c.is_control() || "\"' ,.:|&!~@#(){}[]=;^%$`*?<>".contains(c);
    let parts: Vec<_> =
        name.split('/').filter(|p| !p.is_empty()).map(|p| p.replace(is_refused, "_")).collect();
    if parts.is_empty() {
        return Err(format!("`{name}` names no asset"));
    }
    Ok(format!("{folder}/{}", parts.join("/")))
}
