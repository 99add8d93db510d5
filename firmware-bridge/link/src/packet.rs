//! Packets on the wire, escaped as in SLIP. A long one is a payload, its CRC-16 and an end byte. A short one has its
//! length and a CRC-12 in two bytes, and can only follow a sound stream packet that is not large.
//!
//! A packet's kind and sequence number are not sent. They go into the checksum ahead of the payload, and the
//! receiver tries the few that it expects, so a packet out of turn fails just as a damaged one does.

use crc::{CRC_12_DECT, Crc, NoTable};

pub const MAX_PAYLOAD: usize = 96;
pub const MAX_SHORT_PAYLOAD: usize = 15;

/// A packet of this much is seldom the last of its kind, so the next is long and needs no end byte to say so.
pub const LARGE_PAYLOAD: usize = 80;

/// The least that framing adds to a long packet's payload.
pub const OVERHEAD: usize = 3;

pub const END: u8 = 0xc0;
const ESCAPE: u8 = 0xdb;
const ESCAPED_END: u8 = 0xdc;
const ESCAPED_ESCAPE: u8 = 0xdd;

/// It covers so few bytes that a table would not be worth its flash.
const SHORT_CRC: Crc<u16, NoTable> = Crc::<u16, NoTable>::new(&CRC_12_DECT);

pub type Payload = heapless::Vec<u8, MAX_PAYLOAD, u8>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Host to board, in order, with this sequence number.
    Stream(u8),
    /// Host to board, outside the stream.
    Control,
    /// Board to host.
    Reply,
}

impl Kind {
    #[inline(never)]
    fn checksum(self, payload: &[u8]) -> [u8; 2] {
        let unsent = match self {
            Self::Stream(sequence) => [b'S', sequence],
            Self::Control => [b'C', 0],
            Self::Reply => [b'R', 0],
        };
        crc_16(crc_16(0xffff, &unsent), payload).to_be_bytes()
    }
}

/// CRC-16/IBM-3740. Its polynomial has so few terms that shifts are as quick as a table, which takes 512 bytes of flash.
#[inline(never)]
fn crc_16(start: u16, bytes: &[u8]) -> u16 {
    bytes.iter().fold(start, |crc, &byte| {
        let top = crc >> 8 ^ u16::from(byte);
        let quotient = top ^ top >> 4;
        crc << 8 ^ quotient << 12 ^ quotient << 5 ^ quotient
    })
}

/// The bytes before and after a short packet's payload.
fn short_framing(sequence: u8, payload: &[u8]) -> [u8; 2] {
    let mut digest = SHORT_CRC.digest();
    digest.update(&[b'S', sequence]);
    digest.update(payload);
    ((payload.len() as u16) << 12 | digest.finalize()).to_be_bytes()
}

fn escape<'a>(bytes: impl Iterator<Item = &'a u8>, put: &mut impl FnMut(u8)) {
    for &byte in bytes {
        if let END | ESCAPE = byte {
            put(ESCAPE);
        }
        put(match byte {
            END => ESCAPED_END,
            ESCAPE => ESCAPED_ESCAPE,
            plain => plain,
        });
    }
}

/// Passes each byte of the long packet to `put`. Where a short one could come, an end byte must go first.
pub fn frame(kind: Kind, payload: &[u8], mut put: impl FnMut(u8)) {
    escape(payload.iter().chain(&kind.checksum(payload)), &mut put);
    put(END);
}

/// As [`frame`], for a stream packet of at most [`MAX_SHORT_PAYLOAD`] bytes that directly follows another.
pub fn frame_short(sequence: u8, payload: &[u8], mut put: impl FnMut(u8)) {
    debug_assert!(payload.len() <= MAX_SHORT_PAYLOAD);
    let [before, after] = short_framing(sequence, payload);
    escape([&before].into_iter().chain(payload).chain([&after]), &mut put);
}

/// Gathers bytes into packets.
#[derive(Clone)]
pub struct Deframer {
    bytes: [u8; MAX_PAYLOAD + 2],
    /// Runs on past the buffer for a packet that is too long.
    length: u8,
    escaped: bool,
    is_short: bool,
}

/// A packet's bytes. Nothing is known of them until [`open`](Self::open) says so.
#[derive(Clone, Copy)]
pub struct Unchecked<'a> {
    bytes: &'a [u8],
    is_short: bool,
}

impl Deframer {
    pub const NEW: Self = Self { bytes: [0; _], length: 0, escaped: false, is_short: false };

    /// The last packet was a sound one of the stream, with a payload of this `length`. Unless that is large, the next is
    /// short or starts with an end byte.
    pub fn follow_stream(&mut self, length: usize) {
        self.is_short = length < LARGE_PAYLOAD;
    }

    #[inline]
    pub fn push(&mut self, byte: u8) -> Option<Unchecked<'_>> {
        let byte = match (core::mem::replace(&mut self.escaped, byte == ESCAPE), byte) {
            (_, END) => return self.close(false),
            (_, ESCAPE) => return None,
            (true, ESCAPED_END) => END,
            (true, ESCAPED_ESCAPE) => ESCAPE,
            (_, plain) => plain,
        };
        if let Some(place) = self.bytes.get_mut(usize::from(self.length)) {
            *place = byte;
        }
        self.length = self.length.saturating_add(1);
        if self.is_short && self.length == (self.bytes[0] >> 4) + 2 { self.close(true) } else { None }
    }

    fn close(&mut self, is_short: bool) -> Option<Unchecked<'_>> {
        let length = usize::from(core::mem::take(&mut self.length));
        self.is_short = false;
        (length > 0).then(|| Unchecked { bytes: self.bytes.get(..length).unwrap_or_default(), is_short })
    }
}

impl<'a> Unchecked<'a> {
    /// The payload, if this is a whole packet of that kind.
    #[inline(never)]
    pub fn open(self, kind: Kind) -> Option<&'a [u8]> {
        match (self.is_short, kind, self.bytes) {
            (true, Kind::Stream(sequence), &[before, ref payload @ .., after]) => {
                ([before, after] == short_framing(sequence, payload)).then_some(payload)
            }
            (false, _, &[ref payload @ .., high, low]) => ([high, low] == kind.checksum(payload)).then_some(payload),
            _ => None,
        }
    }
}
