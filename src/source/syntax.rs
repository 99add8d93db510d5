//! Parses RON, and turns ron's complaints into the mistake that a person made.

use std::ops::Range;

use ron::Error;
use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Deserialize;

use super::{Report, Source, did_you_mean};

/// The dialect of every RON file here: nothing needs `Some(...)`, and a newtype is written as its content.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_NEWTYPES)
}

impl Source {
    /// Parses the whole file, stopping at its first error of syntax.
    pub fn parse_ron<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Report> {
        ron_options().from_str(self.text()).map_err(|error| {
            let Mistake { span, message, help } = self.explain(&error);
            let mut problems = self.problems();
            problems.error(span, message).help = help;
            problems.into_report()
        })
    }

    /// The name that the file's value starts with, such as `Platformer`. It is empty if there is none, and always a
    /// slice of the text, for [`Self::span_of`].
    pub fn ron_name(&self) -> &str {
        word(self.ron_value())
    }

    /// The text after any leading comments and attributes.
    pub(super) fn ron_value(&self) -> &str {
        super::members::skip_blank(self.text())
    }

    fn explain(&self, error: &SpannedError) -> Mistake {
        let text = self.text();
        let last_token = self.offset_of(error.span.start)..self.offset_of(error.span.end);
        let at = last_token.end;
        if self.ron_value().is_empty() {
            return Mistake::new(0..0, "this file is empty");
        }
        wrong_content(&error.code, text, last_token)
            .or_else(|| open_quote(&error.code, text, at))
            .or_else(|| decimal_comma(&error.code, text, at))
            .or_else(|| foreign_character(&error.code, text, at))
            .unwrap_or_else(|| wrong_syntax(&error.code, text, at))
    }
}

struct Mistake {
    span: Range<usize>,
    message: String,
    help: Option<String>,
}

impl Mistake {
    fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

fn word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())]
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Well-formed RON that says the wrong thing. ron has read the culprit, so it lies behind the cursor.
fn wrong_content(code: &Error, text: &str, last_token: Range<usize>) -> Option<Mistake> {
    let at = last_token.end;
    let behind = |name: &str| text[..at].rfind(name).map_or(at..at, |start| start..start + name.len());
    let unknown = |kind: &str, found: &str, expected: &[&str]| Mistake {
        help: did_you_mean(found, expected),
        ..Mistake::new(behind(found), format!("unknown {kind} `{found:.60}`"))
    };
    Some(match code {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
        Error::ExpectedDifferentStructName { expected, found } => {
            Mistake::new(behind(found), format!("expected `{expected}(` or `(` here, but found `{found:.60}`"))
        }
        Error::MissingStructField { field, .. } => {
            Mistake::new(at..at + 1, format!("the field `{field}` is missing before this bracket"))
        }
        Error::DuplicateStructField { field, .. } => {
            Mistake::new(behind(field), format!("the field `{field}` is given twice"))
        }
        Error::ExceededRecursionLimit => Mistake::new(at..at, "brackets are nested too deeply here"),
        Error::Message(_) | Error::InvalidValueForType { .. } | Error::ExpectedDifferentLength { .. } => {
            Mistake::new(last_token, in_our_voice(code))
        }
        _ => return None,
    })
}

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‟'];

fn curly_quote(at: usize) -> Mistake {
    Mistake::new(at..at + '“'.len_utf8(), "curly quotes cannot hold text")
        .help("type straight quotes (\"), and turn off smart quotes in your editor")
}

/// Text with no closing quote runs on to the next quote in the file, so ron stops lines after the mistake.
fn open_quote(code: &Error, text: &str, at: usize) -> Option<Mistake> {
    let before = text[..at].trim_end().strip_suffix('"')?;
    let opening = match code {
        Error::ExpectedStringEnd => before.len(),
        _ if text[at..].starts_with(char::is_alphanumeric) && before.len() + 1 == at => {
            before.rfind('"').filter(|&opening| before[opening..].contains('\n'))?
        }
        _ => return None,
    };
    Some(match text[opening..].lines().next()?.rfind(CURLY_QUOTES) {
        Some(curly) => curly_quote(opening + curly),
        None => Mistake::new(opening..opening + 1, "this text has no closing quote"),
    })
}

/// `900,5` reads as two values. In a struct ron stops at the second; in a pair, at the value after it.
fn decimal_comma(code: &Error, text: &str, at: usize) -> Option<Mistake> {
    if !text[at..].starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return None;
    }
    let from = match code {
        Error::ExpectedStructLikeEnd => text[..at].rfind('(')?,
        _ => at.checked_sub(2)?,
    };
    let digits_around = |bytes: &[u8]| bytes[0].is_ascii_digit() && bytes[1] == b',' && bytes[2].is_ascii_digit();
    let comma = from + 1 + text.as_bytes()[from..=at].windows(3).position(digits_around)?;
    Some(
        Mistake::new(comma..comma + 1, "a decimal comma splits this number in two")
            .help("write a decimal point, as in 2.5, and no commas between thousands"),
    )
}

