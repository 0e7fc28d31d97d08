//! Reads a text of notes. The signs of a bar share its time evenly, as do those in brackets.
//!
//! ```text
//! notes = bar { "|" bar }
//! bar   = { sign | "(" bar ")" }
//! sign  = "." | "-" | note { "+" note } | the name of a drum
//! note  = "A".."G" [ "#" | "b" ] [ digit ]
//! ```

use crate::blueprint::Note;
use crate::syntax::ast::Word;
use crate::{Diagnostic, Span};

/// B8, in semitones above C0.
pub const HIGHEST: i32 = 107;
const LETTERS: &str = "CDEFGAB";
const SEMITONES: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MOST_IN_CHORD: usize = 8;
const MOST_BRACKETS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sign<'a> {
    Rest,
    Hold,
    /// In semitones above C0.
    Pitches(Vec<u8>),
    Drum(&'a str),
}

pub struct Step<'a> {
    pub sign: Sign<'a>,
    pub length: u32,
    pub span: Span,
}

type Token<'a> = (&'a str, Span);
type Read<T> = Result<T, Box<Diagnostic>>;

/// The words of a text, and its bar lines and brackets.
pub fn tokens(text: &Word) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut is_in_word = false;
    for (letter, span) in text.letters() {
        let is_of_word = !letter.is_whitespace() && !"|()".contains(letter);
        match tokens.last_mut() {
            Some((_, word)) if is_in_word && is_of_word => word.end = span.end,
            _ if letter.is_whitespace() => {}
            _ => tokens.push(("", span)),
        }
        is_in_word = is_of_word;
    }
    let slice = |span: Span| &text.text[span.start - text.span.start..span.end - text.span.start];
    tokens.into_iter().map(|(_, span)| (slice(span), span)).collect()
}

/// Whether a word of a text is the name of a drum.
pub fn is_name(word: &str) -> bool {
    let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_word && spelling(word).is_none()
}

/// The steps of a text, in bars of so many beats. With no number of beats, only the signs are checked.
pub fn bars(text: &Word, beats: Option<u32>) -> Read<Vec<Step<'_>>> {
    let (tokens, mut reader) = (tokens(text), Reader::default());
    for bar in tokens.split(|(token, _)| *token == "|") {
        let (Some((_, first)), Some((_, last))) = (bar.first(), bar.last()) else { continue };
        let count = items(bar)?.len() as u32;
        if let Some(beats) =
            beats.filter(|beats| !beats.is_multiple_of(count) && !count.is_multiple_of(*beats))
        {
            let message = format!("this bar has {count} signs, which do not fit its {beats} beats");
            let hint = format!(
                "write {beats} or {}: `-` holds a note, `.` rests, and signs in brackets count as one",
                2 * beats
            );
            return fault(first.to(*last), message, hint);
        }
        reader.share(bar, beats.map_or(0, |beats| beats * Note::BEAT), 0)?;
    }
    if reader.steps.is_empty() {
        return fault(text.span, "this text has no notes", "write some, such as \"C4 E G -\"");
    }
    Ok(reader.steps)
}

/// The signs of a text that has no bars.
pub fn signs(text: &Word) -> Read<Vec<(Sign<'_>, Span)>> {
    let mut reader = Reader::default();
    tokens(text).into_iter().map(|token| Ok((reader.sign(token)?, token.1))).collect()
}

fn fault<T>(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Read<T> {
    Err(Box::new(Diagnostic::error(span, message).hint(hint.into())))
}

/// Parts tokens into signs, and groups with their brackets.
fn items<'t, 'a>(tokens: &'t [Token<'a>]) -> Read<Vec<&'t [Token<'a>]>> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, (token, span)) in tokens.iter().enumerate() {
        match *token {
            "(" => depth += 1,
            ")" if depth == 0 => return fault(*span, "this `)` closes nothing", "remove it, or add a `(`"),
            ")" => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            items.push(&tokens[start..=at]);
            start = at + 1;
        }
    }
    match tokens.get(start) {
        Some((_, open)) => fault(*open, "this `(` is never closed", "close it in the same bar"),
        None => Ok(items),
    }
}

