//! Content as Bevy assets: a source for each folder, and a loader around each kind's parser.

use std::any::type_name;
use std::io;
use std::path::Path;

use bevy::asset::io::{self as asset_io, AssetReader, AssetReaderError, AssetSourceBuilder, PathStream, VecReader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext, UntypedAssetId, VisitAssetDependencies};
use bevy::prelude::*;

use crate::content::{Content, File, Folder, Loaded, Reader, Roots};

fn source_name(folder: Option<Folder>) -> &'static str {
    folder.map_or("disk", Folder::name)
}

pub(super) fn register_sources(app: &mut App, roots: &Roots) {
    for folder in [Some(Folder::Stages), Some(Folder::Assets), None] {
        let source = FolderSource { roots: roots.clone(), folder };
        app.register_asset_source(source_name(folder), AssetSourceBuilder::new(move || Box::new(source.clone())));
    }
}

pub(super) fn asset_path(file: &File) -> AssetPath<'static> {
    AssetPath::from_path_buf(file.whole_path()).with_source(source_name(file.folder))
}

fn file_at(path: &AssetPath) -> File {
    let folder = Folder::ALL.into_iter().find(|folder| path.source().as_str() == Some(folder.name()));
    file_in(folder, path.path())
}

fn file_in(folder: Option<Folder>, path: &Path) -> File {
    folder.map_or_else(|| File::outside(path), |folder| File::inside(folder, path))
}

/// Serves single files only: `load_folder` stops at the first bad file, so [`Roots`] does the listing.
#[derive(Clone)]
struct FolderSource {
    roots: Roots,
    folder: Option<Folder>,
}

impl AssetReader for FolderSource {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<VecReader, AssetReaderError> {
        // A pack is read in place, by its parser.
        let read = Some(file_in(self.folder, path))
            .filter(|file| !file.is_pack())
            .and_then(|file| self.roots.read(&file).ok());
        // A failed load would leave the whole collection unmade, so the parser is left to say what is wrong.
        Ok(VecReader::new(read.unwrap_or_default()))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<VecReader, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.to_owned()))
    }

    async fn read_directory<'a>(&'a self, path: &'a Path) -> Result<Box<PathStream>, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.to_owned()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

/// A broken file is an asset too, so that its error and the files that could mend it reach the library.
pub(super) struct Parsed<T>(pub Loaded<T>);

pub(super) struct Parser<T: Content> {
    pub roots: Roots,
    pub context: T::Context,
}

/// Deriving `TypePath` would ask it of every kind as well.
macro_rules! type_path_by_name {
    ($wrapper:ident) => {
        impl<T: Content> TypePath for $wrapper<T> {
            fn type_path() -> &'static str {
                type_name::<Self>()
            }

            fn short_type_path() -> &'static str {
                type_name::<Self>()
            }
        }
    };
}
type_path_by_name!(Parsed);
type_path_by_name!(Parser);

impl<T: Content> Asset for Parsed<T> {}

impl<T: Content> VisitAssetDependencies for Parsed<T> {
    fn visit_dependencies(&self, _: &mut impl FnMut(UntypedAssetId)) {}
}

impl<T: Content> AssetLoader for Parser<T> {
    type Asset = Parsed<T>;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn asset_io::Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<Parsed<T>> {
        let (file, mut bytes) = (file_at(context.path()), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let reader = Reader::new(&self.roots).trusting_shipped();
        let reader = if bytes.is_empty() { reader } else { reader.with_bytes(&file, bytes) };
        Ok(Parsed(reader.parse(&file, &self.context)))
    }
}
