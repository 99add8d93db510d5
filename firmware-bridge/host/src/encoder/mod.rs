//! Turns the latest tick into stream packets, one at a time, as the wire has room for them.

mod mask;
mod memory;
mod mosaic;
mod pixels;
mod scenes;
mod sound;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use wirecade_link::Capacities;
use wirecade_link::message::{Command, Digests};
use wirecade_link::packet::{MAX_PAYLOAD, Payload};
use wirecade_scene::{Frame, Image};

use self::memory::{Asset, Memory, Outlook, Urgency};
use self::mosaic::Mosaic;
use self::pixels::Painter;
use self::scenes::{Director, Leeway};
use self::sound::Conductor;
use crate::{Buzzer, Figures, Visual};

/// The host's copies are as large as any board's can be.
const SLOTS: usize = u8::MAX as usize;
type Store = wirecade_link::Store<SLOTS, { Capacities::MOST_MEMORY as usize }, u32>;
type Replica = wirecade_link::replica::Replica<{ u8::MAX as usize }, SLOTS>;
type RangeEncoder = wirecade_link::coder::Encoder<Vec<u8>>;

/// An acknowledgement of keys waits this long for a frame to ride in.
const KEYS_WAIT: Duration = Duration::from_millis(20);

/// For this long after a frame, another is expected, and what is fetched ahead must leave room for it.
const LIVELY: Duration = Duration::from_millis(40);
const ROOM_FOR_A_FRAME: usize = 48;
/// Between frames, a packet fetched ahead holds the wire for about 1/125 s, but is not so short as to be all framing.
const AHEAD_PACKETS_A_SECOND: usize = 125;
const SHORTEST_AHEAD: usize = 12;

/// A tick that has waited this long for the wire has no time to spare.
const HELD_UP: Duration = Duration::from_millis(3);

/// At this rate or under, a column of tile blocks takes most of a tick.
const SLOW_BAUD: u32 = 38_400;

/// A wire that frames fill still fetches a packet ahead this often.
const STARVED: Duration = Duration::from_millis(150);

/// A board that holds a part of the scene can merge few frames, so the host does once it is this far behind. Four of
/// them may only be waiting for its next status.
const MOST_BEHIND: usize = 7;

/// One tick of the game.
pub struct Offer {
    pub number: u64,
    pub at: Duration,
    pub visual: Visual,
    pub buzzer: Buzzer,
}

impl Offer {
    fn ahead(&self) -> Option<&[Image]> {
        self.visual.scene().map(|scene| &scene.ahead[..])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carries {
    /// The end of this offer's frame.
    Frame(u64),
    Upload,
    Reset,
    Other,
}

pub struct Packet {
    pub payload: Payload,
    pub carries: Carries,
    /// The board's once it has applied this, if they change.
    pub digests: Option<Digests>,
}

impl Packet {
    pub const EMPTY: Self = Self { payload: Payload::new(), carries: Carries::Other, digests: None };
}

/// A chance to send a packet.
pub struct Opening<'a> {
    pub now: Duration,
    /// In the board's inbox. A longer packet has to wait.
    pub room: usize,
    /// Frames that the board has not been heard to apply.
    pub frames_behind: usize,
    pub baud: u32,
    /// Whether the panel's settings let it scroll.
    pub scrolls: bool,
    /// The board's clock at a time, once that is known.
    pub board_ms: &'a dyn Fn(Duration) -> Option<i64>,
}

impl Opening<'_> {
    fn leeway(&self, offered: Duration) -> Leeway {
        match self.baud {
            _ if self.now >= offered + HELD_UP => Leeway::None,
            ..=SLOW_BAUD => Leeway::Little,
            _ => Leeway::Ample,
        }
    }
}

/// What a frame goes as: passes of edits, and then pixels for whatever those cannot hold.
enum Part {
    Pass,
    /// From what the LCD holds by then, if that is known, to the frame.
    Pixels(Option<Arc<Frame>>, Arc<Frame>),
}

pub struct Encoder {
    memory: Memory,
    director: Director,
    painter: Painter,
    mosaic: Mosaic,
    /// What the LCD will show once all that is under way has been applied, if that is known.
    shown: Option<Visual>,
    conductor: Conductor,
    /// Encoded, and so bound to go next.
    ready: VecDeque<Packet>,
    /// The latest offer, and whether it has yet to be taken up.
    latest: Option<Arc<Offer>>,
    waiting: bool,
    /// The latest offer names other things ahead than the last one that was taken up.
    looks_further: bool,
    /// The offer whose next part waits for its images, or for its workspace.
    loading: Option<(Arc<Offer>, Part)>,
    keys_seen: Option<(u8, Duration)>,
    framed_at: Option<Duration>,
    fetched_at: Duration,
    /// A packet has been fetched ahead since the last frame.
    has_fetched: bool,
}

