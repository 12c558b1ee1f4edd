//! The project's folder, outside which nothing is written, and nothing read without leave.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use kineo::{
    Error, ErrorKind,
    authoring::real_path,
    import::{Bounds, DiskFiles, Files, ImportCache, Source, folder_images},
    internals::{confine, normalize},
};
use parking_lot::Mutex;

use super::refusal::{Refusal, Result};

/// How much parsed art is kept, so that an edit need not parse it again.
const CACHED_BYTES: usize = 512 << 20;

pub struct Folder {
    /// In full, as the loader writes paths.
    path: String,
    real: PathBuf,
    /// Whether it is a `--folder`, in which art may refer to any file.
    is_given: bool,
    /// The real paths of the files outside it that the user has allowed.
    allowed: Mutex<BTreeSet<String>>,
    imports: ImportCache,
}

/// A path in full, with `..` followed by the text alone, as the loader does.
pub fn full_path(path: &Path) -> Result<String> {
    let failed = |cause: &dyn ToString| format!("{}: {}", path.display(), cause.to_string());
    let full = std::path::absolute(path).map_err(|cause| Refusal::new(failed(&cause)))?;
    full.to_str().map(normalize).ok_or_else(|| Refusal::new(failed(&"the path is not Unicode")))
}

impl Folder {
    pub fn new(folder: &Path, is_given: bool) -> Result<Self> {
        let path = full_path(folder)?;
        let real = fs::canonicalize(&path);
        let real = real.map_err(|cause| Refusal::new(format!("{}: {cause}", folder.display())))?;
        let path = format!("{}/", path.trim_end_matches('/'));
        Ok(Self {
            path,
            real,
            is_given,
            allowed: Mutex::default(),
            imports: ImportCache::new(CACHED_BYTES),
        })
    }

    /// With its last slash.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The full path of a file that must be within the folder, even through links.
    pub fn file(&self, path: &str) -> Result<String> {
        let full = full_path(&Path::new(&self.path).join(path))?;
        match confine(&full, &self.path).is_ok() && self.holds(&full) {
            true => Ok(full),
            false => Err(Refusal::new(format!(
                "{path} leads outside {}; give a --folder that holds it",
                self.path
            ))),
        }
    }

    /// What the page calls a file.
    pub fn relative<'a>(&self, full: &'a str) -> &'a str {
        full.strip_prefix(&self.path).unwrap_or(full)
    }

    fn holds(&self, path: &str) -> bool {
        real_path(path.as_ref()).is_some_and(|real| real.starts_with(&self.real))
    }

    pub fn allow(&self, real_paths: &[String]) {
        self.allowed.lock().extend(real_paths.iter().cloned());
    }

    /// The files as they are saved.
    pub fn reader(&self) -> Reader<'_> {
        Reader { folder: self, unsaved: Vec::new(), seen: RefCell::default() }
    }
}

/// What shows that a file has changed, without reading it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    pub fn of(path: &str) -> Self {
        Self(fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok())
    }
}

/// What a load asked for.
#[derive(Default)]
pub struct Seen {
    pub stamps: BTreeMap<String, Stamp>,
    /// The real paths of the files that it was refused.
    pub outside: BTreeSet<String>,
}

pub struct Reader<'a> {
    folder: &'a Folder,
    /// Full paths, each with the text that stands in for that file.
    pub unsaved: Vec<(&'a str, &'a str)>,
    pub seen: RefCell<Seen>,
}

impl Reader<'_> {
    /// Notes that a load depends on what is at a path, unless it may not look there.
    fn admit(&self, path: &str) -> kineo::Result<()> {
        let real = real_path(path.as_ref()).unwrap_or_else(|| path.into());
        let (real, mut seen) = (real.to_string_lossy(), self.seen.borrow_mut());
        if !self.folder.holds(path) && !self.folder.allowed.lock().contains(&*real) {
            let message = format!("{real}: this is outside the project's folder; allow it first");
            seen.outside.insert(real.into_owned());
            return Err(Error::new(ErrorKind::Io, message));
        }
        seen.stamps.entry(path.to_owned()).or_insert_with(|| Stamp::of(path));
        Ok(())
    }
}

impl Files for Reader<'_> {
    fn read(&self, path: &str) -> kineo::Result<Vec<u8>> {
        match self.unsaved.iter().find(|(own, _)| *own == path) {
            Some(&(_, text)) => Ok(text.into()),
            None => {
                let bytes = self.admit(path).and_then(|()| DiskFiles::default().read(path))?;
                // An image that comes to a subfolder changes only that folder's stamp.
                for image in if path.ends_with('/') { folder_images(&bytes) } else { [].into() } {
                    let Some((folder, _)) = image.rsplit_once('/') else { continue };
                    self.admit(&format!("{path}{folder}/"))?;
                }
                Ok(bytes)
            }
        }
    }

    fn source(&self, _path: &str) -> Source {
        Source::Disk
    }

    fn bounds(&self) -> Bounds {
        let mut bounds = Bounds::default();
        bounds.folder = self.folder.is_given.then(|| self.folder.path.clone());
        bounds
    }

    fn cache(&self) -> Option<&ImportCache> {
        Some(&self.folder.imports)
    }
}
