//! A hero as one picture: a grid of poses, from which its atlas and its script are made.

use std::fmt::Write;

use bevy::math::IVec2;
use image::GenericImageView;

use super::atlas::Atlas;
use super::names::Names;
use super::sheet::Sheet;
use super::sprite::Sprite;
use crate::content::{File, Reader};
use crate::source::{Report, Source};

pub const HERO_SUFFIX: &str = ".hero.png";
const COLUMNS: u32 = 4;
const MAX_CELL: u32 = 64;

/// From the top: the entries that each row draws, the ticks that a frame lasts, and the row that stands in for it.
const ROWS: [(&[&str], u32, usize); 6] = [
    (&["Idle", "Land"], 20, 0),
    (&["Run"], 5, 0),
    (&["Rise", "Float"], 6, 0),
    (&["Fall", "Slide"], 6, 2),
    (&["Cheer"], 8, 0),
    (&["Death"], 6, 3),
];
/// It plays once, fading, about its middle. The others repeat, and stand on their feet.
const DEATH: usize = 5;
const DEATH_ALPHAS: [u8; COLUMNS as usize] = [0xff, 0xff, 0xa0, 0x50];

pub(super) fn load(file: &File, reader: &mut Reader) -> Result<(Atlas, Source), Report> {
    let path = reader.path(file);
    let refuse = |message: String| Report::error(&path, message);
    let sheet = Sheet::read(file, reader).map_err(refuse)?;
    let sheet = sheet.pixels();
    let (rows, (width, height)) = (ROWS.len() as u32, sheet.dimensions());
    let (w, h) = (width / COLUMNS, height / rows);
    if (w * COLUMNS, h * rows) != (width, height) || w.max(h) > MAX_CELL {
        let grid = format!("{COLUMNS} cells across and {rows} down, each of up to {MAX_CELL} pixels a side");
        return Err(refuse(format!("a hero is {grid}, but this picture is {width}x{height}"))
            .with_help("96x144 gives cells of 24x24"));
    }
    if sheet.pixels().all(|pixel| pixel[3] == u8::MAX) {
        let refusal = refuse("this picture has no transparent pixel, so the hero would be a box".into());
        return Err(refusal.with_help("erase its background, and save it with transparency"));
    }

    let (mut names, mut sprites) = (Names::default(), Vec::new());
    let mut cells: Vec<Vec<Vec<[u8; 4]>>> = Vec::new();
    let mut script = String::from("Debris:\nend\n");
    for (row, (entries, ticks, stand_in)) in ROWS.into_iter().enumerate() {
        let cell = |column| sheet.view(column * w, row as u32 * h, w, h).pixels().map(|(.., pixel)| pixel.0).collect();
        let drawn = (0..COLUMNS).map(cell).filter(|cell: &Vec<[u8; 4]>| cell.iter().any(|pixel| pixel[3] > 0));
        let frames = Some(drawn.collect::<Vec<_>>()).filter(|frames| !frames.is_empty());
        let frames = frames.or_else(|| cells.get(stand_in).cloned());
        let frames = frames.ok_or_else(|| refuse("the top row, which is the hero standing still, is empty".into()))?;
        for (frame, pixels) in frames.iter().enumerate() {
            let sprite =
                Sprite::from_rgba(w as usize, h as usize, pixels).map_err(|error| refuse(error.to_string()))?;
            let pivot = IVec2::new(w as i32 / 2, if row == DEATH { h / 2 } else { h } as i32);
            names.add(&format!("row{row}_{frame}"));
            sprites.push(Sprite { pivot, ..sprite });
        }
        for entry in entries {
            let steps = if row == DEATH { DEATH_ALPHAS.to_vec() } else { vec![u8::MAX; frames.len()] };
            script += &format!("{entry}:\nsetcount\n");
            for (step, alpha) in steps.into_iter().enumerate() {
                let (frame, until) = (step.min(frames.len() - 1), ticks * (step as u32 + 1));
                let draw = format!("draw row{row}_{frame} 0 0 0x{alpha:02x}ffffff");
                _ = writeln!(script, ".s{step}:\n{draw}\nframeend\ninccount\ncountjump {until} .s{step}");
            }
            script += &if row == DEATH { "end\n".into() } else { format!("goto {entry}\n") };
        }
        cells.push(frames);
    }
    Ok((Atlas::new(names, || sprites), Source::from_bytes(path, script.as_bytes())?))
}
