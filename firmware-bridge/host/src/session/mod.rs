//! The host's end of the link. It does no I/O and reads no clock, so a serial port and a simulation drive it alike.

mod clock;
mod greeting;
mod keys;
mod stream;
mod tuning;
mod wire;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use wirecade_link::message::{Control, Reply, Status};
use wirecade_link::packet::{Deframer, Kind, MAX_PAYLOAD};
use wirecade_link::panel::PanelSettings;
use wirecade_link::{BASE_BAUD, ButtonSet, Identity, REPORT_MS, SILENCE_MS};
use wirecade_scene::Scene;

use self::clock::BoardClock;
use self::greeting::Greeting;
pub use self::keys::KeyChange;
use self::keys::Keys;
use self::stream::{Finding, Stream};
pub use self::tuning::RATES;
use self::tuning::{Tuning, Verdict};
pub use self::wire::Output;
use self::wire::Wire;
pub(crate) use self::wire::wire_time;
use crate::encoder::{Encoder, Offer, Opening, Packet};
use crate::{Buzzer, Figures, LinkState, LinkStatus, Visual};

const SILENCE: Duration = Duration::from_millis(SILENCE_MS as u64);
const HEARTBEAT: Duration = Duration::from_millis(200);

/// How often the port is looked at, and how often while nothing hangs on it. Waking is most of a headless console's work.
pub(crate) const POLL: Duration = Duration::from_millis(1);
const NAP: Duration = Duration::from_millis(2);

/// Keys are taken at a tick, so they must be fresh from this long after the last one.
const TICK_IS_NEAR: Duration = Duration::from_millis(14);

/// An unpinned link steps down after this many errors in this long.
const TOO_MANY_ERRORS: (usize, Duration) = (5, Duration::from_secs(2));

/// After this many senseless statuses in a row, the two ends start afresh.
const TOO_SENSELESS: u8 = 3;

/// What can be chosen about a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkOptions {
    /// Pins the rate. Otherwise the link takes the fastest that tests clean.
    pub baud: Option<u32>,
    /// The LCD's controller, orientation and colours.
    pub panel: PanelSettings,
}

enum Phase {
    Greeting(Greeting),
    Tuning(Tuning),
    Linked,
}

/// The state that the host shares with one board, which outlives a break in the link.
struct Shared {
    stream: Stream,
    encoder: Box<Encoder>,
    clock: Option<BoardClock>,
    senseless: u8,
}

/// Times count from any start, and never go back.
pub struct Session {
    options: LinkOptions,
    /// The name by which a board knows [`Shared`]. Never 0.
    name: u16,
    phase: Phase,
    state: LinkState,
    board: Option<Identity>,
    shared: Option<Shared>,
    /// The fastest rate that has not failed.
    ceiling: u32,
    recent_errors: VecDeque<Duration>,
    heard_at: Duration,
    wire: Wire,
    deframer: Deframer,
    keys: Keys,
    latest: Option<Arc<Offer>>,
    figures: Figures,
}

impl Session {
    /// `name` should differ from that of the last session on this board, as a random one does.
    pub fn new(options: LinkOptions, name: u16) -> Self {
        Self {
            options,
            name: name.max(1),
            phase: Phase::Greeting(Greeting::new(Duration::ZERO)),
            state: LinkState::Searching,
            board: None,
            shared: None,
            ceiling: RATES[0],
            recent_errors: VecDeque::new(),
            heard_at: Duration::ZERO,
            wire: Wire::new(),
            deframer: Deframer::NEW,
            keys: Keys::default(),
            latest: None,
            figures: Figures::default(),
        }
    }

    /// Offers one tick, and returns its number. Offers count from 0.
    pub fn show(&mut self, now: Duration, visual: impl Into<Visual>, buzzer: Buzzer) -> u64 {
        let number = self.latest.as_ref().map_or(0, |last| last.number + 1);
        let offer = self.latest.insert(Arc::new(Offer { number, at: now, visual: visual.into(), buzzer }));
        if let Some(shared) = &mut self.shared {
            shared.encoder.offer(offer.clone(), &mut self.figures);
        }
        number
    }

