//! Atlases: RON files that cut PNG sheets into named sprites.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use bevy::math::{IVec2, URect, UVec2};
use serde::Deserialize;
use wirecade_scene::{Image, Rgb565};

use super::names::{NAME_RULE, Names, is_name};
use super::sheet::Sheet;
use super::sprite::{Fit, Sprite};
use crate::content::{Content, File, Folder, Reader};
use crate::source::{Problems, Report, Whole, whole};

const MAX_SPRITES: usize = 10_000;
const MAX_FILES: usize = 64;
/// Sheets and the sprites cut from them, added together: two of the largest sheet.
const MAX_PIXELS: u64 = 2 * (Image::MAX_SIDE * Image::MAX_SIDE) as u64;

/// Sprites by number: those of each included atlas, and then the file's own.
#[derive(Debug)]
pub struct Atlas {
    pub names: Names,
    sprites: LazyLock<Vec<Sprite>, Later<Vec<Sprite>>>,
}

/// Work that waits until the atlas is first drawn from.
type Later<T> = Box<dyn FnOnce() -> T + Send>;

#[derive(Deserialize)]
#[serde(rename = "Atlas", deny_unknown_fields)]
struct AtlasFile {
    #[serde(default)]
    include: Vec<String>,
    #[serde(default)]
    sheets: Vec<SheetFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SheetFile {
    image: String,
    sprites: Vec<Cut>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cut {
    name: String,
    #[serde(default, deserialize_with = "whole")]
    x: u16,
    #[serde(default, deserialize_with = "whole")]
    y: u16,
    w: Option<Whole<u16>>,
    h: Option<Whole<u16>>,
    frames: Option<Whole<u16>>,
    #[serde(default)]
    pivot: (Whole<i16>, Whole<i16>),
    #[serde(default)]
    fit_x: Fit,
    #[serde(default)]
    fit_y: Fit,
    #[serde(default)]
    margin: (Whole<i16>, Whole<i16>),
}

impl Content for Atlas {
    const FOLDER: Folder = Folder::Assets;
    const SUFFIX: &'static str = ".atlas.ron";
    type Context = ();

    fn load(file: &File, reader: &mut Reader, _: &()) -> Result<Self, Report> {
        let mut builder = Builder {
            reader,
            names: Names::default(),
            sprites: Vec::new(),
            open: Vec::new(),
            done: Vec::new(),
            pixels: 0,
        };
        builder.add_file(file)?;
        let Builder { names, sprites, .. } = builder;
        Ok(Self::new(names, || sprites.into_iter().map(|sprite| sprite()).collect()))
    }
}

impl Atlas {
    pub(super) fn new(names: Names, sprites: impl FnOnce() -> Vec<Sprite> + Send + 'static) -> Self {
        Self { names, sprites: LazyLock::new(Box::new(sprites)) }
    }

    pub(super) fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }
}

struct Builder<'a> {
    reader: &'a mut Reader,
    names: Names,
    sprites: Vec<Later<Sprite>>,
    /// The chain of files that include the one being read.
    open: Vec<File>,
    done: Vec<File>,
    pixels: u64,
}