#[derive(Default)]
struct Reader<'a> {
    steps: Vec<Step<'a>>,
    /// The last note's place on the stave, in letters above C0.
    place: Option<i32>,
}

impl<'a> Reader<'a> {
    /// Shares a length among the items of a bar, or of brackets.
    fn share(&mut self, tokens: &[Token<'a>], length: u32, depth: usize) -> Read<()> {
        let items = items(tokens)?;
        let count = items.len() as u32;
        for item in items {
            if !length.is_multiple_of(count) || depth > MOST_BRACKETS {
                let span = tokens[0].1.to(tokens[tokens.len() - 1].1);
                return fault(span, "time cannot be divided so finely", "write fewer signs here");
            }
            match item {
                [token] => {
                    let sign = self.sign(*token)?;
                    self.steps.push(Step { sign, length: length / count, span: token.1 });
                }
                [open, close] => {
                    return fault(open.1.to(close.1), "these brackets are empty", "a rest is `.`");
                }
                _ => self.share(&item[1..item.len() - 1], length / count, depth + 1)?,
            }
        }
        Ok(())
    }

    fn sign(&mut self, (word, span): Token<'a>) -> Read<Sign<'a>> {
        match word {
            "." => Ok(Sign::Rest),
            "-" => Ok(Sign::Hold),
            _ if is_name(word) => Ok(Sign::Drum(word)),
            _ => self.chord(word, span).map(Sign::Pitches),
        }
    }

    /// A note with no octave is the one nearest to the note before. In a chord, it is the next one up.
    fn chord(&mut self, word: &str, span: Span) -> Read<Vec<u8>> {
        let (mut pitches, mut below) = (Vec::new(), None);
        for note in word.split('+') {
            let Some((letter, accidental, octave)) = spelling(note) else {
                let hint = "write one such as `C4`, `F#3` or `Bb`, a chord `C4+E+G`, `-` to hold or `.` to rest, \
                            with spaces between";
                return fault(span, format!("`{}` is not a note", word.escape_debug()), hint);
            };
            let first_from = |lowest: i32| lowest + (letter - lowest).rem_euclid(7);
            let place = match (octave, below, self.place) {
                (Some(octave), ..) => octave * 7 + letter,
                (None, Some(below), _) => first_from(below + 1),
                (None, None, Some(before)) => first_from(before - 3),
                (None, None, None) => {
                    let hint = format!("write it as in `{note}4`; middle C is `C4`");
                    return fault(span, "the first note of a text needs its octave", hint);
                }
            };
            if below.replace(place).is_none() {
                self.place = Some(place);
            }
            let pitch = place.div_euclid(7) * 12 + SEMITONES[letter as usize] + accidental;
            if !(0..=HIGHEST).contains(&pitch) {
                return fault(span, "this note is not between C0 and B8", "give it an octave from 0 to 8");
            }
            pitches.push(pitch as u8);
        }
        if pitches.len() > MOST_IN_CHORD {
            return fault(span, format!("this chord has more than {MOST_IN_CHORD} notes"), "leave some out");
        }
        Ok(pitches)
    }
}

/// A note's letter from C, its sharp or flat, and its octave if it has one.
fn spelling(note: &str) -> Option<(i32, i32, Option<i32>)> {
    let mut rest = note.chars().peekable();
    let letter = LETTERS.find(rest.next()?.to_ascii_uppercase())? as i32;
    let sharp = rest.next_if(|c| matches!(c, '#' | '♯')).is_some();
    let flat = !sharp && rest.next_if(|c| matches!(c, 'b' | '♭')).is_some();
    let octave = rest.next_if(char::is_ascii_digit).map(|digit| digit as i32 - '0' as i32);
    rest.next().is_none().then_some((letter, i32::from(sharp) - i32::from(flat), octave))
}
