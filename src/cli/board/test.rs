//! `wirecade board test`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use wirecade_host::session::RATES;
use wirecade_host::simulation::BoardProfile;
use wirecade_link::{BASE_BAUD, Button, ButtonSet, Identity, VERSION};
use wirecade_plugin::{Bridge, Buzzer, LinkOptions, LinkState, LinkStatus, Target};
use wirecade_scene::Scene;

use super::{card, panel};

const TICK: Duration = Duration::from_millis(16);

/// For the link to come up at a rate, or for a scene to load.
const PATIENCE: Duration = Duration::from_secs(4);
const TRAFFIC: Duration = Duration::from_secs(1);
const FIRST_PICTURE: Duration = Duration::from_millis(600);
const SCALE: Duration = Duration::from_millis(2200);

const LOOK_FOR: &str = "\
A card should have slid into place on the LCD: red, green, blue and white bars above three greys, on black, with a
white square at the top left.
If it does not, run `wirecade board panel` with the option for what you see, and test again:
  upside down            --flipped on
  mirror writing         --mirrored on
  on white, not black    --inverted on
  RED on a blue bar      --swap-red-blue on, or --st7789 on if the writing is also mirrored
  in two halves          --scroll off
  speckled, or blank     --spi-mhz 18, or 9";

#[derive(clap::Args)]
pub struct Args {
    /// A serial port, or `auto`
    port: String,
    /// How long to wait for each key; 0 leaves the keys out
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    wait: u32,
}

struct Test {
    bridge: Bridge,
    options: LinkOptions,
    scene: Scene,
    faults: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let settings = super::settings();
    let options = LinkOptions { baud: Some(BASE_BAUD), panel: settings.panel.into() };
    let bridge = Bridge::open(Target::named(&args.port, settings.adapter), options)?;
    let mut test = Test { bridge, options, scene: Scene::default(), faults: Vec::new() };
    let out = &mut io::stdout();

    let Identity { firmware: [major, minor, patch], capacities } = test.meet()?;
    writeln!(out, "firmware {major}.{minor}.{patch}, protocol {VERSION}")?;
    let alike = BoardProfile::ALL.into_iter().filter(|profile| profile.capacities() == capacities);
    let names: Vec<_> = alike.map(BoardProfile::name).collect();
    writeln!(out, "board: {}", if names.is_empty() { "another port".into() } else { names.join(" or ") })?;
    writeln!(
        out,
        "capacities: {} items, {} bytes of images and tunes in {} slots, an inbox of {} bytes",
        capacities.items, capacities.memory, capacities.slots, capacities.inbox
    )?;
    writeln!(out, "panel: {}", panel::describe(settings.panel))?;
    if let Some(adapter) = test.bridge.port().and_then(|port| port.adapter)
        && let Err(error) = super::change_settings(|settings| settings.adapter = Some(adapter))
    {
        eprintln!("the adapter will not be remembered: {error:#}");
    }

    writeln!(out, "\n   baud  packets  errors  error rate  round trip")?;
    RATES.into_iter().rev().try_for_each(|baud| test.measure(baud, out))?;

    test.scene = Scene::default();
    ensure!(test.tune(BASE_BAUD), "{}", test.bridge.status());
    for (tick, picture) in card::slide().enumerate() {
        test.bridge.show(picture, Buzzer::default());
        std::thread::sleep(if tick == 0 { FIRST_PICTURE } else { TICK });
    }
    test.scene = card::card(ButtonSet::NONE, ButtonSet::NONE);
    ensure!(test.tune(BASE_BAUD), "{}", test.bridge.status());
    writeln!(out, "\n{LOOK_FOR}\n\nThe buzzer should now play a rising scale of eight notes.")?;
    test.bridge.show(test.scene.clone(), Buzzer { effect: Some(card::scale()), ..Buzzer::default() });
    test.play(SCALE, |_| false);

    if args.wait > 0 {
        test.ask_for_keys(Duration::from_secs(args.wait.into()), out)?;
    }
    ensure!(test.faults.is_empty(), "the board did not pass:\n  {}", test.faults.join("\n  "));
    Ok(writeln!(out, "\nThe link{} passed.", if args.wait > 0 { " and the keys" } else { "" })?)
}

impl Test {
    /// Offers the scene each tick until `done`, and returns whether that came within `limit`.
    fn play(&mut self, limit: Duration, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        self.offer();
        within(limit, || {
            let is_done = done(self);
            self.offer();
            is_done
        })
    }

