//! The walks that take the board from one list of items to another.

use bevy_platform::collections::HashMap;
use wirecade_link::Slot;
use wirecade_link::message::{Command, Sink};
use wirecade_link::packet::Payload;
use wirecade_link::pass::Pass;
use wirecade_link::replica::FrameStart;
use wirecade_scene::Item;

use super::diff::{Diff, Key};
use super::writer::{Overflow, Writer};
use crate::encoder::{Replica, Store};

/// An item as the board names it.
pub type Placed = Item<Slot>;

#[derive(Clone, Copy)]
pub struct Row {
    pub key: Key,
    pub item: Placed,
    /// If the board has it already, it is left just as it is.
    pub rests: bool,
    /// It has changed since the board got it, or something has changed around it, and so it is likely to be needed again.
    pub is_in_use: bool,
}

/// One pass, as the lists that the board goes through.
pub struct Script {
    /// `None` for plain edits. Its swaps are yet to be counted.
    pub pass: Option<Pass>,
    pub partial: bool,
    /// What the board has now.
    pub held: Vec<Row>,
    /// What it must hold before it paints, if that is not what it has.
    pub swap: Option<Vec<Row>>,
    pub after: Vec<Row>,
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Keep(&'a Row),
    Insert(&'a Row),
    Remove(&'a Row),
}

impl<'a> Step<'a> {
    pub fn newcomer(&self) -> Option<&'a Row> {
        if let Self::Insert(row) = *self { Some(row) } else { None }
    }
}

impl Script {
    /// The first packet carries `asides`.
    pub fn write(
        &self,
        mut writer: Writer<impl FnMut(Payload, &Replica, &Store, bool)>,
        diff: &Diff,
        asides: &[u8],
    ) -> Result<(), Overflow> {
        let swaps = self.swaps();
        if let Some(pass) = self.pass.map(|pass| Pass { swaps: swaps.len() as u8, ..pass }) {
            // It goes first, where a board that is behind looks before it merges two frames.
            Command::Pass(pass).write(&mut writer.packet.commands);
            writer.replica.announce(pass);
        }
        writer.packet.commands.put(asides);
        if !swaps.is_empty() {
            let depths = diff.entries.iter().map(|entry| entry.key).zip(0..).collect();
            for (number, swap) in (1..).zip(&swaps) {
                writer.swap(swap, number == swaps.len(), &depths)?;
            }
        }
        let start = FrameStart { background: diff.background, scroll: diff.scrolled, pan: diff.pan };
        writer.walk(&start, &walk(self.swap.as_ref().unwrap_or(&self.held), &self.after, |_, _| true), self.partial)?;
        writer.close_packet(true)
    }

    /// One for the items that go, and then one for those that come into their room.
    fn swaps(&self) -> Vec<Vec<Step<'_>>> {
        let Some(swap) = &self.swap else { return Vec::new() };
        let steps = walk(&self.held, swap, |old, new| old.item == new.item);
        let without = |left_out: fn(&Step) -> bool| steps.iter().copied().filter(|step| !left_out(step)).collect();
        let comes: Vec<_> = without(|step| matches!(step, Step::Remove(_)));
        if comes.len() == steps.len() {
            vec![comes]
        } else {
            vec![without(|step| matches!(step, Step::Insert(_))), comes]
        }
    }
}

/// From `old` to `new`, whose rows keep their order.
fn walk<'a>(old: &'a [Row], new: &'a [Row], can_stay: impl Fn(&Row, &Row) -> bool) -> Vec<Step<'a>> {
    let places: HashMap<_, _> = old.iter().map(|row| row.key).zip(0..).collect();
    let (mut steps, mut next, mut newcomers) = (Vec::new(), 0, Vec::new());
    for row in new {
        match places.get(&row.key).filter(|&&index| can_stay(&old[index], row)) {
            Some(&index) => {
                steps.extend(old[next..index].iter().map(Step::Remove).chain(newcomers.drain(..)));
                steps.push(Step::Keep(row));
                next = index + 1;
            }
            None => newcomers.push(Step::Insert(row)),
        }
    }
    steps.extend(old[next..].iter().map(Step::Remove).chain(newcomers));
    steps
}
