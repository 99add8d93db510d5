//! When the stage ticks, and with which buttons.

use bevy::prelude::*;
use wirecade_plugin::{LinkState, LinkStatus};

use super::{Phase, RunFeed, Session, Stepping, finish};
use crate::console::sound::{Effect, Music};
use crate::console::{Aid, Origin, Pace, Pad, Settings, Turn};
use crate::content::ContentState;
use crate::drawcode::{Align, Backstage, Draw, DrawStep, Edge, Face, Text};
use crate::geometry::SCREEN_SIZE;
use crate::screens::{Act, AddPage, Canvas, Opening, Page, Visit, ink};
use crate::tick::{Button, ButtonSet, Buttons, Now, Outcome, Tick};
use crate::units::Ticks;

/// The link's thread needs a moment to see a new stage before its status can speak of it.
const LEAST_LOADING: u32 = 3;
/// Twice what the board's whole memory takes at 9,600 baud.
const MOST_LOADING: u32 = 20 * 60;
const LOADING_SHOWN_AFTER: u32 = 120;
/// The turns for which each number of a count-in shows.
const BEAT: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Feed>()
        .add_page(Page::PLAY, play)
        .add_page(Page::ATTRACT, demonstrate)
        .configure_sets(FixedUpdate, Turn::Feed.run_if(is_live))
        .configure_sets(Draw, DrawStep::Place.run_if(has_news))
        .add_systems(FixedUpdate, (tick, set_backstage, set_pace).chain().in_set(Turn::Play))
        // A stage from the command line is spawned while the content loads, and must still be news at its first turn.
        .add_systems(FixedUpdate, rest.after(Turn::Draw).run_if(in_state(ContentState::Ready)));
}

/// The hero's buttons for the coming tick.
#[derive(Resource, Default)]
pub struct Feed(pub ButtonSet);

impl Phase {
    pub(super) fn opening(opening: Opening) -> Self {
        match opening {
            Opening::AtOnce => Self::Playing,
            Opening::FirstPress => Self::Ready,
            Opening::CountIn => Self::CountIn(3 * BEAT),
        }
    }
}

fn is_live(session: Option<Res<Session>>, run: Option<Res<RunFeed>>) -> bool {
    run.is_none() && session.is_some_and(|session| session.ticks && !session.is_demo())
}

/// Looks react to what a tick did, and must not react to it twice.
fn has_news(session: Option<Res<Session>>, now: Res<Now>) -> bool {
    let is_waiting =
        |session: &Session| now.0 == Ticks::ZERO && (session.is_loading() || session.phase == Phase::Ready);
    session.is_none_or(|session| session.ticks || session.respawned || is_waiting(&session))
}

fn play(
    mut commands: Commands,
    mut session: If<ResMut<Session>>,
    (pad, link, visit, now): (Res<Pad>, Res<LinkStatus>, Res<Visit>, Res<Now>),
    (mut feed, mut canvas): (ResMut<Feed>, ResMut<Canvas>),
    mut effects: MessageWriter<Effect>,
) {
    let resumed = now.0 > Ticks::ZERO;
    let resumption = if session.cabinet.count_in { Opening::CountIn } else { Opening::AtOnce };
    let counted_in = Phase::opening(if resumed { resumption } else { session.opening });
    let lingering = matches!(session.phase, Phase::Lingering(_));
    if visit.ticks == 0 && resumed && !lingering {
        // The board may have lost its images during the pause.
        session.phase = if link.is_connected() { Phase::Loading(0) } else { counted_in };
    }
    let cut_off = pad.origin == Origin::Board && !link.is_connected();
    if pad.restart {
        return commands.queue(Act::from(session.launch()));
    } else if !lingering && (pad.pressed(Button::B) || cut_off && !session.is_loading()) {
        effects.write(Effect::new("arcade/pause"));
        return commands.queue(crate::screens::pages::pause());
    }

    feed.0 = pad.live().without(Button::B);
    // Stepping, or placing the hero, is as good as a press.
    let is_driven = session.stepping != Stepping::Running || session.run.is_none();
    if session.phase == Phase::Ready && (!feed.0.is_empty() || is_driven) {
        session.phase = Phase::Playing;
    }
    match session.phase {
        Phase::Loading(turns) => {
            let impatient = pad.origin == Origin::Desktop && pad.pressed(Button::A);
            let waits = cut_off || is_loading(&link, turns) && !impatient;
            session.phase = if waits { Phase::Loading(turns.saturating_add(1)) } else { counted_in };
            if turns > LOADING_SHOWN_AFTER {
                canvas.fill("Bar", IRect::new(0, 225, SCREEN_SIZE.x, SCREEN_SIZE.y));
                canvas.text(Text::new("Waiting for the board").align(Align::Centre).at(ivec2(160, 226)));
            }
        }
        Phase::Ready => {
            let prompt = Text::new(canvas.expand("{left} {right} or {a} starts the clock")).edge(Edge::Outline);
            canvas.text(prompt.colour(ink::BRIGHT).align(Align::Centre).at(ivec2(160, 24)));
        }
        Phase::CountIn(turns) => {
            session.phase = if turns > 1 { Phase::CountIn(turns - 1) } else { Phase::Playing };
            if turns.is_multiple_of(BEAT) {
                effects.write(Effect::new("arcade/move"));
            }
            let number = Text::new(turns.div_ceil(BEAT).to_string()).face(Face::Title).edge(Edge::Outline);
            canvas.text(number.colour(ink::GOLD).align(Align::Centre).at(ivec2(160, 100)));
        }
        Phase::Playing | Phase::Lingering(_) => {
            session.ticks = session.stepping != Stepping::Stopped;
            if session.stepping == Stepping::Once {
                session.stepping = Stepping::Stopped;
            }
        }
    }
}

