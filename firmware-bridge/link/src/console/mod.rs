//! The console: all that a board does, over [`Hardware`].
//!
//! Work comes in short steps, a few hundred pixels or a packet each, and the UART, the keys and the tune are served before every one.

mod inbox;
mod keys;
mod pace;
mod screen;
mod uplink;
mod window;

use core::ops::Range;

use wirecade_scene::{HEIGHT, NEW_ITEM, work};

use self::inbox::Inbox;
use self::keys::Keys;
use self::pace::Pace;
use self::screen::Screen;
pub use self::uplink::REPORT_MS;
use self::uplink::{Answer, Need, Uplink};
use crate::message::{Command, Control, Digests, Reply, Status};
use crate::packet::{Deframer, Kind, MAX_PAYLOAD};
use crate::panel::Panel;
use crate::pixels::Playhead;
use crate::replica::Replica;
use crate::sound::{Hertz, Sequencer};
use crate::standby::Standby;
use crate::store::{Offset, Store};
use crate::{BASE_BAUD, Capacities, Hardware, Identity, SILENCE_MS, Slot};

/// The type of a [`Console`] that has these constant [`Capacities`].
#[macro_export]
macro_rules! console {
    ($capacities:expr) => {
        $crate::Console<
            { $capacities.items as usize },
            { $capacities.slots as usize },
            { $capacities.memory as usize },
            { $capacities.inbox as usize },
            <$crate::Span<{ $capacities.memory > u16::MAX as u32 }> as $crate::Fit>::Offset,
        >
    };
}

const SCRUB_MS: u32 = 16;

/// What a [`poll`](Console::poll) did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Nothing is left to do until a byte arrives, a switch moves or a millisecond passes.
    Idle,
    Busy,
    /// It sent a row of the LCD again, in spare time.
    Scrubbing,
}

/// A port names its own with [`console!`].
// The small fields go first, where a board reaches them with shorter instructions.
#[repr(C)]
pub struct Console<const ITEMS: usize, const SLOTS: usize, const MEMORY: usize, const INBOX: usize, O> {
    /// The host's name for the state below, or 0 if there is none.
    session: u16,
    /// Whether a host is in charge. If not, the waiting screen shows.
    linked: bool,
    damaged: bool,
    heard_ms: u32,
    now_ms: u32,
    scrubbed_ms: u32,
    deframer: Deframer,
    probes: u8,
    /// Room in the inbox that the host has not been told of.
    freed: u16,
    uplink: Uplink,
    keys: Keys,

    /// Through the packet at the front of the inbox, if it is part of a picture.
    playhead: Playhead,
    /// The scene is a whole frame that has not been painted.
    frame_waits: bool,
    frame_sequence: u8,
    pace: Pace,

    sequencer: Sequencer<Slot>,
    /// 0 for silence.
    tone: Hertz,
    panel: Panel,
    standby: Standby,
    standby_rows: Range<u8>,

    inbox: Inbox<INBOX>,
    scene: Replica<ITEMS, SLOTS>,
    screen: Screen<ITEMS>,
    store: Store<SLOTS, MEMORY, O>,
}

