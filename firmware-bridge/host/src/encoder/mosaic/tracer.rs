//! Takes each picture apart into ground and sprites, and makes the scene that draws it.

use wirecade_scene::{Frame, HEIGHT, Rgb565, Scene, WIDTH};

use super::colours::Colours;
use super::grid::Grid;
use super::ground::Ground;
use super::sprites::Sprites;
use super::stencil::{minus, plus};
use super::view::{View, WORLD_LAYER};
use crate::encoder::mask::{Mask, Point};
use crate::encoder::pixels::ROW_STEP;

/// A map's cells count from 0, so the camera starts this many cells in, and stays within this many pixels.
const START: i32 = 1 << 22;
const FARTHEST: i32 = 1 << 30;

/// If more pixels than this have neither moved with the view nor stood still, the picture is a cut or has no one map.
const MOST_STIRRED: usize = 12_000;

pub struct Tracer {
    background: Rgb565,
    ground: Ground,
    sprites: Sprites,
    colours: Colours,
    camera: Point,
    /// What no sprite covered in the last picture.
    open: Mask,
}

impl Tracer {
    /// `frame` is the one that its first picture follows.
    pub fn new(frame: &Frame, grid: Grid) -> Option<Self> {
        // Bars at the edges may have the commonest colour, and are no ground.
        let middle = frame.rows()[HEIGHT / 4..HEIGHT * 3 / 4].iter().flat_map(|row| &row.0[WIDTH / 4..WIDTH * 3 / 4]);
        let mut colours: Vec<_> = middle.step_by(ROW_STEP).copied().collect();
        colours.sort_unstable();
        let background = colours.chunk_by(PartialEq::eq).max_by_key(|same| same.len())?[0];
        Some(Self {
            background: Rgb565(background),
            ground: Ground::new(grid.side, background)?,
            sprites: Sprites::default(),
            colours: Colours::new(background),
            camera: minus([START * grid.side; 2], grid.corner),
            open: Mask::full(),
        })
    }

    /// The scene that draws exactly `frame`, which follows `last`. After `None` it is of no more use.
    pub fn trace(&mut self, last: &Frame, frame: &Frame, motion: Point) -> Option<Scene> {
        let camera = Some(plus(self.camera, motion)).filter(|it| it.iter().all(|it| (0..FARTHEST).contains(it)))?;
        let (open, wrong) = (Mask::full(), Mask::empty());
        let [changed, stirred] = [[0, 0], motion].map(|by| Mask::across(last, frame, by));
        if stirred.and(&changed).count() > MOST_STIRRED {
            return None;
        }
        self.colours.vote(frame, motion, [&changed, &stirred, &self.open]);
        let (was_open, colours) = (&self.open, &self.colours);
        let mut view = View { frame, camera, motion, open, wrong, changed, stirred, was_open, colours };
        self.sprites.follow(&mut view);
        self.ground.recognise(&mut view);
        self.sprites.recognise(&mut view);
        self.ground.learn(&mut view)?;
        self.sprites.learn(&mut view)?;

        let mut scene = Scene::default();
        scene.background = self.background;
        scene.set_scroll(WORLD_LAYER, camera[0], camera[1]);
        self.ground.draw(&mut scene);
        self.sprites.draw(&view, &mut scene);
        (self.camera, self.open) = (camera, view.open);
        (scene.render() == *frame).then_some(scene)
    }
}