    fn offer(&mut self) {
        self.bridge.show(self.scene.clone(), Buzzer::default());
    }

    fn meet(&mut self) -> Result<Identity> {
        self.play(PATIENCE, |test| test.bridge.status().is_connected());
        match self.bridge.status() {
            LinkStatus { state: LinkState::Connected, board: Some(identity), .. } => Ok(identity),
            status => bail!("{status}"),
        }
    }

    /// Returns whether the link came up at `baud`, with the scene loaded.
    fn tune(&mut self, baud: u32) -> bool {
        self.bridge.set_options(LinkOptions { baud: Some(baud), ..self.options });
        self.play(PATIENCE, |test| {
            let status = test.bridge.status();
            status.is_connected() && status.baud == baud && !status.loading
        })
    }

    fn measure(&mut self, baud: u32, out: &mut impl Write) -> io::Result<()> {
        self.scene = Scene::default();
        if !self.tune(baud) {
            return writeln!(out, "{baud:7}  the adapter or the cable does not carry this rate");
        }
        // The round trip is timed by a heartbeat, which goes only on an idle wire.
        within(PATIENCE, || self.bridge.status().figures.round_trip.is_some());
        let before = self.bridge.status().figures;
        self.play(TRAFFIC, |test| {
            test.scene = card::noise();
            false
        });
        let after = self.bridge.status().figures;
        let (packets, errors) = (after.packets_sent - before.packets_sent, after.errors - before.errors);
        let percent = 100.0 * errors as f64 / packets.max(1) as f64;
        let trip = after
            .round_trip
            .or(before.round_trip)
            .map_or("none".into(), |trip| format!("{:.1} ms", trip.as_secs_f64() * 1e3));
        // The link steps down from the faster rates by itself, but has nowhere to go from this one.
        if baud == BASE_BAUD && (percent > 5.0 || after.drops > before.drops) {
            self.faults
                .push(format!("the link is unsound at {baud} baud; check the ground wire, and shorten the cable"));
        }
        writeln!(out, "{baud:7}  {packets:7}  {errors:6}  {percent:9.1}%  {trip:>10}")
    }

    fn ask_for_keys(&mut self, patience: Duration, out: &mut impl Write) -> Result<()> {
        let (mut held, mut tried) = (ButtonSet::NONE, ButtonSet::NONE);
        self.bridge.take_buttons().into_iter().for_each(|key| held.set(key.button, key.pressed));
        writeln!(out)?;
        for wanted in Button::ALL {
            write!(out, "Press {}: ", wanted.name())?;
            out.flush()?;
            // A key that was already down is stuck, and must not spoil the test of the others.
            let (stuck, mut pressed) = (held, ButtonSet::NONE);
            self.play(patience, |test| {
                for key in test.bridge.take_buttons() {
                    held.set(key.button, key.pressed);
                    pressed.set(key.button, key.pressed || pressed.contains(key.button));
                    test.scene = card::card(held, tried | pressed);
                }
                !pressed.is_empty() && held.minus(stuck).is_empty()
            });
            tried = tried | pressed;
            let status = self.bridge.status();
            ensure!(status.is_connected(), "{status}");
            let fault = diagnose(wanted, pressed, held);
            writeln!(out, "{}", fault.as_deref().unwrap_or("ok"))?;
            self.faults.extend(fault.map(|fault| format!("{}: {fault}", wanted.name())));
        }
        Ok(())
    }
}

/// Asks `done` after each tick, and returns whether it held within `limit`.
fn within(limit: Duration, mut done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < limit {
        std::thread::sleep(TICK);
        if done() {
            return true;
        }
    }
    false
}

/// What is wrong with a key, given those that went down while it was asked for and those that are down now.
fn diagnose(wanted: Button, pressed: ButtonSet, held: ButtonSet) -> Option<String> {
    let [own, other] =
        [true, false].map(|on_m3_mini| wanted.pin(on_m3_mini)).map(|(port, number)| format!("P{port}{number}"));
    let pin = if own == other { own } else { format!("{own} ({other} on any board but the M3-MINI)") };
    if held.contains(wanted) {
        Some(format!("it stays down; look for a short from {pin} to ground"))
    } else if pressed.is_empty() {
        Some(format!("nothing came; its switch should join {pin} to ground"))
    } else if pressed != wanted.into() {
        let names: Vec<_> = pressed.iter().map(Button::name).collect();
        Some(format!("the board saw {}; this key belongs on {pin}, alone", names.join(" and ")))
    } else {
        None
    }
}
