//! Paths as documents write them. They are text, since a host's files need not be on a disk.

use crate::{Result, error::ensure};

/// The path of the file that `referrer` calls `reference`.
pub(crate) fn resolve(referrer: &str, reference: &str) -> Result<String> {
    let scheme = reference.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
    let is_url = matches!(scheme.as_deref(), Some("http" | "https" | "ftp" | "file"));
    ensure!(!is_url, Unsupported, "`{reference}` is a URL, and Kineo fetches none; give a path");
    let reference = reference.replace('\\', "/");
    if root_length(&reference) > 0 {
        return Ok(normalize(&reference));
    }
    Ok(normalize(&(folder(referrer) + &reference)))
}

/// A file's folder with its last slash, or nothing.
pub(crate) fn folder(path: &str) -> String {
    path.rfind(['/', '\\']).map_or("", |slash| &path[..=slash]).replace('\\', "/")
}

/// The same path with forward slashes, and with no `.` or `..` that it can do without.
#[doc(hidden)]
pub fn normalize(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (root, rest) = path.split_at(root_length(&path));
    let mut parts = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}

/// A path as a file in the normalised `folder` would write it. No path stays none.
pub(crate) fn relative(path: &str, folder: &str) -> String {
    let path = normalize(path);
    if path.is_empty() || path[..root_length(&path)] != folder[..root_length(folder)] {
        return path;
    }
    let parts = |whole: &str| {
        Vec::from_iter(whole.split('/').filter(|it| !it.is_empty()).map(String::from))
    };
    let (to, from) = (parts(&path), parts(folder));
    let common = to.iter().zip(&from).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - common) + &to[common..].join("/")
}

/// Refuses a path that is not within `folder`, going by their text alone.
#[doc(hidden)]
pub fn confine(path: &str, folder: &str) -> Result<()> {
    let (normal, within) = (normalize(path), normalize(folder));
    let inside = is_inside(&normal, &within) || path.ends_with('/') && normal == within;
    ensure!(inside, Io, "{path}: outside {folder}, to which the load is confined");
    Ok(())
}

fn is_inside(path: &str, folder: &str) -> bool {
    let rest = match folder {
        "" => Some(path).filter(|path| !path.contains(':')),
        _ if folder.ends_with('/') => path.strip_prefix(folder),
        _ => path.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/')),
    };
    rest.is_some_and(|rest| !rest.starts_with('/') && rest.split('/').all(|part| part != ".."))
}

/// The length of a leading `/`, `//`, `C:/` or `res://`.
fn root_length(path: &str) -> usize {
    let drive = path.find(":/").filter(|&colon| !path[..colon].contains('/'));
    let start = drive.map_or(0, |colon| colon + 1);
    start + path[start..].bytes().take(2).take_while(|&byte| byte == b'/').count()
}

/// The last part of a file's path, or of a folder's.
pub(crate) fn name(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|part| !matches!(*part, "" | "." | "..")).unwrap_or("frames")
}

/// The file's name without its folder and its extension.
pub(crate) fn stem(path: &str) -> &str {
    let name = name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &str) -> String {
    let last = path.rsplit_once('.').map(|(_, last)| last);
    last.filter(|last| !last.contains(['/', '\\'])).unwrap_or_default().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_are_relative_to_the_referrer() {
        for (referrer, reference, expected) in [
            ("hero.toml", "hero.ase", "hero.ase"),
            ("../a/hero.toml", "..\\..\\art\\hero.ase", "../../art/hero.ase"),
            ("res://a/hero.toml", "../b.ase", "res://b.ase"),
            ("C:\\game\\hero.toml", "./b.ase", "C:/game/b.ase"),
            ("a/hero.toml", "/art/b.ase", "/art/b.ase"),
        ] {
            assert_eq!(resolve(referrer, reference).unwrap(), expected);
        }
    }

    #[test]
    fn a_path_is_made_relative_to_a_folder() {
        for (path, folder, expected) in [
            ("hero.png", "", "hero.png"),
            ("/game/art/hero.png", "/game/rules", "../art/hero.png"),
            ("res://a/hero.png", "res://", "a/hero.png"),
            ("/art/hero.png", "rules", "/art/hero.png"),
            ("", "rules", ""),
        ] {
            assert_eq!(relative(path, folder), expected);
        }
    }

    #[test]
    fn a_url_is_refused() {
        assert!(resolve("a.gltf", "HTTP://localhost/a.bin").unwrap_err().message().contains("URL"));
    }
}
