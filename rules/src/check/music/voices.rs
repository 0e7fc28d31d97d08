//! Plays out the lines of a voice, with their patterns, repeats and changes of key, into plain lists of notes.

use super::notes::{self, Sign};
use crate::Span;
use crate::blueprint::{Instrument, Note, Stroke, Voice};
use crate::check::eval::Evaluator;
use crate::check::names::Meaning;
use crate::check::value::{Checked, Stop};
use crate::syntax::ast::{self, Manner, MusicKind, Passage, VoiceLine, Word};
use std::collections::BTreeMap;

/// In one voice, with every repeat counted.
const MOST_NOTES: usize = 20_000;
const MOST_NESTED: usize = 16;

/// By place in `Names::music`: each instrument that has no error, with its index among those.
pub type Instruments = BTreeMap<usize, (usize, Instrument)>;

pub struct Arranger<'a, 'e> {
    eval: &'e mut Evaluator<'a>,
    instruments: &'e Instruments,
    /// In a bar. A pattern that is checked by itself has no number of them, and needs no instrument.
    beats: Option<u32>,
    /// The patterns that are being played, by place in `Names::music`.
    open: Vec<usize>,
    phrases: Vec<Vec<Note>>,
    notes: usize,
    loop_line: Option<(usize, Span)>,
}

/// What a line takes over from those around it.
#[derive(Clone, Copy, Default)]
struct Style {
    instrument: Option<usize>,
    semitones: i32,
}

impl<'a, 'e> Arranger<'a, 'e> {
    pub fn new(eval: &'e mut Evaluator<'a>, instruments: &'e Instruments, beats: Option<u32>) -> Self {
        Arranger {
            eval,
            instruments,
            beats,
            open: Vec::new(),
            phrases: Vec::new(),
            notes: 0,
            loop_line: None,
        }
    }

    pub fn voice(
        mut self,
        instrument: Option<&Word>,
        lines: &[VoiceLine],
        once: bool,
        span: Span,
    ) -> Checked<Voice> {
        let instrument = instrument.map(|name| self.instrument(&name.text, name.span)).transpose()?;
        self.lines(lines, Style { instrument, semitones: 0 })?;
        match self.loop_line {
            _ if self.phrases.is_empty() => {
                self.eval.error(span, "this voice has no notes", "add a line such as \"C4 E G -\"")
            }
            Some((_, line)) if once => {
                self.eval.error(line, "a tune that plays `once` cannot loop", "remove one of the two")
            }
            Some((first, line)) if first == self.phrases.len() => {
                self.eval.error(line, "nothing follows `loop`", "put it before the lines that repeat")
            }
            line => {
                let loops_to = (!once).then(|| line.map_or(0, |(first, _)| first));
                Ok(Voice { phrases: self.phrases, loops_to })
            }
        }
    }

    /// Finds the faults of a pattern, whether or not a tune plays it.
    pub fn check_pattern(mut self, index: usize, lines: &[VoiceLine]) {
        self.open.push(index);
        let _ = self.lines(lines, Style::default());
    }

    fn lines(&mut self, lines: &[VoiceLine], mut style: Style) -> Checked<()> {
        let results: Vec<_> = lines.iter().map(|line| self.line(line, &mut style)).collect();
        results.into_iter().collect()
    }

    fn line(&mut self, line: &VoiceLine, style: &mut Style) -> Checked<()> {
        let (instrument, passage, manners) = match line {
            VoiceLine::Loop(span) => return self.mark_loop(*span),
            VoiceLine::Play(instrument, passage, manners) => (instrument, passage, manners),
        };
        let (Passage::Notes(word) | Passage::Named(word)) = passage;
        self.eval.spend(word.span, 1 + word.text.len() / 16)?;
        if self.notes > MOST_NOTES {
            return Err(Stop::Failed);
        }
        if let Some(name) = instrument {
            style.instrument = Some(self.instrument(&name.text, name.span)?);
        }
        let (mut inner, mut times, first) = (*style, 1, self.phrases.len());
        for (manner, number) in manners {
            match manner {
                Manner::Up => inner.semitones += self.eval.constant_in(number, 0..=96)? as i32,
                Manner::Down => inner.semitones -= self.eval.constant_in(number, 0..=96)? as i32,
                Manner::Times => {
                    times = (MOST_NOTES + 1).min(times * self.eval.constant_in(number, 1..=255)? as usize)
                }
            }
        }
        match passage {
            Passage::Notes(text) => self.phrase(text, inner)?,
            Passage::Named(name) => match self.declared(&name.text, name.span, "a pattern")? {
                (index, MusicKind::Pattern(lines)) => self.pattern(index, lines, name, inner)?,
                (_, MusicKind::Instrument(_)) if instrument.is_none() && manners.is_empty() => {
                    style.instrument = Some(self.instrument(&name.text, name.span)?)
                }
                (_, MusicKind::Instrument(_) | MusicKind::Tune(..)) => {
                    return self.mistaken(&name.text, name.span, "a pattern");
                }
            },
        }
        self.repeat(first, times, word.span)
    }

    fn mark_loop(&mut self, span: Span) -> Checked<()> {
        if !self.open.is_empty() {
            return self.eval.error(span, "a pattern cannot loop", "put `loop` in the voice that plays it");
        }
        if let Some((_, first)) = self.loop_line.replace((self.phrases.len(), span)) {
            self.eval.report.given_twice("`loop`", span, first);
        }
        Ok(())
    }

