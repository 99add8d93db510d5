//! What a parser reads through, which remembers every file that the result depends on.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::{Content, File, Roots, built_in};
use crate::source::{Report, Source};

/// What a parser saw of a file. If the file would show something else now, the result is out of date.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Seen {
    Bytes(blake3::Hash),
    Unreadable,
    Exists(bool),
    /// Of a pack, whose files are compared one by one as they are read.
    Modified(Option<SystemTime>),
}

impl Seen {
    fn of(read: &Result<Vec<u8>, Report>) -> Self {
        read.as_ref().map_or(Self::Unreadable, |bytes| Self::Bytes(blake3::hash(bytes)))
    }

    pub fn still_holds(self, file: &File, roots: &Roots) -> bool {
        match self {
            Self::Exists(existed) => existed == roots.exists(file),
            Self::Modified(then) => then == modified(file, roots),
            _ => self == Self::of(&roots.read(file)),
        }
    }
}

fn modified(file: &File, roots: &Roots) -> Option<SystemTime> {
    roots.on_disk(file)?.metadata().and_then(|file| file.modified()).ok()
}

/// The outcome of parsing a file.
pub struct Loaded<T> {
    pub value: Result<Arc<T>, Report>,
    pub warnings: Report,
    pub(super) seen: BTreeMap<File, Seen>,
}

impl<T> Loaded<T> {
    /// The files whose bytes it was made from.
    pub fn inputs(&self) -> impl Iterator<Item = &File> {
        self.seen.iter().filter(|(_, seen)| matches!(seen, Seen::Bytes(_))).map(|(file, _)| file)
    }
}

impl<T> Clone for Loaded<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), warnings: self.warnings.clone(), seen: self.seen.clone() }
    }
}

pub struct Reader {
    roots: Roots,
    /// Bytes that the asset server has fetched already.
    fetched: Option<(File, Vec<u8>)>,
    seen: BTreeMap<File, Seen>,
    warnings: Report,
    trusts_shipped: bool,
}

impl Reader {
    pub fn new(roots: &Roots) -> Self {
        Self {
            roots: roots.clone(),
            fetched: None,
            seen: BTreeMap::new(),
            warnings: Report::default(),
            trusts_shipped: false,
        }
    }

    /// Takes these bytes as the file's, in place of reading it.
    pub fn with_bytes(self, file: &File, bytes: Vec<u8>) -> Self {
        Self { fetched: Some((file.clone(), bytes)), ..self }
    }

    /// For the arcade, whose first screen would otherwise wait for every sheet of every game. `check` trusts nothing.
    pub fn trusting_shipped(self) -> Self {
        Self { trusts_shipped: true, ..self }
    }

    /// Whether these bytes of `file` are known to be sound, so that unpacking them can wait until they are used.
    pub fn trusts(&self, file: &File, bytes: &[u8]) -> bool {
        self.trusts_shipped && file.in_folder().and_then(|(folder, path)| built_in::bytes(folder, path)) == Some(bytes)
    }

    pub fn parse<T: Content>(mut self, file: &File, context: &T::Context) -> Loaded<T> {
        let value = T::load(file, &mut self, context).map(Arc::new);
        Loaded { value, warnings: self.warnings, seen: self.seen }
    }

    pub fn bytes(&mut self, file: &File) -> Result<Vec<u8>, Report> {
        let read = match self.fetched.take_if(|(fetched, _)| fetched == file) {
            Some((_, bytes)) => Ok(bytes),
            None => self.roots.read(file),
        };
        self.seen.insert(file.clone(), Seen::of(&read));
        read
    }

    pub fn text(&mut self, file: &File) -> Result<Source, Report> {
        let bytes = self.bytes(file)?;
        Source::from_bytes(self.path(file), &bytes)
    }

    pub fn exists(&mut self, file: &File) -> bool {
        let exists = self.roots.exists(file);
        self.seen.entry(file.clone()).or_insert(Seen::Exists(exists));
        exists
    }

    /// The file of a kind with this name, whatever the case of its suffix.
    pub fn find<T: Content>(&mut self, name: &str) -> Option<File> {
        let usual = File::named::<T>(name);
        if self.exists(&usual) {
            return Some(usual);
        }
        let found = match usual.folder {
            Some(_) => self.roots.list::<T>().remove(name)?,
            None if usual.pack.is_some() => return None,
            None => {
                let neighbours = usual.path.parent()?.read_dir().ok()?.flatten();
                let mut neighbours = neighbours.map(|entry| File::outside(entry.path()));
                neighbours.find(|file| file.is::<T>() && file.name::<T>() == name)?
            }
        };
        self.exists(&found).then_some(found)
    }

    /// Every file in a pack.
    pub fn members(&mut self, pack: &File) -> Result<Vec<File>, Report> {
        self.seen.insert(pack.clone(), Seen::Modified(modified(pack, &self.roots)));
        self.roots.members(pack)
    }

    pub fn roots(&self) -> &Roots {
        &self.roots
    }

    /// The names of a kind, for suggesting the nearest.
    pub fn names<T: Content>(&self) -> Vec<String> {
        self.roots.list::<T>().into_keys().collect()
    }

    /// The path to show in a message.
    pub fn path(&self, file: &File) -> PathBuf {
        self.roots.path(file)
    }

    /// Tells the author of something that does not stop the file from loading.
    pub fn warn(&mut self, warning: Report) {
        self.warnings.extend(warning);
    }
}
