//! The editor's window: the toolbar, the palette and the status bar round the canvas.

use bevy_egui::egui::{self, Button, CentralPanel, ComboBox, Frame, Panel, RichText, ScrollArea, Ui};

use super::canvas::tint;
use super::controls::Shortcut;
use super::draft::FileState;
use super::gesture::{self, Tool};
use super::{Departure, Workspace};
use crate::source::{Report, Severity};
use crate::stage::Role;
use crate::workbench::pen::{self, Colour, GOLD, MIST, WHITE};
use crate::workbench::solver::Verdict;

const GOOD: Colour = pen::colour(Role::Goal);
const BAD: Colour = [0xff, 0x80, 0x78];
const GRIDS: [i32; 5] = [1, 2, 4, 8, 16];

impl Workspace {
    pub(super) fn show(&mut self, context: &egui::Context) -> Option<Departure> {
        let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
        let mut ui = Ui::new(context.clone(), "editor".into(), whole);
        ui.visuals_mut().override_text_color = Some(tint(WHITE, 92));
        let departure =
            Panel::top("toolbar").show(&mut ui, |ui| ui.horizontal_wrapped(|ui| self.toolbar(ui)).inner).inner;
        Panel::bottom("status").exact_size(88.0).resizable(false).show(&mut ui, |ui| self.status(ui));
        Panel::left("side").exact_size(216.0).resizable(false).show(&mut ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                ui.add_enabled_ui(!self.editor.is_locked(), |ui| {
                    self.palette(ui);
                    ui.separator();
                    self.properties.show(ui, &mut self.editor);
                });
            });
        });
        CentralPanel::default().frame(Frame::NONE).show(&mut ui, |ui| self.canvas(ui));
        // A value in the panel is saved once it has been let go of.
        if self.gesture.is_none() && !context.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            self.editor.commit();
        }
        departure
    }

    fn toolbar(&mut self, ui: &mut Ui) -> Option<Departure> {
        let button = |ui: &mut Ui, enabled, label: &str, key: &str| {
            ui.add_enabled(enabled, Button::new(label).shortcut_text(key)).clicked()
        };
        let plays = button(ui, !self.editor.shown().report.has_errors(), "Play from the pointer", "F5");
        let (draft, command) = (self.editor.draft(), if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" });
        let listed = self.editor.selection.iter().any(|place| place.ends_with(']'));
        for (shortcut, enabled, label, key) in [
            (Shortcut::Undo, draft.can_undo(), "Undo", format!("{command}+Z")),
            (Shortcut::Redo, draft.can_redo(), "Redo", format!("{command}+Y")),
            (Shortcut::Duplicate, listed, "Duplicate", format!("{command}+D")),
            (Shortcut::Delete, listed, "Delete", "Del".into()),
            (Shortcut::Fit, true, "Show all", "F".into()),
        ] {
            if button(ui, enabled, label, &key) {
                self.obey(shortcut);
            }
        }
        ComboBox::from_id_salt("grid").width(0.0).selected_text(format!("Snap {}", self.grid)).show_ui(ui, |ui| {
            GRIDS.into_iter().for_each(|grid| _ = ui.selectable_value(&mut self.grid, grid, format!("{grid} px")));
        });
        ui.checkbox(&mut self.shows_art, "Art");
        ui.checkbox(&mut self.shows_route, "Route");
        let leaves = ui.button("Close").clicked();
        plays.then_some(Departure::Play).or(leaves.then_some(Departure::Close))
    }

    fn palette(&mut self, ui: &mut Ui) {
        let toolkit = self.editor.shown().toolkit();
        ui.add_space(4.0);
        ui.selectable_value(&mut self.tool, Tool::Select, "Select and drag   Esc");
        let things =
            toolkit.palette.iter().enumerate().map(|(index, it)| (Tool::Place(index), "■".into(), it.name, it.role));
        let cells = toolkit.map.iter().flat_map(|format| (format.cells)());
        let cells = cells.map(|(symbol, name, role)| (Tool::Paint(symbol), symbol.to_string(), name, role));
        for (title, tools) in [("Place", things.collect::<Vec<_>>()), ("Paint the map", cells.collect())] {
            if tools.is_empty() {
                continue;
            }
            ui.strong(title);
            egui::Grid::new(title).spacing([2.0, 2.0]).show(ui, |ui| {
                for pair in tools.chunks(2) {
                    for (tool, sign, name, role) in pair {
                        let sign = RichText::new(sign).monospace().color(tint(pen::colour(*role), 100));
                        let button = Button::selectable(self.tool == *tool, (sign, *name, egui::Atom::grow()));
                        if ui.add(button.min_size(egui::vec2(98.0, 0.0))).clicked() {
                            self.tool = *tool;
                        }
                    }
                    ui.end_row();
                }
            });
        }
    }

    fn status(&mut self, ui: &mut Ui) {
        let line = |ui: &mut Ui, colour: Colour, text: &str| {
            ui.add(egui::Label::new(RichText::new(text).color(tint(colour, 100))).truncate());
        };
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            if *self.editor.draft().state() == FileState::Invalid && ui.small_button("Mend it here").clicked() {
                self.editor.unlock();
            }
            let (colour, text) = self.file_line();
            line(ui, colour, &text);
        });
        let (colour, text) = self.solver_line();
        line(ui, colour, &text);
        match self.proof.load() {
            Some(load) => line(ui, if load.holds() { GOOD } else { GOLD }, &format!("Board: {load}")),
            None => line(ui, MIST, "Board: ..."),
        }
        let text = self.pointer_line();
        line(ui, MIST, &text);
    }

    fn file_line(&self) -> (Colour, String) {
        let tell = |report: &Report, severity| {
            let problem = report.problems().iter().find(|problem| problem.severity == severity)?;
            Some(problem.short() + &problem.help.iter().map(|help| format!(". {help}")).collect::<String>())
        };
        let (report, name) = (&self.editor.shown().report, self.editor.draft().path().display());
        let error = |report| tell(report, Severity::Error);
        match self.editor.draft().state() {
            FileState::Unreadable(report) => {
                (BAD, format!("Left alone until it is mended: {}", error(report).unwrap_or_default()))
            }
            FileState::Invalid => (BAD, format!("Left alone: {}", error(report).unwrap_or_default())),
            FileState::Open => {
                (self.editor.refusal.as_ref().and_then(error).map(|why| (BAD, format!("Not saved: {why}"))))
                    .or_else(|| error(report).map(|text| (BAD, text)))
                    .or_else(|| tell(report, Severity::Warning).map(|text| (GOLD, text)))
                    .unwrap_or_else(|| (WHITE, format!("Every change is saved to {name}")))
            }
        }
    }

    fn solver_line(&self) -> (Colour, String) {
        match self.proof.solution().map(|solution| &solution.verdict) {
            _ if self.proof.version.report.has_errors() => (MIST, "Solver: waiting for a stage with no errors".into()),
            None => (MIST, "Solver: searching...".into()),
            Some(verdict @ Verdict::Solved(_)) => (GOOD, format!("Solver: {}", verdict.detail())),
            Some(verdict @ Verdict::NoRoute { .. }) => (BAD, format!("No route: {}", verdict.detail())),
            Some(verdict) => (GOLD, format!("The solver gave up: {}", verdict.detail())),
        }
    }

    fn pointer_line(&mut self) -> String {
        let advice = match self.tool {
            Tool::Select => {
                "Drag to move, an edge to resize, Alt for no snap. Arrows nudge. Wheel zooms, right drag pans."
            }
            Tool::Place(_) => "Click to place it. Wheel zooms, right drag pans.",
            Tool::Paint(_) => {
                "Drag to paint, with Shift for a block, right to erase. Wheel zooms, Space and drag pans."
            }
        };
        let Some(cursor) = self.hover else { return advice.to_owned() };
        let version = self.editor.shown();
        let thing = gesture::pick(version, &self.editor.selection, cursor).filter(|_| self.tool == Tool::Select);
        let row = version
            .toolkit()
            .map
            .as_ref()
            .map(|map| format!("{}[{}]", map.field, (cursor.at.y / map.cell as f32).floor()));
        let place = thing.map(|(handle, _)| handle.place.clone()).or(row);
        let named = place.and_then(|place| Some(format!("{place}, line {}     ", version.line_of(&place)?)));
        let (x, y) = (cursor.at.x.floor(), version.sketch.heights.label(cursor.at.y.floor()));
        format!("{x}, {y}     {}{advice}", named.unwrap_or_default())
    }
}