    /// Has the phrases from `first` on stand so many times.
    fn repeat(&mut self, first: usize, times: usize, span: Span) -> Checked<()> {
        let played = first..self.phrases.len();
        let more = self.phrases[played.clone()].iter().map(Vec::len).sum::<usize>() * (times - 1);
        self.notes += more;
        if self.notes > MOST_NOTES {
            let message = format!("this takes a voice past the limit of {MOST_NOTES} notes");
            return self.eval.error(
                span,
                message,
                "a voice loops by itself, so it needs no `times` for that",
            );
        }
        self.eval.spend(span, more / 4)?;
        (1..times).for_each(|_| self.phrases.extend_from_within(played.clone()));
        Ok(())
    }

    fn pattern(&mut self, index: usize, lines: &[VoiceLine], name: &Word, style: Style) -> Checked<()> {
        if self.open.contains(&index) {
            let hint = "to repeat it, write `times` after its name in the voice";
            return self.eval.error(name.span, format!("the pattern `{}` plays itself", name.text), hint);
        } else if self.open.len() == MOST_NESTED {
            let message = format!("patterns nest deeper than the limit of {MOST_NESTED}");
            return self.eval.error(name.span, message, "write some of them out");
        }
        self.open.push(index);
        let result = self.lines(lines, style);
        self.open.pop();
        result
    }

    fn phrase(&mut self, text: &Word, style: Style) -> Checked<()> {
        let steps = notes::bars(text, self.beats).map_err(|error| {
            self.eval.report.add(*error);
            Stop::Failed
        })?;
        let mut phrase: Vec<Note> = Vec::new();
        for notes::Step { sign, length, span } in steps {
            let stroke = match sign {
                Sign::Rest => Stroke::Rest,
                Sign::Hold => Stroke::Hold,
                Sign::Drum(name) => Stroke::Play(self.drum(name, span)?, Vec::new()),
                Sign::Pitches(_) if self.beats.is_none() => Stroke::Play(0, Vec::new()),
                Sign::Pitches(pitches) => self.notes_on(style, &pitches, span)?,
            };
            match phrase.last_mut() {
                Some(last) if stroke == Stroke::Hold || (stroke == Stroke::Rest && last.stroke == stroke) => {
                    last.length = last.length.saturating_add(length)
                }
                _ => phrase.push(Note { stroke, length, span }),
            }
        }
        self.notes += phrase.len();
        self.phrases.push(phrase);
        Ok(())
    }

    fn notes_on(&mut self, style: Style, pitches: &[u8], span: Span) -> Checked<Stroke> {
        let Some(instrument) = style.instrument else {
            let hint = "name one before the notes, or after `voice`";
            return self.eval.error(span, "no instrument plays this note", hint);
        };
        let pitches: Vec<i32> = pitches.iter().map(|pitch| i32::from(*pitch) + style.semitones).collect();
        if pitches.iter().any(|pitch| !(0..=notes::HIGHEST).contains(pitch)) {
            let message =
                format!("moved by {} semitones, this note is not between C0 and B8", style.semitones);
            return self.eval.error(span, message, "move it less with `up` or `down`");
        }
        Ok(Stroke::Play(self.instruments[&instrument].0, pitches.into_iter().map(|it| it as u8).collect()))
    }

    /// Gives its index among the instruments.
    fn drum(&mut self, name: &str, span: Span) -> Checked<usize> {
        if self.eval.names.get(name).is_none() && !self.eval.names.damage.may_declare(name) {
            let hint =
                "write a note such as `C4` or `F#3`, a chord such as `A3+C+E`, or an instrument's name";
            return self.eval.error(span, format!("`{name}` is neither a note nor a drum"), hint);
        }
        let place = self.instrument(name, span)?;
        let (index, instrument) = &self.instruments[&place];
        if !instrument.is_drum() {
            let hint = "name it before the text; in a drum, each wave has a pitch of its own";
            return self.eval.error(span, format!("`{name}` is not a drum, and needs a note"), hint);
        }
        Ok(*index)
    }

    /// Gives its key in `instruments`.
    fn instrument(&mut self, name: &str, span: Span) -> Checked<usize> {
        match self.declared(name, span, "an instrument")? {
            (index, MusicKind::Instrument(_)) if self.instruments.contains_key(&index) => Ok(index),
            (_, MusicKind::Instrument(_)) => Err(Stop::Failed),
            (_, MusicKind::Pattern(_) | MusicKind::Tune(..)) => self.mistaken(name, span, "an instrument"),
        }
    }

    fn declared(&mut self, name: &str, span: Span, wanted: &str) -> Checked<(usize, &'a ast::MusicKind)> {
        let names = self.eval.names;
        match names.get(name) {
            Some(global) if !global.declaration.whole => Err(Stop::Failed),
            Some(global) if let Meaning::Music(_, index) = global.meaning => {
                Ok((index, &names.music[index].kind))
            }
            None if names.damage.may_declare(name) => Err(Stop::Failed),
            _ => self.mistaken(name, span, wanted),
        }
    }

    fn mistaken<T>(&mut self, name: &str, span: Span, wanted: &str) -> Checked<T> {
        let known = self.eval.names.music.iter().map(|it| it.name.text.as_str()).filter(|it| *it != name);
        let hint = match crate::diagnostic::nearest(name, known) {
            Some(known) => format!("did you mean `{known}`?"),
            None => "a line names an instrument, a pattern or both; notes stand in double quotes".into(),
        };
        self.eval.error(span, format!("`{name}` is not {wanted}"), hint)
    }
}