impl<const ITEMS: usize, const SLOTS: usize, const MEMORY: usize, const INBOX: usize, O: Offset>
    Console<ITEMS, SLOTS, MEMORY, INBOX, O>
{
    const IDENTITY: Identity = {
        assert!(ITEMS < NEW_ITEM as usize && SLOTS <= u8::MAX as usize, "items and slots are numbered in a byte");
        assert!(MEMORY <= Capacities::MOST_MEMORY as usize, "no host would use this much memory");
        assert!(INBOX > MAX_PAYLOAD && INBOX <= u16::MAX as usize, "the inbox must hold a whole packet");
        let capacities =
            Capacities { items: ITEMS as u8, slots: SLOTS as u8, memory: MEMORY as u32, inbox: INBOX as u16 };
        Identity { capacities, ..Identity::REFERENCE }
    };

    pub const NEW: Self = Self {
        session: 0,
        linked: false,
        heard_ms: 0,
        now_ms: 0,
        deframer: Deframer::NEW,
        damaged: false,
        probes: 0,
        inbox: Inbox::NEW,
        freed: 0,
        uplink: Uplink::NEW,
        keys: Keys::NEW,
        store: Store::NEW,
        scene: Replica::NEW,
        playhead: Playhead::NONE,
        frame_waits: false,
        frame_sequence: 0,
        pace: Pace::NEW,
        sequencer: Sequencer::SILENT,
        tone: Hertz(0),
        panel: Panel::NEW,
        screen: Screen::NEW,
        scrubbed_ms: 0,
        standby: Standby::NEW,
        standby_rows: 0..0,
    };

    /// Does one short step of work.
    pub fn poll(&mut self, hardware: &mut impl Hardware) -> Activity {
        let now_ms = hardware.millis();
        let mut news = now_ms != self.now_ms;
        if news {
            self.keep_time(hardware, now_ms);
        }
        // A reading each millisecond could fall in every gap of a switch's chatter, and so miss all of it.
        let switches = hardware.switches();
        if switches != self.keys.held() && self.keys.sample(switches, now_ms) {
            self.uplink.need(Need::Now);
            news = true;
        }
        while let Some(byte) = hardware.receive() {
            news |= self.receive(hardware, byte);
        }
        if news {
            self.speak(hardware);
        }
        if self.screen.is_painting() {
            if self.screen.paint(hardware, &mut self.scene, &self.store) {
                self.pace.finish(self.now_ms);
                hardware.frame_painted(self.frame_sequence);
            }
            return Activity::Busy;
        }
        self.find_work(hardware)
    }

    #[inline(never)]
    fn find_work(&mut self, hardware: &mut impl Hardware) -> Activity {
        if !self.panel.poll(hardware, self.now_ms) {
            self.screen.restart();
            self.lose_lcd();
            return Activity::Idle;
        }
        if !self.linked {
            let painted = self.screen.paint_standby(hardware, &self.standby, &mut self.standby_rows);
            return if painted { Activity::Busy } else { Activity::Idle };
        }
        let next = self.inbox.front().map(|payload| Command::read(payload).map(|(command, _)| command));
        // A frame that cannot be on time is merged into a later one.
        let can_merge = self.scene.pass().clip.is_none() && !next.flatten().is_some_and(Command::spoils_frame);
        let overtaken = self.inbox.packets() >= self.pace.too_many_behind() && can_merge;
        if self.frame_waits && !overtaken {
            if can_merge && self.pace.should_wait(self.now_ms.wrapping_sub(self.heard_ms)) {
                return Activity::Idle;
            }
            self.frame_waits = false;
            self.pace.start(self.now_ms);
            self.screen.start(hardware, &mut self.scene, &self.store);
        } else if next.is_some() {
            if self.playhead.slot.is_none() {
                self.apply();
            }
            if self.paint_pixels(hardware) {
                return Activity::Busy;
            }
            self.freed += self.inbox.pop();
            self.uplink.need(if self.freed >= INBOX as u16 / 3 { Need::Now } else { Need::Report });
        } else if self.now_ms.wrapping_sub(self.scrubbed_ms) >= SCRUB_MS && self.scene.is_whole() {
            self.scrubbed_ms = self.now_ms;
            self.screen.scrub(hardware, &self.store);
            return Activity::Scrubbing;
        } else {
            return Activity::Idle;
        }
        Activity::Busy
    }

    /// The LCD's pixels can no longer be trusted.
    fn lose_lcd(&mut self) {
        self.screen.forget();
        self.standby_rows = 0..HEIGHT as u8;
    }

    #[inline(never)]
    fn keep_time(&mut self, hardware: &mut impl Hardware, now_ms: u32) {
        work!(Millisecond);
        let elapsed = now_ms.wrapping_sub(core::mem::replace(&mut self.now_ms, now_ms));
        self.keys.pass_time(elapsed.min(255) as u8);
        if self.linked && now_ms.wrapping_sub(self.heard_ms) > SILENCE_MS {
            (self.linked, self.sequencer, self.standby) = (false, Sequencer::SILENT, Standby::NEW);
            self.uplink.next_baud = BASE_BAUD;
            self.lose_lcd();
        }
        let tone = if self.linked {
            self.sequencer.tone(now_ms, |&slot, cursor, at_ms| cursor.seek(self.store.bytes(slot), at_ms))
        } else {
            self.keys.drop_events();
            let (changed, rows) = (self.standby.update(now_ms, self.keys.held()), self.standby_rows.clone());
            if rows.is_empty() {
                self.standby_rows = changed;
            } else if !changed.is_empty() {
                self.standby_rows = rows.start.min(changed.start)..rows.end.max(changed.end);
            }
            hardware.set_led(self.standby.led());
            self.standby.tone()
        };
        if core::mem::replace(&mut self.tone, tone.unwrap_or(Hertz(0))) != self.tone {
            hardware.set_tone(tone);
        }
    }

    /// Returns whether the byte ended a packet.
    #[inline(never)]
    fn receive(&mut self, hardware: &mut impl Hardware, byte: u8) -> bool {
        work!(ReceivedByte);
        let Some(packet) = self.deframer.push(byte) else { return false };
        if self.linked
            && let Some(payload) = packet.open(Kind::Stream(self.inbox.received))
        {
            // The host times the round trip by an empty packet, and waits to hear that a repeat has come.
            self.uplink.need(if payload.is_empty() || self.damaged { Need::Now } else { Need::Report });
            (self.damaged, self.heard_ms) = (!self.inbox.push(payload), self.now_ms);
            let length = payload.len();
            self.deframer.follow_stream(length);
        } else if let Some(control) = packet.open(Kind::Control).and_then(Control::read) {
            self.control(hardware, control);
        } else if self.linked {
            self.damaged = true;
            self.uplink.need(Need::Now);
        } else if self.uplink.answer == Answer::None {
            self.uplink.answer = Answer::Waiting;
        }
        true
    }

    #[cold]
    fn control(&mut self, hardware: &mut impl Hardware, control: Control) {
        self.heard_ms = self.now_ms;
        match control {
            Control::Hello { session, resume, panel } => {
                if !resume && session != self.session {
                    (self.session, self.damaged, self.freed) = (session, false, 0);
                    self.inbox.clear();
                    self.keys.restart();
                    self.reset(true);
                    self.screen.forget();
                }
                if session == self.session {
                    if self.panel.configure(panel) {
                        self.screen.forget();
                    }
                    self.linked = true;
                    self.keys.tell(self.now_ms);
                    hardware.set_led(true);
                }
                self.uplink.answer = Answer::Welcome;
            }
            Control::Foreign { .. } => self.uplink.answer = Answer::Welcome,
            Control::Rate(baud) if self.linked => (self.uplink.next_baud, self.probes) = (baud, 0),
            Control::Rate(_) => self.uplink.answer = Answer::Waiting,
            Control::Probe => (self.probes, self.uplink.answer) = (self.probes.wrapping_add(1), Answer::Echo),
        }
    }

    #[inline(never)]
    fn speak(&mut self, hardware: &mut impl Hardware) {
        let (first_event, events) = self.keys.unacknowledged();
        if !events.is_empty() {
            self.uplink.need(Need::Report);
        }
        let reporting = self.linked && self.uplink.status_is_due(self.now_ms);
        if !(reporting || self.uplink.answer != Answer::None || self.uplink.next_baud != 0) || hardware.sending() {
            return;
        }
        if self.uplink.next_baud != 0 {
            return hardware.set_baud(core::mem::take(&mut self.uplink.next_baud));
        }
        work!(Reply);
        let reply = match self.uplink.answer {
            Answer::Welcome => Reply::Welcome { session: self.session, identity: Self::IDENTITY },
            Answer::Waiting => Reply::Waiting,
            Answer::Echo => Reply::Echo { probes: self.probes },
            Answer::None => {
                self.freed = 0;
                Reply::Status(Status {
                    damaged: self.damaged,
                    received: self.inbox.received,
                    applied: self.inbox.applied,
                    digests: Digests::of(&self.scene, &self.store),
                    at_ms: self.now_ms as u16,
                    first_event,
                    events: heapless::Vec::from_slice(events).unwrap_or_default(),
                })
            }
        };
        self.uplink.send(hardware, &reply, self.now_ms);
    }

    #[inline(never)]
    fn reset(&mut self, store: bool) {
        self.store.reset(store);
        self.scene.reset();
        (self.playhead, self.frame_waits, self.sequencer) = (Playhead::NONE, false, Sequencer::SILENT);
    }

    /// Paints a line of the packet at the front of the inbox, if that is part of a picture. Returns whether more is left.
    #[inline(never)]
    fn paint_pixels(&mut self, hardware: &mut impl Hardware) -> bool {
        let Some(slot) = self.playhead.slot else { return false };
        let coded = self.inbox.front().and_then(|payload| payload.get(self.playhead.skip.into()..)).unwrap_or_default();
        let workspace = self.store.bytes_mut(slot);
        if self.screen.paint_pixels(hardware, &mut self.playhead, coded, workspace, self.panel.scrolls()) {
            hardware.frame_painted(self.inbox.applied);
        }
        // A status in the middle of a packet must have the digest of those before it.
        if self.playhead.slot.is_none() {
            self.store.digest_pixels(slot, coded);
        }
        self.playhead.slot.is_some()
    }

    /// Applies the packet at the front of the inbox, as far as it makes sense.
    #[inline(never)]
    fn apply(&mut self) {
        let mut done = 0;
        while let Some(payload) = self.inbox.front()
            && let Some((command, rest)) = payload.get(done..).and_then(Command::read)
        {
            done = payload.len() - rest.len();
            match command {
                Command::KeysSeen(number) => self.keys.acknowledge(number),
                Command::Music { slot, at_ms, board_ms } => {
                    let since = (self.now_ms as u16).wrapping_sub(board_ms) as i16;
                    let at_ms = at_ms.saturating_add_signed(since.into());
                    self.sequencer.play_music(slot, self.now_ms.wrapping_sub(at_ms));
                }
                Command::StopMusic => self.sequencer.stop_music(),
                Command::Effect(slot) => self.sequencer.play_effect(slot, self.now_ms),
                Command::Reset { store } => {
                    self.reset(store);
                    self.screen.forget();
                }
                Command::Allot { slot, length } => {
                    self.screen.lose_image(slot);
                    self.sequencer.drop_tune(&slot);
                    self.store.allot(slot, length);
                }
                Command::Pass(pass) => {
                    self.scene.announce(pass);
                    if pass.repaint {
                        self.screen.forget();
                    }
                }
                Command::Data { steps } => return self.store.decode_upload(steps, rest),
                Command::Pixels(slot) => return self.playhead = Playhead::start(slot, done, rest),
                Command::Edits => {
                    let is_whole = self.scene.decode(rest, &mut self.store, |scene| {
                        self.screen.adopt(scene);
                        if scene.pass().repaint {
                            self.screen.forget();
                        }
                    });
                    return (self.frame_waits, self.frame_sequence) = (is_whole, self.inbox.applied);
                }
            }
        }
    }
}
