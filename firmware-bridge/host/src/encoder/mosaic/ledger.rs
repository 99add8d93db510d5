//! Chooses between pixels and scenes, by what each has cost or would have.
//!
//! Each way evicts what the other keeps on the board, so it changes only once staying has cost about as much as changing.

/// What the pixel codec is taken to have spent, and on how many runs, until it has been seen at work.
const FIRST_RATE: [f32; 2] = [40.0, 200.0];

/// How much of that still counts after each picture.
const MEMORY: f32 = 0.5;

/// The pixel codec's bytes can only be guessed while it is idle, so scenes must take less than this share of the guess.
const MARGIN: f32 = 0.75;

/// What it costs the pixel codec to learn its pictures again, in bytes.
const RETURN_BYTES: usize = 1500;

/// Sprites take a few pictures to come apart from the ground, so a trial may gain nothing for this many.
const PATIENCE: usize = 6;

/// After scenes have failed, so many pictures go untraced. It grows each time that they have gone and lost bytes.
const SHORTEST_REST: usize = 4;
const BACKOFF: usize = 8;
const LONGEST_REST: usize = 1024;

/// What a picture would take as a scene.
#[derive(Clone, Copy)]
pub struct Quote {
    /// On a board that has the last scene, and on one that has nothing.
    pub bytes: usize,
    pub setup_bytes: usize,
}

#[derive(Clone, Copy)]
enum Way {
    /// Pixels go, and for so many more pictures nothing is traced.
    Resting(usize),
    /// Pixels go. Scenes would have saved so much lately, and have had so many pictures with nothing saved.
    Trying { saved: usize, barren: usize },
    /// The first scene goes.
    Changing,
    /// Scenes go. They have lost so much lately, and saved so much in all, less their set-up.
    Scenes { lost: usize, saved: isize },
}

pub struct Ledger {
    way: Way,
    /// The runs that the pixel codec has to paint in the latest picture, and the bytes that have gone for it.
    runs: usize,
    spent: usize,
    /// The pixel codec's recent bytes, and the runs that they painted.
    rate: [f32; 2],
    rest: usize,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { way: Way::Resting(0), runs: 0, spent: 0, rate: FIRST_RATE, rest: SHORTEST_REST }
    }
}

impl Ledger {
    pub fn sends_scenes(&self) -> bool {
        matches!(self.way, Way::Changing | Way::Scenes { .. })
    }

    pub fn is_resting(&self) -> bool {
        matches!(self.way, Way::Resting(1..))
    }

    pub fn count(&mut self, bytes: usize) {
        self.spent = self.spent.saturating_add(bytes);
    }

    /// What a scene may take for the latest picture, and still be the cheaper way.
    fn allowance(&self) -> usize {
        (MARGIN * self.runs as f32 * self.rate[0] / self.rate[1]) as usize
    }

    /// Closes the last picture's account, and opens one for a picture with so many runs. With 0, they were not counted.
    pub fn turn(&mut self, runs: usize) {
        let (spent, allowance) = (std::mem::take(&mut self.spent), self.allowance());
        if !self.sends_scenes() && self.runs > 0 {
            self.rate = [self.rate[0] * MEMORY + spent as f32, self.rate[1] * MEMORY + self.runs as f32];
        }
        let gain = allowance as isize - spent as isize;
        self.way = match self.way {
            Way::Resting(left) => Way::Resting(left.saturating_sub(1)),
            Way::Changing => Way::Scenes { lost: 0, saved: gain },
            Way::Scenes { lost, saved } => {
                Way::Scenes { lost: lost.saturating_add_signed(-gain), saved: saved.saturating_add(gain) }
            }
            trying => trying,
        };
        self.runs = runs;
    }

    /// Returns whether scenes are still worth tracing.
    pub fn weigh(&mut self, quote: Quote) -> bool {
        let (saved, barren) = match self.way {
            Way::Scenes { lost, saved } => {
                // Scenes that have paid their way are likely to be back, and would then have to be set up again.
                let bearable = RETURN_BYTES + quote.setup_bytes.min(saved.max(0) as usize);
                return lost + quote.bytes.saturating_sub(self.allowance()) <= bearable;
            }
            Way::Trying { saved, barren } => (saved, barren),
            Way::Resting(_) | Way::Changing => (0, 0),
        };
        let saved = (saved + self.allowance()).saturating_sub(quote.bytes);
        let barren = barren + usize::from(saved == 0);
        // The first scene goes in place of a picture's pixels, which pays for some of its set-up.
        let changes = saved > 0 && 2 * saved + self.allowance() > quote.setup_bytes;
        self.way = if changes { Way::Changing } else { Way::Trying { saved, barren } };
        barren <= PATIENCE
    }

    /// The picture is one that pixels suit.
    pub fn end_trial(&mut self) {
        if let Way::Trying { .. } = self.way {
            self.way = Way::Resting(0);
        }
    }

    /// Goes back to pixels, or stays with them.
    pub fn give_up(&mut self) {
        self.rest = match self.way {
            Way::Scenes { saved: 1.., .. } => SHORTEST_REST,
            Way::Scenes { .. } | Way::Changing => LONGEST_REST.min(BACKOFF * self.rest),
            Way::Resting(_) | Way::Trying { .. } => self.rest,
        };
        // With a new workspace, the pixel codec's next bytes say little of its rate.
        (self.way, self.runs) = (Way::Resting(self.rest), 0);
    }
}