    /// Offers the last tick again, but for the parts that are given.
    pub(crate) fn amend(&mut self, now: Duration, visual: Option<Visual>, buzzer: Option<Buzzer>) {
        let last = self.latest.as_deref();
        let visual = visual.or(last.map(|last| last.visual.clone())).unwrap_or_else(|| Scene::default().into());
        // Music says where it was when it was offered, so it keeps that time. An effect plays only once.
        let kept = last.map(|last| (last.at, Buzzer { effect: None, ..last.buzzer.clone() }));
        let (at, buzzer) = buzzer.map(|buzzer| (now, buzzer)).or(kept).unwrap_or((now, Buzzer::default()));
        self.show(at, visual, buzzer);
    }

    pub fn set_options(&mut self, now: Duration, options: LinkOptions) {
        if std::mem::replace(&mut self.options, options) != options {
            self.phase = Phase::Greeting(Greeting::new(now));
        }
    }

    /// The port has gone. The next one is opened at the base rate.
    pub fn lose_port(&mut self, now: Duration) {
        self.lose(now);
        self.wire.outputs.clear();
        self.ceiling = RATES[0];
    }

    /// Nothing will poll it again, and what it shares with the board may be half changed.
    pub(crate) fn abandon(&mut self, now: Duration, cause: String) {
        self.lose(now);
        (self.shared, self.state) = (None, LinkState::Unanswered(cause));
    }

    pub fn take_keys(&mut self) -> Vec<KeyChange> {
        std::mem::take(&mut self.keys.changes)
    }

    /// What to do to the port, after [`poll`](Self::poll).
    pub fn next_output(&mut self) -> Option<Output> {
        self.wire.outputs.pop_front()
    }

    pub fn status(&self) -> LinkStatus {
        let loading = match (&self.phase, &self.shared) {
            (Phase::Linked, Some(shared)) => shared.encoder.is_loading() || shared.stream.is_uploading(),
            _ => matches!(self.state, LinkState::Searching | LinkState::Connected),
        };
        let figures = Figures {
            bytes_sent: self.wire.bytes_sent,
            packets_sent: self.wire.packets_sent,
            round_trip: self.shared.as_ref().and_then(|shared| shared.stream.ping),
            ..self.figures
        };
        LinkStatus { state: self.state.clone(), board: self.board, baud: self.wire.baud(), loading, figures }
    }

    /// Whether the board has applied all that was offered.
    pub fn is_settled(&self) -> bool {
        matches!(self.phase, Phase::Linked)
            && self.shared.as_ref().is_some_and(|shared| shared.encoder.is_idle() && shared.stream.is_drained())
    }

    /// The offer whose frame ended in the latest stream packet with this sequence number.
    pub fn frame_in(&self, sequence: u8) -> Option<u64> {
        self.shared.as_ref()?.stream.frame_in(sequence)
    }

