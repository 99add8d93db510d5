//! The link's state and figures.

use std::fmt;
use std::time::Duration;

use bevy_ecs::prelude::*;
use wirecade_link::Identity;

/// How the link stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkState {
    /// There is no [`Bridge`](crate::Bridge).
    #[default]
    Off,
    /// No board has answered yet.
    Searching,
    /// No board has answered for a while. The text names the likely cause and its cure. The search goes on, unless
    /// the text says that the link has stopped.
    Unanswered(String),
    /// Frames go to the board.
    Connected,
    /// A board that had answered has gone quiet, or its port has gone. The search goes on.
    Lost,
}

/// Counts since the bridge was opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// Frames that differed from the last, and went.
    pub frames_sent: u64,
    /// Frames that were folded into a later one because the link was behind.
    pub frames_merged: u64,
    /// Of those sent, the frames that went as pixels: pictures from which no scene was recovered, and scenes that did
    /// not fit the board.
    pub frames_as_pixels: u64,
    /// On the wire, with all framing.
    pub bytes_sent: u64,
    /// From the board, likewise.
    pub bytes_received: u64,
    /// Repeats included.
    pub packets_sent: u64,
    /// Times that packets had to be sent again, and replies that arrived damaged.
    pub errors: u64,
    /// Times that the digests showed damage that the checksum had missed.
    pub repairs: u64,
    /// Times that a board which had answered was lost.
    pub drops: u64,
    /// The quickest time, at this rate, from writing an empty packet to hearing that it came.
    pub round_trip: Option<Duration>,
    /// What the board holds now.
    pub items: usize,
    /// The bytes of its store that are in use.
    pub memory: usize,
}

/// The link's state and figures, as of this frame.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct LinkStatus {
    /// How the link stands.
    pub state: LinkState,
    /// What the board last said of itself.
    pub board: Option<Identity>,
    /// The rate in use.
    pub baud: u32,
    /// The rate is still being chosen, or a recent scene's images and tunes, `ahead` included, are
    /// not all on the board yet. A game holds its clock at the start of a stage while this is set.
    pub loading: bool,
    /// Counts since the bridge was opened.
    pub figures: Figures,
}

impl LinkStatus {
    /// Whether frames go to a board.
    pub fn is_connected(&self) -> bool {
        self.state == LinkState::Connected
    }
}

impl fmt::Display for LinkStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.state {
            LinkState::Off => formatter.write_str("no board"),
            LinkState::Searching => formatter.write_str("looking for the board"),
            LinkState::Unanswered(cause) => formatter.write_str(cause),
            LinkState::Connected => write!(formatter, "board connected at {} baud", self.baud),
            LinkState::Lost => formatter.write_str("lost the board; looking for it"),
        }
    }
}
