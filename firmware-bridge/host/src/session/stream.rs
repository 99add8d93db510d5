//! Delivers packets once and in order, within the room of the board's inbox.
//!
//! After a loss it goes back to the first packet that the board lacks. Packets that were on their way then fail as
//! damage too, so until the board has a packet that was first sent after the repeats, only a timer goes back again.

use std::collections::VecDeque;
use std::time::Duration;

use wirecade_link::REPORT_MS;
use wirecade_link::message::{Digests, Status};
use wirecade_link::packet::{Kind, Payload};

use super::wire::Wire;
use crate::encoder::{Carries, Packet};

/// Nothing more is written while the wire has this much to carry, so that a frame is encoded as late as it can be.
const BACKLOG: Duration = Duration::from_millis(4);

/// Sequence numbers are bytes, and half their range must tell old from new.
const MAX_UNAPPLIED: usize = 120;

const ROUND_TRIPS: usize = 32;
const FIRST_ROUND_TRIP: Duration = Duration::from_millis(20);
const SLACK: Duration = Duration::from_millis(4);

struct Unapplied {
    payload: Payload,
    carries: Carries,
    /// The board's, once it has applied this.
    digests: Digests,
    /// When it was last given to the port, and when its last byte then left the pin.
    written: Duration,
    sent: Option<Duration>,
    repeated: bool,
}

/// What a status says of the board's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Sound,
    /// Something damaged has passed the checksum.
    Differs {
        store: bool,
    },
    /// It counts packets that were never sent.
    Senseless,
}

/// Packets are numbered from 0 without wrapping. `applied <= received <= next`, and `held` starts at `applied`.
pub(super) struct Stream {
    inbox: usize,
    held: VecDeque<Unapplied>,
    applied: u64,
    received: u64,
    next: u64,
    /// The first packet that had never been sent when it last went back.
    fresh: u64,
    damaged: bool,
    flush: bool,
    digests: Digests,
    /// Digests mean nothing until the board has applied this many packets.
    trusted_from: u64,
    round_trips: VecDeque<Duration>,
    /// The quickest answer to an empty packet. It is all clock time, where `round_trips` rest on the wire's estimate.
    pub ping: Option<Duration>,
    frames: [Option<u64>; 256],
    pub rewinds: u64,
}

impl Stream {
    pub fn new(inbox: u16, digests: Digests) -> Self {
        Self {
            inbox: inbox.into(),
            held: VecDeque::new(),
            applied: 0,
            received: 0,
            next: 0,
            fresh: 0,
            damaged: false,
            flush: true,
            digests,
            trusted_from: 0,
            round_trips: VecDeque::new(),
            ping: None,
            frames: [None; 256],
            rewinds: 0,
        }
    }

    fn end(&self) -> u64 {
        self.applied + self.held.len() as u64
    }

    fn packet(&self, number: u64) -> Option<&Unapplied> {
        self.held.get(number.checked_sub(self.applied)? as usize)
    }

    fn first_unsent(&self) -> u64 {
        self.applied + self.held.iter().take_while(|packet| packet.sent.is_some()).count() as u64
    }

    pub fn push(&mut self, Packet { payload, carries, digests }: Packet) {
        let digests = digests.or(self.held.back().map(|last| last.digests)).unwrap_or(self.digests);
        self.frames[usize::from(self.end() as u8)] =
            if let Carries::Frame(offer) = carries { Some(offer) } else { None };
        if carries == Carries::Reset {
            self.trusted_from = self.trusted_from.min(self.end() + 1);
        }
        self.held.push_back(Unapplied {
            payload,
            carries,
            digests,
            written: Duration::ZERO,
            sent: None,
            repeated: false,
        });
    }

    /// The offer whose frame ended in the latest packet with this sequence number.
    pub fn frame_in(&self, sequence: u8) -> Option<u64> {
        self.frames[usize::from(sequence)]
    }

    /// Those that the board has not been heard to apply. One that it said was waiting its turn counts twice, since the
    /// others may only be waiting for a status.
    pub fn frames_behind(&self) -> usize {
        let queued = self.held.iter().take((self.received - self.applied) as usize);
        queued.chain(&self.held).filter(|packet| matches!(packet.carries, Carries::Frame(_))).count()
    }

