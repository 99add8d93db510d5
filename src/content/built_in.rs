//! The stages and assets inside the binary, and copying them out.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Context;
use include_dir::{Dir, include_dir};

use super::Folder;

static STAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/stages");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

fn root(folder: Folder) -> &'static Dir<'static> {
    match folder {
        Folder::Stages => &STAGES,
        Folder::Assets => &ASSETS,
    }
}

pub(super) fn bytes(folder: Folder, path: &Path) -> Option<&'static [u8]> {
    // `Dir::get_file` compares every path in turn.
    static INDEX: LazyLock<HashMap<(Folder, &Path), &[u8]>> = LazyLock::new(|| {
        let entries = |folder| files(folder).into_iter().map(move |file| ((folder, file.path()), file.contents()));
        Folder::ALL.into_iter().flat_map(entries).collect()
    });
    INDEX.get(&(folder, path)).copied()
}

pub(super) fn files(folder: Folder) -> Vec<&'static include_dir::File<'static>> {
    let (mut files, mut folders) = (Vec::new(), vec![root(folder)]);
    while let Some(folder) = folders.pop() {
        files.extend(folder.files().filter(|file| !super::roots::is_hidden(file.path())));
        folders.extend(folder.dirs());
    }
    files
}

/// How many files [`copy_built_in`] wrote, and how many it left because they were there already.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Copied {
    pub written: usize,
    pub kept: usize,
}

/// Writes `stages` and `assets` into `project`, overwriting nothing.
pub fn copy_built_in(project: &Path) -> anyhow::Result<Copied> {
    let mut copied = Copied::default();
    for folder in Folder::ALL {
        for file in files(folder) {
            let path = project.join(folder.name()).join(file.path());
            if path.symlink_metadata().is_ok() {
                copied.kept += 1;
            } else {
                write_new(&path, file.contents()).with_context(|| format!("cannot write {}", path.display()))?;
                copied.written += 1;
            }
        }
    }
    Ok(copied)
}

fn write_new(path: &Path, contents: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut file = std::fs::File::create_new(path)?;
    // Half a file would be kept as the user's own work by the next attempt.
    file.write_all(contents).inspect_err(|_| drop(std::fs::remove_file(path)))
}
