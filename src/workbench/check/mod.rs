//! `check`: finds what is wrong with files of every kind, through the same parsers that the game loads them with.

mod budget;
mod kind;
mod references;
mod stage;

use std::collections::HashSet;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::thread;

use bevy::prelude::*;
pub use wirecade_host::simulation::BoardLoad;

pub use self::budget::board_load;
use self::kind::FileKind;
pub use self::kind::FileList;
pub use self::stage::Checked;
use super::drawing;
use crate::console::sound::Melody;
use crate::content::{Content, File, Library, Reader, Roots};
use crate::drawcode::{Atlas, Faults, Sheet, Skin};
use crate::screens::Tale;
use crate::source::Report;
use crate::stage::{Games, Run};

/// Each thread reads the art for itself, which pays only over several files.
const FILES_A_THREAD: usize = 8;

/// What a check found.
#[derive(Default)]
pub struct Findings {
    pub files: usize,
    pub report: Report,
    /// The stages that have no error.
    pub stages: Vec<Checked>,
}

/// Checks every file of a listing. A problem that several files lead to, such as a shared atlas's, is reported once.
pub fn check(games: Games, listing: FileList) -> Findings {
    let mut findings = Findings { report: listing.problems, ..default() };
    for (roots, files) in listing.projects {
        findings.files += files.len();
        for (report, stage) in check_project(games, &roots, &files) {
            findings.report.extend(report);
            findings.stages.extend(stage);
        }
    }
    findings.report = findings.report.without_repeats();
    findings
}

/// What each file holds, in their order. They are dealt out to a thread for each core.
fn check_project(games: Games, roots: &Roots, files: &[File]) -> Vec<(Report, Option<Checked>)> {
    let listed: HashSet<_> = files.iter().collect();
    let threads = thread::available_parallelism().map_or(1, usize::from).min(files.len().div_ceil(FILES_A_THREAD));
    // Stages and their runs alternate, so each thread takes a pair in its turn.
    let dealt = |first| files.iter().enumerate().filter(move |(index, _)| index / 2 % threads == first);
    let work = |first| {
        let mut project = Project::new(games, roots.clone());
        Vec::from_iter(dealt(first).map(|(index, file)| (index, project.check(file, &listed))))
    };
    let mut found: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || work(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
    });
    found.sort_by_key(|(index, _)| *index);
    found.into_iter().map(|(_, found)| found).collect()
}

/// Files that share their assets. One world draws all their stages, so each skin is read once.
struct Project {
    games: Games,
    roots: Roots,
    app: App,
}

impl Project {
    fn new(games: Games, roots: Roots) -> Self {
        let mut app = drawing::app(&games, roots.clone());
        app.insert_resource(Faults::unprinted());
        Self { games, roots, app }
    }

    fn check(&mut self, file: &File, listed: &HashSet<&File>) -> (Report, Option<Checked>) {
        let mut sound = None;
        let read_with = |own, other| listed.contains(&file.with_suffix(own, other));
        let outcome = match FileKind::of(file) {
            Some(FileKind::Script) => Ok(self.content::<Skin>(file)),
            Some(FileKind::Tune) => Ok(self.content::<Melody>(file)),
            Some(FileKind::Story) => Ok(self.parse::<Tale>(file)),
            Some(FileKind::Atlas) if read_with(Atlas::SUFFIX, Skin::SUFFIX) => Ok(default()),
            Some(FileKind::Atlas) => Ok(self.parse::<Atlas>(file)),
            Some(FileKind::Run) if read_with(".run", ".ron") => Ok(default()),
            Some(FileKind::Run) => self.lone_run(file),
            Some(FileKind::Sheet) => self.sheet(file),
            Some(FileKind::Stage | FileKind::Pack) | None => self.stage(file).map(|(checked, report)| {
                sound = (!report.has_errors()).then_some(checked);
                report
            }),
        };
        (outcome.unwrap_or_else(|report| report), sound)
    }

    fn library<T: Content>(&self) -> &Library<T> {
        self.app.world().resource()
    }

    /// Reads a file through its library, if that knows it by name, so that the stages which use it find it there.
    fn content<T: Content<Context = ()>>(&self, file: &File) -> Report {
        let (library, name) = (self.library::<T>(), file.name::<T>());
        if library.file(&name) != *file {
            return self.parse::<T>(file);
        }
        library.load(&name).err().unwrap_or_else(|| library.warnings(&name))
    }

    fn parse<T: Content<Context = ()>>(&self, file: &File) -> Report {
        let loaded = self.roots.load::<T>(file);
        loaded.value.err().unwrap_or(loaded.warnings)
    }

    fn sheet(&self, file: &File) -> Result<Report, Report> {
        let decoded = Sheet::read(file, &mut Reader::new(&self.roots));
        decoded.map(|_| default()).map_err(|message| Report::error(self.path(file), message))
    }

    /// A run that is named without its stage is still played on it, if it is there.
    fn lone_run(&self, file: &File) -> Result<Report, Report> {
        let source = Reader::new(&self.roots).text(file)?;
        match self.stage_beside(file) {
            Some(stage) => Ok(stage::staleness(&stage, &Run::parse_for(&source, Some(&stage))?, &source)),
            None => Run::parse(&source).map(|_| default()),
        }
    }

    fn path(&self, file: &File) -> PathBuf {
        self.roots.path(file)
    }
}
