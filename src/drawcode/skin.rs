//! Skins: a script with its atlas, loaded as one piece of content.

use std::sync::OnceLock;

use bevy::math::IVec2;
use wirecade_scene::Image;

use super::assembler::{Script, assemble};
use super::atlas::Atlas;
use super::hero::{self, HERO_SUFFIX};
use super::instruction::Instruction;
use super::machine::Machine;
use super::program::Program;
use super::sprite::Sprite;
use super::text::combo_digit;
use crate::content::{Content, File, Folder, Reader};
use crate::source::Report;

/// The entry that is run on load, so that a game can read a skin's points before any object has run.
const LAYOUT: &str = "Layout";

/// What `setdata` has written, by index.
pub(super) type Points = [Option<IVec2>; 256];

/// `NAME.draw`, and `NAME.atlas.ron` if there is one beside it; or `NAME.hero.png`, which stands for both.
#[derive(Debug)]
pub struct Skin {
    script: Script,
    atlas: Option<Atlas>,
    placeholder: Sprite,
    /// The digits of `drawcombo`.
    digits: OnceLock<[Sprite; 10]>,
    layout: Box<Points>,
    /// For each entry, and last for the whole script, the images that it can draw.
    images: Vec<OnceLock<Vec<Image>>>,
}

impl Content for Skin {
    const FOLDER: Folder = Folder::Assets;
    const SUFFIX: &'static str = ".draw";
    const ALSO: Option<&'static str> = Some(HERO_SUFFIX);
    type Context = ();

    fn load(file: &File, reader: &mut Reader, _: &()) -> Result<Self, Report> {
        let name = file.file_name();
        if name.to_lowercase().ends_with(HERO_SUFFIX) {
            let (atlas, source) = hero::load(file, reader)?;
            return Ok(Self::new(assemble(&source, Some(&atlas.names))?.0, Some(atlas)));
        }
        let source = reader.text(file)?;
        let extension = name.rfind('.').map_or("", |dot| &name[dot..]);
        let beside = file.with_suffix(extension, Atlas::SUFFIX);
        // Found by name, a file outside the content folders would be reported by its whole path.
        let found =
            if reader.exists(&beside) { Some(beside.clone()) } else { reader.find::<Atlas>(&beside.name::<Atlas>()) };
        let atlas = found.map(|file| Atlas::load(&file, reader, &())).transpose()?;
        let (script, mut warnings) = assemble(&source, atlas.as_ref().map(|atlas| &atlas.names))?;
        let draws_sprites = script.program.steps().iter().any(|step| step.instruction.sprite().is_some());
        if atlas.is_none() && draws_sprites {
            let message = format!("there is no {} beside it, so its sprites are plain squares", beside.file_name());
            warnings.extend(Report::warning(source.path(), message));
        }
        reader.warn(warnings);
        Ok(Self::new(script, atlas))
    }
}

impl Skin {
    fn new(script: Script, atlas: Option<Atlas>) -> Self {
        let mut layout = Box::new([None; 256]);
        if let Some(entry) = script.entries.number(LAYOUT) {
            let mut machine = Machine::new(0);
            machine.enter(entry);
            machine.run(&script.program, |index, point| layout[usize::from(index)] = Some(point));
        }
        let images = vec![OnceLock::new(); script.entries.all().len() + 1];
        Self { script, atlas, placeholder: Sprite::placeholder(), digits: OnceLock::new(), layout, images }
    }

    pub fn program(&self) -> &Program {
        &self.script.program
    }

    /// The number of an entry, named in any letter case.
    pub fn entry(&self, name: &str) -> Option<usize> {
        self.script.entries.number(name)
    }

    /// The name of each entry, by number.
    pub fn entries(&self) -> &[String] {
        self.script.entries.all()
    }

    /// A point as the `Layout` entry sets it.
    pub fn point(&self, index: u8) -> Option<IVec2> {
        self.layout[usize::from(index)]
    }

    pub fn sprite(&self, number: u16) -> &Sprite {
        self.atlas.as_ref().and_then(|atlas| atlas.sprites().get(usize::from(number))).unwrap_or(&self.placeholder)
    }

    /// The atlas's `digit0` to `digit9`, and the font's digit for any that it lacks.
    pub(super) fn digits(&self) -> &[Sprite; 10] {
        let own = |digit: usize| {
            let atlas = self.atlas.as_ref()?;
            Some(atlas.sprites()[atlas.names.number(&format!("digit{digit}"))?].clone())
        };
        self.digits
            .get_or_init(|| std::array::from_fn(|digit| own(digit).unwrap_or_else(|| Sprite::of(combo_digit(digit)))))
    }

    /// The images that an entry can come to draw, or that any can.
    pub fn images(&self, entry: Option<usize>) -> &[Image] {
        let count = self.entries().len();
        self.images[entry.unwrap_or(count).min(count)].get_or_init(|| {
            let mut images = Vec::new();
            for instruction in self.program().reachable(entry.map_or(0..count, |entry| entry..entry + 1)) {
                // A box cannot turn, so a flat sprite needs its image for that.
                let turns = matches!(instruction, Instruction::DrawR { .. } | Instruction::DrawSR { .. });
                let sprite = instruction.sprite().map(|number| self.sprite(number));
                images.extend(sprite.filter(|sprite| turns || sprite.flat.is_none()).map(|sprite| &sprite.image));
                if matches!(instruction, Instruction::DrawCombo { .. }) {
                    images.extend(self.digits().iter().map(|digit| &digit.image));
                }
            }
            super::ahead::distinct(images)
        })
    }
}