impl Encoder {
    pub fn new(capacities: Capacities) -> Self {
        Self {
            memory: Memory::new(capacities),
            director: Director::new(capacities),
            painter: Painter::default(),
            mosaic: Mosaic::new(capacities),
            shown: None,
            conductor: Conductor::default(),
            ready: VecDeque::new(),
            latest: None,
            waiting: false,
            looks_further: false,
            loading: None,
            keys_seen: None,
            framed_at: None,
            fetched_at: Duration::ZERO,
            has_fetched: false,
        }
    }

    pub fn digests(&self) -> Digests {
        Digests::of(&self.director.replica, &self.memory.store)
    }

    pub fn offer(&mut self, offer: Arc<Offer>, figures: &mut Figures) {
        let last = self.latest.as_ref();
        self.looks_further |=
            last.is_none_or(|last| last.ahead() != offer.ahead() || last.buzzer.ahead != offer.buzzer.ahead);
        figures.frames_merged += u64::from(self.waiting && last.is_some_and(|last| last.visual != offer.visual));
        self.conductor.offer(&offer);
        (self.latest, self.waiting) = (Some(offer), true);
    }

    pub fn acknowledge_keys(&mut self, seen: u8, now: Duration) {
        self.keys_seen = Some((seen, self.keys_seen.map_or(now, |(_, since)| since)));
    }

    /// The board's LCD has shown something else, and its buzzer has stopped.
    pub fn repaint(&mut self) {
        self.director.forget_lcd();
        self.loading = None;
        self.painter.abandon(&mut self.memory);
        self.shown = None;
        self.conductor.forget();
        self.waiting = self.latest.is_some();
    }

    /// Starts the scene afresh at both ends, and with `store` the images and tunes too.
    pub fn reset(&mut self, store: bool) {
        self.memory.reset(store);
        self.director.reset();
        self.repaint();
        let mut payload = Payload::new();
        Command::Reset { store }.write(&mut payload);
        let packet = self.packet(payload, Carries::Reset);
        self.ready.push_back(packet);
    }

    pub fn is_loading(&self) -> bool {
        self.looks_further || self.memory.lacks(Urgency::Ahead)
    }

    pub fn is_idle(&self) -> bool {
        !(self.waiting || self.is_loading() || self.painter.is_busy())
            && self.loading.is_none()
            && self.ready.is_empty()
    }

    fn packet(&self, payload: Payload, carries: Carries) -> Packet {
        Packet { payload, carries, digests: Some(self.digests()) }
    }

    pub fn next(&mut self, opening: &Opening, figures: &mut Figures) -> Option<Packet> {
        if self.ready.is_empty() {
            self.work(opening, figures);
            (figures.items, figures.memory) = (self.director.count(), self.memory.store.used());
        }
        self.ready.pop_front().inspect(|packet| self.mosaic.count(packet.payload.len()))
    }

    fn work(&mut self, opening: &Opening, figures: &mut Figures) {
        let starved = opening.now >= self.fetched_at + STARVED && self.loading.is_none();
        if starved && self.fetch_ahead(opening) {
            return;
        }
        let is_behind = self.director.is_partial() && opening.frames_behind >= MOST_BEHIND;
        if self.waiting && self.loading.is_none() && !self.painter.is_busy() && !is_behind {
            self.take_up(opening);
        }
        let mut asides = Payload::new();
        self.conductor.cue(opening, &self.memory, &mut asides);
        let pass = match self.loading.take_if(|_| !self.memory.lacks(Urgency::Drawn)) {
            Some((offer, Part::Pass)) => Some(offer),
            Some((offer, Part::Pixels(old, new))) => {
                self.send_pixels(&offer, old, new, opening, figures);
                None
            }
            None => None,
        };
        let rides = pass.is_some() || !asides.is_empty();
        if let Some((seen, _)) = self.keys_seen.take_if(|&mut (_, since)| rides || opening.now >= since + KEYS_WAIT) {
            Command::KeysSeen(seen).write(&mut asides);
        }

        if let Some(offer) = pass {
            (self.framed_at, self.has_fetched) = (Some(opening.now), false);
            self.send_pass(offer, &asides, figures);
        } else if !asides.is_empty() {
            self.ready.push_back(Packet { payload: asides, ..Packet::EMPTY });
        } else if let Some((payload, carries)) = self.painter.next(&mut self.memory) {
            self.ready.push_back(self.packet(payload, carries));
        } else if self.loading.is_some() {
            self.upload(Urgency::Drawn, MAX_PAYLOAD);
        } else {
            self.fetch_ahead(opening);
        }
    }

