//! What the host has written, and when the wire will have carried it.

use std::collections::VecDeque;
use std::time::Duration;

use wirecade_link::BASE_BAUD;
use wirecade_link::message::Control;
use wirecade_link::packet::{self, Kind, LARGE_PAYLOAD, MAX_SHORT_PAYLOAD, Payload};

/// A line counts as noisy for this long after an error.
const NOISE_REMEMBERED: Duration = Duration::from_secs(60);

/// Something to do to the serial port. Each must be done in its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Bytes(Vec<u8>),
    Baud(u32),
}

/// The time of `bytes` at 8N1.
pub(crate) fn wire_time(bytes: usize, baud: u32) -> Duration {
    Duration::from_nanos(bytes as u64 * 10_000_000_000 / u64::from(baud))
}

pub(super) struct Wire {
    baud: u32,
    free_at: Duration,
    /// The length of the last packet's payload, if the board should have accepted it as one of the stream.
    follows: Option<usize>,
    /// Until then every packet is long, which has the stronger checksum and shows a lost byte sooner.
    noisy_until: Duration,
    pub outputs: VecDeque<Output>,
    pub bytes_sent: u64,
    pub packets_sent: u64,
}

impl Wire {
    pub fn new() -> Self {
        Self {
            baud: BASE_BAUD,
            free_at: Duration::ZERO,
            follows: None,
            noisy_until: Duration::ZERO,
            outputs: VecDeque::new(),
            bytes_sent: 0,
            packets_sent: 0,
        }
    }

    pub fn baud(&self) -> u32 {
        self.baud
    }

    pub fn time(&self, bytes: usize) -> Duration {
        wire_time(bytes, self.baud)
    }

    /// When the last byte so far leaves the pin.
    pub fn free_at(&self) -> Duration {
        self.free_at
    }

    pub fn set_baud(&mut self, baud: u32) {
        if std::mem::replace(&mut self.baud, baud) != baud {
            self.outputs.push_back(Output::Baud(baud));
        }
    }

    pub fn hear_error(&mut self, now: Duration) {
        self.noisy_until = now + NOISE_REMEMBERED;
    }

    /// With `flush` the packet is long, so that its first end byte closes off whatever the board has half read.
    pub fn send(&mut self, now: Duration, kind: Kind, payload: &[u8], flush: bool) {
        let mut bytes = Vec::with_capacity(payload.len() + 8);
        let follows_large =
            self.follows.filter(|_| !flush && now >= self.noisy_until).map(|last| last >= LARGE_PAYLOAD);
        if let Kind::Stream(sequence) = kind
            && follows_large == Some(false)
            && payload.len() <= MAX_SHORT_PAYLOAD
        {
            packet::frame_short(sequence, payload, |byte| bytes.push(byte));
        } else {
            bytes.extend((follows_large != Some(true)).then_some(packet::END));
            packet::frame(kind, payload, |byte| bytes.push(byte));
        }
        self.follows = matches!(kind, Kind::Stream(_)).then_some(payload.len());
        self.free_at = self.free_at.max(now) + self.time(bytes.len());
        self.bytes_sent += bytes.len() as u64;
        self.packets_sent += 1;
        match self.outputs.back_mut() {
            Some(Output::Bytes(earlier)) => earlier.append(&mut bytes),
            _ => self.outputs.push_back(Output::Bytes(bytes)),
        }
    }

    pub fn control(&mut self, now: Duration, control: Control) {
        let mut payload = Payload::new();
        control.write(&mut payload);
        self.send(now, Kind::Control, &payload, true);
    }
}
