//! The names in sounds and music, with those of drums among the notes.

use super::Resolver;
use crate::check::music::notes;
use crate::syntax::ast::{
    self, ExprKind, InstrumentLine, MusicKind, Passage, Pitch, TuneLine, VoiceLine, Word,
};

impl Resolver<'_> {
    pub(super) fn sound(&mut self, sound: &ast::Sound) {
        self.exprs(sound.priority.iter().chain(sound.stages.iter().map(|stage| &stage.value)));
        sound.tones.iter().for_each(|tone| self.tone(tone));
    }

    pub(super) fn music(&mut self, music: &ast::Music) {
        match &music.kind {
            MusicKind::Instrument(lines) => lines.iter().for_each(|(line, _)| self.instrument_line(line)),
            MusicKind::Pattern(lines) => self.voice(lines),
            MusicKind::Tune(_, lines) => lines.iter().for_each(|(line, _)| self.tune_line(line)),
        }
    }

    /// What follows `music`.
    pub(super) fn tune(&mut self, tune: &ast::Expr) {
        match &tune.kind {
            ExprKind::Name(name) if name == "off" && !self.names.is_tune(name) => {}
            ExprKind::Name(name) if name == "stop" && self.find(name).is_none() => self.report.error(
                tune.span,
                "there is no tune `stop`",
                "to stop the music, write `music off`",
            ),
            _ => self.expr(tune),
        }
    }

    fn tone(&mut self, tone: &ast::Tone) {
        for pitch in tone.from.iter().chain(&tone.to) {
            if let Pitch::Hertz(hertz) = pitch {
                self.expr(hertz);
            }
        }
        self.exprs(&tone.ms);
    }

    fn instrument_line(&mut self, line: &InstrumentLine) {
        match line {
            InstrumentLine::Step(tone) => self.tone(tone),
            InstrumentLine::Stage(stage) => self.expr(&stage.value),
            InstrumentLine::Width(width, sweep) => {
                self.exprs(sweep.iter().flat_map(|(to, ms)| [to, ms]).chain([width]))
            }
            InstrumentLine::Arpeggio(steps, ms) => self.exprs(steps.iter().chain(ms)),
            InstrumentLine::Vibrato { cents, rate, after } => {
                self.exprs(rate.iter().chain(after).chain([cents]))
            }
        }
    }

    fn tune_line(&mut self, line: &TuneLine) {
        match line {
            TuneLine::Tempo(number) | TuneLine::Beats(number) | TuneLine::Song(number) => self.expr(number),
            TuneLine::Lend(voice) => self.exprs(voice),
            TuneLine::Once => {}
            TuneLine::Voice(instrument, lines) => {
                instrument.iter().for_each(|name| self.piece(name));
                self.voice(lines);
            }
        }
    }

    fn voice(&mut self, lines: &[VoiceLine]) {
        for line in lines {
            let VoiceLine::Play(instrument, passage, manners) = line else { continue };
            instrument.iter().for_each(|name| self.piece(name));
            self.exprs(manners.iter().map(|(_, number)| number));
            match passage {
                Passage::Named(name) => self.piece(name),
                Passage::Notes(text) => {
                    for (drum, span) in notes::tokens(text).into_iter().filter(|(it, _)| notes::is_name(it)) {
                        self.mention(self.names.index(drum), span);
                    }
                }
            }
        }
    }

    fn piece(&mut self, name: &Word) {
        self.mention(self.names.index(&name.text), name.span);
    }
}