impl Builder<'_> {
    fn add_file(&mut self, file: &File) -> Result<(), Report> {
        let source = self.reader.text(file)?;
        let written: AtlasFile = source.parse_ron()?;
        let mut problems = source.problems();
        self.open.push(file.clone());
        for (index, name) in written.include.iter().enumerate() {
            let (place, included) = (format!("include[{index}]"), file.beside(name));
            if self.open.contains(&included) {
                problems.error(place, format!("`{name}` includes itself by way of this line"));
            } else if self.open.len() + self.done.len() >= MAX_FILES {
                return Err(source.error(place, format!("an atlas is made of at most {MAX_FILES} files")));
            } else if !self.reader.exists(&included) {
                problems.error(place, format!("there is no file {}", self.reader.path(&included).display()));
            } else if !self.done.contains(&included) {
                self.add_file(&included)?;
            }
        }
        self.done.extend(self.open.pop());

        let mut own = HashSet::new();
        for (index, sheet) in written.sheets.iter().enumerate() {
            let pixels = match Sheet::read(&file.beside(&sheet.image), self.reader) {
                Ok(pixels) => Arc::new(pixels),
                Err(message) => {
                    problems.error(format!("sheets[{index}].image"), message);
                    continue;
                }
            };
            self.pixels += u64::from(pixels.size().element_product());
            self.check_totals(0).map_err(|message| source.error(format!("sheets[{index}].image"), message))?;
            for (number, cut) in sheet.sprites.iter().enumerate() {
                let place = format!("sheets[{index}].sprites[{number}]");
                self.cut(cut, &pixels, &place, &mut own, &mut problems).map_err(|limit| source.error(place, limit))?;
            }
        }
        self.reader.warn(problems.finish()?);
        Ok(())
    }

    fn check_totals(&self, more_sprites: usize) -> Result<(), String> {
        if self.pixels > MAX_PIXELS {
            Err(format!("an atlas holds at most {MAX_PIXELS} pixels, counting its sheets and its sprites"))
        } else if self.sprites.len() + more_sprites > MAX_SPRITES {
            Err(format!("an atlas holds at most {MAX_SPRITES} sprites"))
        } else {
            Ok(())
        }
    }

    /// Adds one sprite or a row of frames. The `Err` is a limit, past which nothing more is read.
    fn cut(
        &mut self,
        cut: &Cut,
        sheet: &Arc<Sheet>,
        place: &str,
        own: &mut HashSet<String>,
        problems: &mut Problems,
    ) -> Result<(), String> {
        let Some([w, h, frames]) = cut.validate(sheet.size(), place, problems) else { return Ok(()) };
        self.pixels += u64::from(w * h * frames);
        self.check_totals(frames as usize)?;
        let pair = |(x, y): (Whole<i16>, Whole<i16>)| IVec2::new(x.0.into(), y.0.into());
        let (pivot, fit, margin) = (pair(cut.pivot), [cut.fit_x, cut.fit_y], pair(cut.margin));
        let pack = move |pixels: &[[u8; 4]]| {
            let plain = Sprite::from_rgba(w as usize, h as usize, pixels).expect("a cut lies inside its sheet");
            Sprite { pivot, fit, margin, ..plain }
        };
        let mut lost = 0;
        for frame in 0..frames {
            let name = if cut.frames.is_some() { format!("{}{frame}", cut.name) } else { cut.name.clone() };
            if !own.insert(name.to_lowercase()) {
                problems.error(format!("{place}.name"), format!("the sprite `{name}` is defined twice"));
                return Ok(());
            }
            let (left, top) = (u32::from(cut.x) + frame * w, u32::from(cut.y));
            let (sheet, area) = (sheet.clone(), URect::new(left, top, left + w, top + h));
            let sprite: Later<Sprite> = if sheet.is_decoded() {
                let pixels = sheet.cut(area);
                let sprite = pack(&pixels);
                lost = lost.max(sprite.image.lost_colours() + merged_by_depth(&pixels));
                Box::new(|| sprite)
            } else {
                Box::new(move || pack(&sheet.cut(area)))
            };
            // A theme replaces an included sprite by giving its own the same name.
            match self.names.number(&name) {
                Some(number) => self.sprites[number] = sprite,
                None => {
                    self.names.add(&name);
                    self.sprites.push(sprite);
                }
            }
        }
        if lost > 0 {
            problems
                .warning(format!("{place}.name"), format!("`{}` loses {lost} of its colours", cut.name))
                .help("a sprite keeps up to 255 colours, each with 5 bits of red, 6 of green and 5 of blue");
        }
        Ok(())
    }
}

impl Cut {
    /// A frame's width and height, and how many frames there are, if the cut makes sense.
    fn validate(&self, sheet: UVec2, place: &str, problems: &mut Problems) -> Option<[u32; 3]> {
        let (x, y, (width, height)) = (u32::from(self.x), u32::from(self.y), sheet.into());
        let frames = self.frames.map_or(1, |frames| u32::from(frames.0));
        let w = self.w.map_or((width.saturating_sub(x) / frames.max(1)).max(1), |w| w.0.into());
        let h = self.h.map_or(height.saturating_sub(y).max(1), |h| h.0.into());
        let tiles = |fit| matches!(fit, Fit::Repeat | Fit::Endless | Fit::Gauge | Fit::GaugeFromEnd);
        let fits = [self.fit_x, self.fit_y];
        if !is_name(&self.name) {
            problems.error(format!("{place}.name"), format!("`{}` cannot name a sprite", self.name)).help(NAME_RULE);
        } else if let Some((field, _)) = [("w", w), ("h", h), ("frames", frames)].iter().find(|field| field.1 == 0) {
            problems.error(format!("{place}.{field}"), format!("`{field}` must be at least 1"));
        } else if x + w * frames > width || y + h > height {
            let reach = format!("({}, {})", x + w * frames, y + h);
            problems.error(place, format!("`{}` reaches {reach}, but the sheet is {width}x{height}", self.name));
        } else if fits.contains(&Fit::Stretch) && fits.into_iter().any(tiles) {
            problems.error(place, "`Stretch` goes only with `Start`, `Middle`, `End` or `Stretch` on the other axis");
        } else {
            return Some([w, h, frames]);
        }
        None
    }
}

/// How many colours become the same as another in RGB565.
fn merged_by_depth(pixels: &[[u8; 4]]) -> usize {
    let runs = pixels.chunk_by(|a, b| a == b).map(|run| run[0]);
    let written: HashSet<_> = runs.filter(|pixel| pixel[3] != 0).collect();
    let kept: HashSet<_> =
        written.iter().map(|&[red, green, blue, alpha]| (Rgb565::from_rgb(red, green, blue), alpha)).collect();
    written.len() - kept.len()
}