/// Characters from word processors, other keyboards and other file formats.
fn foreign_character(code: &Error, text: &str, at: usize) -> Option<Mistake> {
    let found = text[at..].chars().next()?;
    let mistake = |message: &str| Mistake::new(at..at + found.len_utf8(), message);
    let code_point = format!("U+{:04X}", u32::from(found));
    Some(match found {
        _ if CURLY_QUOTES.contains(&found) => curly_quote(at),
        '\'' | '`' => mistake("text goes in double quotes (\")"),
        '#' => mistake("a comment starts with `//`, not `#`"),
        '=' => mistake("a field is written `name: value`, with a colon"),
        ';' => mistake("values are parted by commas, not semicolons"),
        '{' => mistake("fields go in round brackets, as in `(x: 1, y: 2)`, and lists in square ones"),
        '−' | '–' | '—' => mistake("this dash is not a minus sign").help("type a plain hyphen (-)"),
        '\u{ff01}'..='\u{ff5e}' => mistake(&format!("`{found}` is a full-width character ({code_point})"))
            .help("switch your keyboard to half-width input and type it again"),
        '\u{200b}' | '\u{feff}' => mistake(&format!("there is an invisible character here ({code_point})")),
        _ if found.is_whitespace() && !found.is_ascii() => {
            mistake(&format!("this is a non-breaking or wide space ({code_point})")).help("type a plain space")
        }
        '"' => return needless_quotes(code, text, at),
        _ => return None,
    })
}

fn needless_quotes(code: &Error, text: &str, at: usize) -> Option<Mistake> {
    let (quoted, rest) = text[at + 1..].split_once('"').unwrap_or_default();
    let what = match code {
        Error::ExpectedFloat | Error::ExpectedInteger => "a number",
        Error::ExpectedBoolean => "`true` or `false`",
        Error::ExpectedIdentifier if rest.trim_start().starts_with(':') => "the name of a field",
        Error::ExpectedIdentifier => "a name",
        _ => return None,
    };
    let mistake = Mistake::new(at..at + quoted.len() + 2, format!("{what} goes here, and takes no quotes"));
    let fits = match code {
        Error::ExpectedIdentifier => quoted.starts_with(char::is_alphabetic),
        Error::ExpectedBoolean => quoted.parse::<bool>().is_ok(),
        _ => quoted.parse::<f64>().is_ok(),
    };
    Some(if fits { mistake.help(format!("write `{quoted:.60}`")) } else { mistake })
}

fn wrong_syntax(code: &Error, text: &str, at: usize) -> Mistake {
    let next = at..at + word(&text[at..]).len();
    let previous_end = text[..at].trim_end().len();
    let closed = text[at..].starts_with([')', ']', '}']);
    match code {
        Error::UnclosedBlockComment => {
            let opening = text.rfind("/*").unwrap_or(at);
            Mistake::new(opening..opening + 2, "this comment has no closing `*/`")
        }
        _ if at == text.len() => {
            Mistake::new(previous_end..previous_end, "the file ends too soon: a closing bracket is missing")
        }
        Error::ExpectedComma if closed => Mistake::new(next, "this bracket does not match the one that is open"),
        Error::ExpectedComma if previous_end == at && text[..at].ends_with(|c: char| c.is_ascii_digit()) => {
            Mistake::new(next, "expected a plain number here, with no unit or arithmetic")
        }
        Error::ExpectedComma => {
            let after_comment = text[line_start(text, previous_end)..previous_end].contains("//");
            match after_comment {
                true => Mistake::new(next, "a comma is missing before this"),
                false => Mistake::new(previous_end..previous_end, "a comma is missing here"),
            }
        }
        Error::ExpectedFloat => Mistake::new(next, "expected a number"),
        Error::ExpectedInteger => Mistake::new(next, "expected a whole number"),
        Error::ExpectedString => Mistake::new(next, "expected text in double quotes"),
        Error::ExpectedBoolean => Mistake::new(next, "expected `true` or `false`"),
        Error::ExpectedArray => Mistake::new(next, "expected a list in square brackets"),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => Mistake::new(next, "expected a name"),
        Error::ExpectedNamedStructLike(_) => Mistake::new(next, "expected opening `(`"),
        Error::TrailingCharacters => Mistake::new(next, "there is more after the closing bracket"),
        _ => Mistake::new(next, in_our_voice(code)),
    }
}

fn in_our_voice(code: &Error) -> String {
    let mut message = code.to_string();
    if !matches!(code, Error::Message(_))
        && let Some(first) = message.get_mut(..1)
    {
        first.make_ascii_lowercase();
    }
    message
}