    /// Takes bytes that the port has read.
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) {
        self.figures.bytes_received += bytes.len() as u64;
        for &byte in bytes {
            if let Phase::Greeting(greeting) = &mut self.phase {
                greeting.overhear(byte);
            }
            let Some(packet) = self.deframer.push(byte) else { continue };
            let payload = packet.open(Kind::Reply);
            match (payload.and_then(Reply::read), &mut self.phase) {
                (Some(reply), _) => {
                    let length = payload.map_or(0, <[u8]>::len) + wirecade_link::packet::OVERHEAD;
                    self.hear(now, self.wire.time(length), reply);
                }
                (None, Phase::Greeting(greeting)) => greeting.own_echo |= packet.open(Kind::Control).is_some(),
                (None, Phase::Tuning(tuning)) => tuning.hear_damage(),
                (None, Phase::Linked) => self.count_errors(now, 1),
            }
        }
    }

    /// `length` is how long the reply took to cross the wire.
    fn hear(&mut self, now: Duration, length: Duration, reply: Reply) {
        match (reply, &mut self.phase) {
            (Reply::Welcome { session, identity }, Phase::Greeting(_)) if session == self.name => {
                self.meet(now, identity);
            }
            (Reply::Welcome { .. }, Phase::Greeting(greeting)) if self.shared.is_some() => {
                greeting.call_again(now);
                self.forget_board();
            }
            (Reply::Foreign { version }, Phase::Greeting(greeting)) => greeting.foreign_version = Some(version),
            (Reply::Echo { probes }, Phase::Tuning(tuning)) => {
                tuning.hear_echo(probes);
                self.heard_at = now;
            }
            (Reply::Status(status), Phase::Linked) => self.hear_status(now, length, &status),
            (Reply::Waiting, Phase::Linked) => self.lose(now),
            _ => {}
        }
    }

    fn meet(&mut self, now: Duration, identity: Identity) {
        (self.board, self.heard_at) = (Some(identity), now);
        if usize::from(identity.capacities.inbox) <= MAX_PAYLOAD {
            self.state = LinkState::Unanswered("the board's inbox cannot hold one packet; reflash it".into());
            return;
        }
        let shared = self.shared.get_or_insert_with(|| {
            let mut encoder = Box::new(Encoder::new(identity.capacities));
            if let Some(offer) = &self.latest {
                encoder.offer(offer.clone(), &mut self.figures);
            }
            let stream = Stream::new(identity.capacities.inbox, encoder.digests());
            Shared { stream, encoder, clock: None, senseless: 0 }
        });
        shared.clock = None;
        shared.encoder.repaint();
        self.tune(now);
    }

    fn tune(&mut self, now: Duration) {
        let baud = self.options.baud.unwrap_or(self.ceiling);
        if baud == self.wire.baud() {
            self.link(now);
        } else {
            self.phase = Phase::Tuning(Tuning::new(baud, self.options.baud.is_some() || baud == BASE_BAUD));
        }
    }

    fn link(&mut self, now: Duration) {
        (self.phase, self.state, self.heard_at) = (Phase::Linked, LinkState::Connected, now);
        self.recent_errors.clear();
        if let Some(shared) = &mut self.shared {
            shared.stream.resume();
            // Its answer sets the clock and times the round trip.
            shared.stream.push(Packet::EMPTY);
        }
    }

    /// The board has stopped answering, whatever the host is doing about it.
    fn report_loss(&mut self, now: Duration) {
        if self.state == LinkState::Connected {
            // Errors on the way to a break say nothing of the cable that mends it, and each rate is tested anyway.
            (self.state, self.ceiling) = (LinkState::Lost, RATES[0]);
            self.figures.drops += 1;
        }
        self.keys.hold(ButtonSet::NONE, now);
    }

    fn lose(&mut self, now: Duration) {
        self.report_loss(now);
        self.wire.set_baud(BASE_BAUD);
        self.phase = Phase::Greeting(Greeting::new(now));
    }

    fn forget_board(&mut self) {
        (self.shared, self.keys.seen) = (None, 0);
        self.name = self.name.wrapping_add(1).max(1);
    }

    fn hear_status(&mut self, now: Duration, length: Duration, status: &Status) {
        let Some(shared) = &mut self.shared else { return };
        match shared.stream.hear(status, now) {
            Finding::Sound => {}
            Finding::Differs { store } => {
                shared.encoder.reset(store);
                self.figures.repairs += 1;
                self.wire.hear_error(now);
            }
            Finding::Senseless => {
                shared.senseless += 1;
                if shared.senseless == TOO_SENSELESS {
                    self.forget_board();
                    self.phase = Phase::Greeting(Greeting::new(now));
                }
                return;
            }
        }
        (shared.senseless, self.heard_at) = (0, now);
        let stamped = now.saturating_sub(length);
        let clock = shared.clock.get_or_insert(BoardClock::new(status.at_ms, stamped));
        clock.hear(status.at_ms, stamped);
        if self.keys.hear(status, clock, now) {
            shared.encoder.acknowledge_keys(self.keys.seen, now);
        }
    }

    fn count_errors(&mut self, now: Duration, errors: u64) {
        let (most, within) = TOO_MANY_ERRORS;
        self.figures.errors += errors;
        self.wire.hear_error(now);
        self.recent_errors.extend((0..errors).map(|_| now));
        self.recent_errors.retain(|&at| now < at + within);
        if self.recent_errors.len() >= most && self.options.baud.is_none() && self.lower_ceiling(self.wire.baud()) {
            self.tune(now);
        }
    }

    /// Returns whether there is a rate below `failed`.
    fn lower_ceiling(&mut self, failed: u32) -> bool {
        RATES.into_iter().find(|&rate| rate < failed).map(|rate| self.ceiling = rate).is_some()
    }

    /// How long until [`poll`](Self::poll) is next needed.
    pub fn rest(&self, now: Duration) -> Duration {
        let (Phase::Linked, Some(shared), Some(offer)) = (&self.phase, &self.shared, &self.latest) else { return POLL };
        let is_clean = self.recent_errors.back().is_none_or(|&at| now > at + TOO_MANY_ERRORS.1);
        // A status's time of arrival sets the board's clock.
        let status_is_due = now + 2 * NAP >= self.heard_at + Duration::from_millis(REPORT_MS.into());
        let is_calm = is_clean && !status_is_due && shared.encoder.is_idle() && shared.stream.has_sent_all();
        if is_calm { (offer.at + TICK_IS_NEAR).saturating_sub(now).clamp(POLL, NAP) } else { POLL }
    }

    /// Does what is due. Call it after each [`rest`](Self::rest), and after [`show`](Self::show).
    pub fn poll(&mut self, now: Duration) {
        let is_silent = now > self.heard_at + SILENCE;
        if is_silent && self.state == LinkState::Connected {
            self.report_loss(now);
        }
        match &mut self.phase {
            Phase::Greeting(greeting) => {
                let (session, resume, panel) = (self.name, self.shared.is_some(), self.options.panel);
                greeting.poll(now, &mut self.wire, Control::Hello { session, resume, panel });
                if let Some(cause) = greeting.diagnosis(now) {
                    self.figures.drops += u64::from(self.state == LinkState::Connected);
                    self.state = LinkState::Unanswered(cause);
                    self.keys.hold(ButtonSet::NONE, now);
                }
            }
            Phase::Tuning(tuning) => match (tuning.poll(now, &mut self.wire), tuning.baud) {
                (None, _) => {}
                (Some(Verdict::Carries), _) => self.link(now),
                (Some(Verdict::Fails), baud) => {
                    self.phase = Phase::Greeting(Greeting::new(now));
                    if self.options.baud.is_none() {
                        self.lower_ceiling(baud);
                    } else {
                        self.keys.hold(ButtonSet::NONE, now);
                        self.state = LinkState::Unanswered(format!(
                            "the adapter or the cable does not carry {baud} baud; choose another rate, or none"
                        ));
                    }
                }
            },
            Phase::Linked if is_silent => self.lose(now),
            Phase::Linked => self.feed(now),
        }
    }

    fn feed(&mut self, now: Duration) {
        let Some(Shared { stream, encoder, clock, .. }) = &mut self.shared else { return };
        let jitter = clock.map_or(Duration::ZERO, |clock| clock.jitter);
        // The status itself may wait behind another.
        stream.check_timer(now, jitter + self.wire.time(Reply::MAX_LENGTH));
        while let Some(room) = stream.transmit(now, &mut self.wire) {
            let board_ms = |time| clock.map(|clock| clock.board_ms(time));
            let (baud, scrolls) = (self.wire.baud(), !self.options.panel.no_scroll);
            let opening =
                Opening { now, room, frames_behind: stream.frames_behind(), baud, scrolls, board_ms: &board_ms };
            let beat = (now >= self.wire.free_at() + HEARTBEAT).then_some(Packet::EMPTY);
            let Some(packet) = encoder.next(&opening, &mut self.figures).or(beat) else { break };
            stream.push(packet);
        }
        // A board that is slow to paint has no room for a heartbeat, and must still hear from the host.
        if now >= self.wire.free_at() + HEARTBEAT {
            self.wire.control(now, Control::Probe);
        }
        let rewinds = std::mem::take(&mut stream.rewinds);
        if rewinds > 0 && stream.is_damaged() {
            self.count_errors(now, rewinds);
        } else {
            // A packet that vanishes without trace is no sign of too fast a rate.
            self.figures.errors += rewinds;
        }
    }
}
