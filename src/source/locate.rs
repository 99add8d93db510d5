//! Finds the line and column of a problem, at a cost that grows with the file once and not once a problem.

use std::ops::Range;

use super::members::Outline;
use super::{Location, Problem, Report, Severity, Source};

/// A place in a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A RON value, such as `platforms[1].w` or `start[0]`; `""` is the whole value. Where the file leaves the
    /// value out, this is the nearest value that holds it.
    Value(String),
    /// Bytes of the text.
    Span(Range<usize>),
}

impl From<&str> for Place {
    fn from(path: &str) -> Self {
        Self::Value(path.to_owned())
    }
}

impl From<&String> for Place {
    fn from(path: &String) -> Self {
        Self::Value(path.clone())
    }
}

impl From<String> for Place {
    fn from(path: String) -> Self {
        Self::Value(path)
    }
}

impl From<Range<usize>> for Place {
    fn from(span: Range<usize>) -> Self {
        Self::Span(span)
    }
}

/// Collects the problems of one [`Source`].
pub struct Problems<'a> {
    source: &'a Source,
    report: Report,
    /// Made for the first problem that is placed by its path.
    outline: Option<Outline<'a>>,
    /// The largest position or size, in pixels. A stage that is larger than the usual limit raises it.
    pub farthest: f64,
}

impl<'a> Problems<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, report: Report::default(), outline: None, farthest: super::MAX_POSITION }
    }

    pub fn source(&self) -> &'a Source {
        self.source
    }

    pub fn error(&mut self, place: impl Into<Place>, message: impl Into<String>) -> &mut Problem {
        self.add(Severity::Error, place.into(), message.into())
    }

    pub fn warning(&mut self, place: impl Into<Place>, message: impl Into<String>) -> &mut Problem {
        self.add(Severity::Warning, place.into(), message.into())
    }

    /// Adds the problems of another file, such as one that this file names.
    pub fn include(&mut self, report: Report) {
        self.report.extend(report);
    }

    pub fn has_errors(&self) -> bool {
        self.report.has_errors()
    }

    /// `Ok` with the warnings, unless there is an error.
    pub fn finish(self) -> Result<Report, Report> {
        self.into_report().into_result()
    }

    /// Every problem: this file's in reading order, then those of other files.
    pub fn into_report(self) -> Report {
        let mut problems: Vec<_> = self.report.into_iter().collect();
        // They are invisible where they were copied from, and no parser's own message would name them.
        let is_coloured = |Location { excerpt, mark, .. }: &Location| {
            excerpt.get(mark.start..mark.end.max(mark.start + 1)).is_some_and(|it| it.contains('\u{1b}'))
        };
        for problem in problems.iter_mut().filter(|problem| problem.location.as_ref().is_some_and(is_coloured)) {
            problem.message = "this is a terminal's colour code".into();
            problem.help("copy the text again, without its colours");
        }
        problems.sort_by_key(|problem| match problem.path == self.source.path {
            true => (false, problem.location.as_ref().map(|at| (at.line, at.column))),
            false => (true, None),
        });
        problems.into_iter().collect()
    }

    fn add(&mut self, severity: Severity, place: Place, message: String) -> &mut Problem {
        let span = match place {
            Place::Value(path) => self.find(&path),
            Place::Span(span) => span,
        };
        let location = Some(self.source.locate(span));
        self.report.push(Problem { location, ..Problem::new(severity, &self.source.path, message) })
    }

    /// The bytes of the RON value at `path`, as [`Place::Value`] finds it.
    pub fn find(&mut self, path: &str) -> Range<usize> {
        self.outline.get_or_insert_with(|| Outline::of(self.source)).find(path).unwrap_or_else(|holder| holder)
    }
}

/// The bytes of a line that are shown on each side of a problem.
const CONTEXT: usize = 100;
/// Columns are counted from the nearest multiple of this many bytes, since a whole file may be one line.
const STRIDE: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct LineIndex {
    line_starts: Vec<usize>,
    chars_before_stride: Vec<usize>,
}

impl LineIndex {
    fn new(text: &str) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut chars_before_stride = vec![0];
        let mut chars = 0;
        for stride in text.as_bytes().chunks(STRIDE) {
            chars += count_chars(stride);
            chars_before_stride.push(chars);
        }
        Self { line_starts, chars_before_stride }
    }

    fn chars_before(&self, text: &str, at: usize) -> usize {
        self.chars_before_stride[at / STRIDE] + count_chars(&text.as_bytes()[at - at % STRIDE..at])
    }
}

fn count_chars(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

impl Source {
    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| LineIndex::new(&self.text))
    }

    /// The line on which the value at `place` starts, if it is there.
    pub fn line_of(&self, place: &str) -> Option<usize> {
        Some(self.locate(Outline::of(self).find(place).ok()?).line)
    }

    fn locate(&self, span: Range<usize>) -> Location {
        let (text, index) = (self.text(), self.index());
        let at = text.floor_char_boundary(span.start);
        let line = index.line_starts.partition_point(|&start| start <= at);
        let line_start = index.line_starts[line - 1];
        let line_end = index.line_starts.get(line).map_or(text.len(), |next| next - 1);
        let from = text.floor_char_boundary(at.saturating_sub(CONTEXT)).max(line_start);
        let to = text.floor_char_boundary(at + CONTEXT).min(line_end);
        Location {
            line,
            column: 1 + index.chars_before(text, at) - index.chars_before(text, line_start),
            excerpt: text[from..to].to_owned(),
            mark: at - from..text.floor_char_boundary(span.end).clamp(at, to) - from,
        }
    }

    /// The byte offset of a position that ron reported.
    pub(super) fn offset_of(&self, position: ron::error::Position) -> usize {
        let start = self.index().line_starts.get(position.line - 1).copied().unwrap_or(self.text.len());
        self.text[start..].char_indices().nth(position.col - 1).map_or(self.text.len(), |(at, _)| start + at)
    }
}