    /// Starts on the latest offer.
    fn take_up(&mut self, opening: &Opening) {
        let Some(offer) = self.latest.clone() else { return };
        self.waiting = false;
        if std::mem::take(&mut self.looks_further) {
            self.memory.look_further();
        }
        let offer = self.mosaic.recover(offer, opening.scrolls);
        let Visual::Scene(scene) = &offer.visual else { return self.plan_picture(offer) };
        self.director.take_up(scene, &self.memory, opening.scrolls, opening.leeway(offer.at));
        self.shown = Some(offer.visual.clone());
        self.plan_scene(offer);
    }

    /// Plans the memory for the next part of a scene's frame, or if none is left for what lies ahead.
    fn plan_scene(&mut self, offer: Arc<Offer>) {
        let outlook = offer.visual.scene().map(|scene| self.director.outlook(scene)).unwrap_or_default();
        let sounding = self.conductor.tunes();
        if let Some([old, new]) = self.director.take_overflow() {
            let workspace = self.memory.workspace_beside();
            if self.memory.plan([workspace], outlook, sounding, &offer.buzzer.ahead) {
                self.loading = Some((offer, Part::Pixels(Some(old.into()), new.into())));
            } else {
                self.director.forget_lcd();
            }
        } else {
            self.memory.plan(self.director.images().cloned().map(Asset::Image), outlook, sounding, &offer.buzzer.ahead);
            self.loading = self.director.is_busy().then_some((offer, Part::Pass));
        }
    }

    /// A board with no room for a workspace is sent nothing.
    fn plan_picture(&mut self, offer: Arc<Offer>) {
        let workspace = self.memory.whole_workspace(self.conductor.tunes());
        if self.memory.plan([workspace], Outlook::default(), self.conductor.tunes(), &offer.buzzer.ahead) {
            let new = offer.visual.render();
            let old = self.shown.replace(Visual::Picture(new.clone())).map(|shown| shown.render());
            self.director.forget_lcd();
            self.loading = Some((offer, Part::Pixels(old, new)));
        }
    }

    fn send_pass(&mut self, offer: Arc<Offer>, asides: &[u8], figures: &mut Figures) {
        let encoded = self.director.encode(&mut self.memory, asides, |payload, replica, store, whole| {
            let carries = if whole { Carries::Frame(offer.number) } else { Carries::Other };
            figures.frames_sent += u64::from(whole);
            self.ready.push_back(Packet { payload, carries, digests: Some(Digests::of(replica, store)) });
        });
        if encoded.is_err() {
            self.reset(false);
            self.waiting = false;
            return self.plan_picture(offer);
        }
        self.memory.mark_shown(self.director.replica.picture().items);
        // The images of the items that have just gone may be in the way of what lies ahead.
        if self.director.is_busy() || self.memory.is_short() {
            self.plan_scene(offer);
        }
    }

    fn send_pixels(
        &mut self,
        offer: &Offer,
        old: Option<Arc<Frame>>,
        new: Arc<Frame>,
        opening: &Opening,
        figures: &mut Figures,
    ) {
        // A scene has had its chance to pan, and another would take the LCD from under the board's items.
        let may_scroll = opening.scrolls && offer.visual.scene().is_none();
        if self.painter.start(offer.number, old.as_deref(), new, may_scroll) {
            (figures.frames_sent, figures.frames_as_pixels) = (figures.frames_sent + 1, figures.frames_as_pixels + 1);
            self.framed_at = Some(opening.now);
        }
        self.director.spoil();
    }

    /// Returns whether it made a packet.
    fn fetch_ahead(&mut self, opening: &Opening) -> bool {
        let is_lively = self.framed_at.is_some_and(|at| opening.now < at + LIVELY);
        // An upload takes the board up to two milliseconds, and a scrolling frame leaves it time for one.
        if is_lively && self.director.is_scrolling() && self.has_fetched {
            return false;
        }
        self.fetched_at = opening.now;
        if let Some(payload) = self.memory.make_way_for_snapshots() {
            self.ready.push_back(self.packet(payload, Carries::Upload));
            return true;
        }
        if !is_lively {
            return self.upload(Urgency::Ahead, MAX_PAYLOAD);
        }
        let length = (opening.baud as usize / 10 / AHEAD_PACKETS_A_SECOND).clamp(SHORTEST_AHEAD, MAX_PAYLOAD);
        self.has_fetched = opening.room >= length + ROOM_FOR_A_FRAME && self.upload(Urgency::Ahead, length);
        self.has_fetched
    }

    fn upload(&mut self, urgency: Urgency, length: usize) -> bool {
        let Some(upload) = self.memory.upload(urgency, length) else { return false };
        if upload.spoils_screen {
            self.director.spoil();
        }
        self.ready.push_back(self.packet(upload.payload, Carries::Upload));
        true
    }
}