    pub fn is_uploading(&self) -> bool {
        self.held.iter().any(|packet| packet.carries == Carries::Upload)
    }

    pub fn has_sent_all(&self) -> bool {
        self.next == self.end()
    }

    pub fn is_drained(&self) -> bool {
        self.held.iter().all(|packet| packet.payload.is_empty())
    }

    /// Whether the board last said that something had failed its checksum.
    pub fn is_damaged(&self) -> bool {
        self.damaged
    }

    fn round_trip(&self) -> Option<Duration> {
        self.round_trips.iter().copied().min()
    }

    /// The inbox's room for payload, once the packets before `next` are in it.
    fn room(&self) -> Option<usize> {
        let count = (self.next - self.applied) as usize;
        let taken: usize = self.held.iter().take(count).map(|packet| packet.payload.len() + 1).sum();
        self.inbox.checked_sub(taken + 1).filter(|_| count < MAX_UNAPPLIED)
    }

    /// Sends what it may. If it is ready for another packet, returns the room that there is for one.
    pub fn transmit(&mut self, now: Duration, wire: &mut Wire) -> Option<usize> {
        while wire.free_at() <= now + BACKLOG {
            let room = self.room()?;
            let Some(packet) = self.held.get_mut((self.next - self.applied) as usize) else { return Some(room) };
            if packet.payload.len() > room {
                break;
            }
            wire.send(now, Kind::Stream(self.next as u8), &packet.payload, std::mem::take(&mut self.flush));
            packet.written = now;
            packet.repeated = packet.sent.replace(wire.free_at()).is_some();
            self.next += 1;
        }
        None
    }

    pub fn hear(&mut self, status: &Status, now: Duration) -> Finding {
        let count_on = |from: u64, to: u8| from + u64::from(to.wrapping_sub(from as u8));
        let (received, applied) = (count_on(self.received, status.received), count_on(self.applied, status.applied));
        if received > self.first_unsent() || applied > received {
            return Finding::Senseless;
        }
        if received > self.received
            && let Some(&Unapplied { sent: Some(sent), repeated: false, .. }) = self.packet(received - 1)
        {
            self.round_trips.truncate(ROUND_TRIPS - 1);
            self.round_trips.push_front(now.saturating_sub(sent));
        }
        let arrived = (self.received..received).filter_map(|number| self.packet(number));
        let pings = arrived.filter(|packet| packet.payload.is_empty() && !packet.repeated);
        self.ping = pings.map(|packet| now.saturating_sub(packet.written)).chain(self.ping).min();
        if let Some(last) = self.held.drain(..(applied - self.applied) as usize).next_back() {
            self.digests = last.digests;
        }
        (self.applied, self.received, self.next) = (applied, received, self.next.max(received));
        self.damaged = status.damaged;
        if self.damaged && self.fresh < received && received < self.next {
            self.rewinds += 1;
            self.go_back();
        }
        if applied < self.trusted_from || status.digests == self.digests {
            return Finding::Sound;
        }
        self.trusted_from = u64::MAX;
        Finding::Differs { store: status.digests.store != self.digests.store }
    }

    /// Goes back if the board has had time to speak of a packet, and has not. `delay` is how late a status may be.
    pub fn check_timer(&mut self, now: Duration, delay: Duration) {
        let Some(sent) = self.packet(self.received).filter(|_| self.received < self.next).and_then(|held| held.sent)
        else {
            return;
        };
        // A board that has seen damage answers the next packet at once.
        let reporting = Duration::from_millis(if self.damaged { 0 } else { REPORT_MS.into() });
        if now > sent + reporting + self.round_trip().unwrap_or(FIRST_ROUND_TRIP) + delay + SLACK {
            self.rewinds += 1;
            self.go_back();
        }
    }

    pub fn go_back(&mut self) {
        (self.fresh, self.next, self.flush) = (self.first_unsent(), self.received, true);
    }

    /// After a break in the link, whose rate may have changed.
    pub fn resume(&mut self) {
        self.round_trips.clear();
        (self.damaged, self.ping) = (false, None);
        self.go_back();
    }
}