fn is_loading(link: &LinkStatus, turns: u32) -> bool {
    let expected = link.state == LinkState::Searching || link.is_connected() && (link.loading || turns < LEAST_LOADING);
    expected && turns < MOST_LOADING
}

fn demonstrate(mut session: If<ResMut<Session>>, link: Res<LinkStatus>, now: Res<Now>, mut feed: ResMut<Feed>) {
    if let Phase::Loading(turns) = session.phase {
        session.phase = if is_loading(&link, turns) { Phase::Loading(turns + 1) } else { Phase::Playing };
        return;
    }
    feed.0 = session.demo().map_or(ButtonSet::NONE, |run| run.buttons_at(now.0 + Ticks(1)));
    session.ticks = true;
}

fn tick(world: &mut World) {
    let (held, pace) = (world.resource::<Feed>().0, *world.resource::<Pace>());
    let aid = if world.contains_resource::<RunFeed>() { Aid::RunFile } else { Aid::at_speed(pace.percent) };
    let Some(mut session) = world.get_resource_mut::<Session>().filter(|session| session.ticks) else { return };
    let (hero, playing) = (session.hero, session.phase == Phase::Playing);
    if playing {
        session.aid = session.aid.max(aid);
        session.run.iter_mut().for_each(|run| run.push(held));
        // Going a tick at a time is more help than any record allows.
        if session.stepping != Stepping::Running {
            session.aid = session.aid.max(Aid::SlowSpeed);
        }
    }
    step(world, hero, held);
    if playing && world.get::<Outcome>(hero).is_some_and(|outcome| !outcome.is_running()) {
        finish::conclude(world);
    } else if let Phase::Lingering(left) = &mut world.resource_mut::<Session>().phase {
        *left = left.saturating_sub(1);
    }
}

pub(super) fn step(world: &mut World, hero: Entity, held: ButtonSet) {
    if let Some(mut buttons) = world.get_mut::<Buttons>(hero) {
        buttons.feed(held);
    }
    world.run_schedule(Tick);
}

fn set_backstage(
    session: Option<Res<Session>>,
    (page, now): (Res<State<Page>>, Res<Now>),
    mut backstage: ResMut<Backstage>,
    mut music: ResMut<Music>,
) {
    let Some(session) = session else {
        backstage.set_if_neq(Backstage::Live);
        return;
    };
    let shown = [Page::PLAY, Page::ATTRACT].contains(&page) || **page == Page::PAUSE && session.shown_in_pause;
    // What was drawn while the board loaded is already the first tick's picture.
    let drawn_ahead = now.0 == Ticks(1) && !session.respawned;
    let is_ready = session.phase == Phase::Ready && **page == Page::PLAY;
    backstage.set_if_neq(match shown {
        true if is_ready || session.ticks && !drawn_ahead => Backstage::Live,
        true => Backstage::Frozen,
        false => Backstage::Hidden,
    });
    if shown || **page == Page::PAUSE {
        music.set_paused(!session.ticks && !is_ready);
    }
}

/// Menus keep their full speed.
fn set_pace(page: Res<State<Page>>, settings: Res<Settings>, run: Option<Res<RunFeed>>, mut pace: ResMut<Pace>) {
    let assisted = **page == Page::PLAY && run.is_none();
    pace.set_if_neq(if assisted { Pace { percent: settings.speed } } else { Pace::FULL });
}

fn rest(mut commands: Commands, mut session: If<ResMut<Session>>) {
    (session.ticks, session.respawned) = (false, false);
    if session.phase == Phase::Lingering(0) {
        commands.queue(finish::leave);
    }
}
