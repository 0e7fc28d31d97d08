//! Turns instruments into the tables of `score.s`: a row of settings each, and a step for each beat.

use super::{BEAT_MS, sid};
use crate::shell::tables::Tables;
use rockfall_rules::Diagnostic;
use rockfall_rules::blueprint::Instrument;

const MOST_ROWS: usize = 64;
const MOST_STEPS: usize = 256;
/// In a step's note: it is no interval, but a pitch of its own.
const OWN_PITCH: u8 = 0x80;
const NO_VIBRATO: u8 = 0xFF;
/// By how much of itself a pitch changes in a cent.
const CENT: f64 = 0.000_578;

/// The rows so far. An instrument has one for each shape of chord that it plays.
pub struct Instruments<'a> {
    all: &'a [Instrument],
    rows: Vec<Row>,
    steps: Vec<Step>,
}

struct Row {
    instrument: usize,
    intervals: Vec<u8>,
    first_step: usize,
}

#[derive(Clone, Copy)]
struct Step {
    wave: u8,
    note: u8,
    next: usize,
}

impl<'a> Instruments<'a> {
    pub fn new(all: &'a [Instrument]) -> Self {
        // A voice is at the first step until its first note.
        Instruments { all, rows: Vec::new(), steps: vec![Step { wave: 0, note: 0, next: 0 }] }
    }

    /// The row that plays these pitches from the lowest of them, and the largest interval that it adds to that.
    pub fn row(&mut self, instrument: usize, pitches: &[u8]) -> Result<(u8, u8), Diagnostic> {
        let lowest = pitches.iter().copied().min().unwrap_or(0);
        let intervals = match pitches {
            [] | [_] => self.all[instrument].arpeggio.clone(),
            chord => chord.iter().map(|pitch| pitch - lowest).collect(),
        };
        let widest = intervals.iter().copied().max().unwrap_or(0);
        let known =
            self.rows.iter().position(|row| row.instrument == instrument && row.intervals == intervals);
        if let Some(row) = known {
            return Ok((row as u8, widest));
        }
        let first_step = self.steps.len();
        self.add_steps(&self.all[instrument], &intervals)?;
        self.rows.push(Row { instrument, intervals, first_step });
        let (message, hint) = if self.rows.len() > MOST_ROWS {
            let message = format!("with this one, the tunes have more than {MOST_ROWS} instruments");
            (message, "an instrument counts again for each shape of chord that it plays")
        } else if self.steps.len() > MOST_STEPS {
            let message = format!("with this one, the instruments have more than {MOST_STEPS} steps");
            (message, "each 20 ms of a wave or an arpeggio is a step, and again for each shape of chord")
        } else {
            return Ok((self.rows.len() as u8 - 1, widest));
        };
        Err(Diagnostic::error(self.all[instrument].span, message).hint(hint))
    }

    fn add_steps(&mut self, instrument: &Instrument, intervals: &[u8]) -> Result<(), Diagnostic> {
        let turn = beats(instrument.arpeggio_ms);
        let round = if intervals.len() == 1 { 1 } else { turn * intervals.len() };
        let (first, mut again) = (self.steps.len(), 0);
        for (number, step) in (1..).zip(&instrument.steps) {
            if step.pitches.is_some_and(|pitches| pitches.iter().any(|pitch| *pitch > sid::HIGHEST_NOTE)) {
                return Err(sid::too_high(instrument.span, "a pitch of this instrument"));
            }
            // The last goes on for ever: round its arpeggio, or else at its last pitch.
            let (count, repeated) = match step.pitches {
                None if number == instrument.steps.len() => (round, round),
                Some([from, to]) if number == instrument.steps.len() && from == to => (1, 1),
                _ => (beats(step.ms), 1),
            };
            for beat in 0..count.min(MOST_STEPS) {
                let note = match step.pitches.map(|pitches| pitches.map(f64::from)) {
                    Some([from, to]) => {
                        OWN_PITCH
                            | (from + (to - from) * beat as f64 / (count - 1).max(1) as f64).round() as u8
                    }
                    None => intervals[(self.steps.len() - first) / turn % intervals.len()],
                };
                self.steps.push(Step { wave: sid::waveform(step.wave), note, next: self.steps.len() + 1 });
            }
            again = self.steps.len().saturating_sub(repeated);
        }
        self.steps.last_mut().into_iter().for_each(|last| last.next = again);
        Ok(())
    }

    /// The pitches that steps have of their own.
    pub fn own_pitches(&self) -> impl Iterator<Item = u8> {
        self.steps.iter().filter(|step| step.note & OWN_PITCH != 0).map(|step| step.note & !OWN_PITCH)
    }

    /// The table of pitches begins at `lowest`.
    pub fn write(&self, lowest: u8, out: &mut Tables) {
        let note = |step: &Step| if step.note & OWN_PITCH != 0 { step.note - lowest } else { step.note };
        out.table("music_step_waves", self.steps.iter().map(|step| step.wave));
        out.table("music_step_notes", self.steps.iter().map(note));
        out.table("music_step_nexts", self.steps.iter().map(|step| step.next as u8));
        out.table("music_first_steps", self.rows.iter().map(|row| row.first_step as u8));
        out.table(
            "music_first_waves",
            self.rows.iter().map(|row| self.steps[row.first_step].wave | sid::GATE),
        );

        let mut column = |label: &str, value: fn(&Instrument) -> u8| {
            out.table(label, self.rows.iter().map(|row| value(&self.all[row.instrument])));
        };
        column("music_attacks", |it| sid::envelope(it.envelope)[0]);
        column("music_sustains", |it| sid::envelope(it.envelope)[1]);
        column("music_widths_low", |it| (it.widths[0] << 4) as u8);
        column("music_widths_high", |it| (it.widths[0] >> 4) as u8);
        column("music_sweeps_low", |it| sweep(it).0 as u8);
        column("music_sweeps_high", |it| (sweep(it).0 >> 8) as u8);
        column("music_sweep_beats", |it| sweep(it).1);
        column("music_bend_waits", |it| vibrato(it)[0]);
        column("music_bend_beats", |it| vibrato(it)[1]);
        column("music_bend_depths", |it| vibrato(it)[2]);
    }
}

fn beats(ms: u32) -> usize {
    ((ms + BEAT_MS / 2) / BEAT_MS).max(1) as usize
}

/// What each beat adds to the pulse's width, and for how many beats; or two zeros.
fn sweep(instrument: &Instrument) -> (i32, u8) {
    let [from, to] = instrument.widths.map(|width| width as i32 * 16);
    let count = beats(instrument.sweep_ms);
    if from == to { (0, 0) } else { ((to - from) / count as i32, count as u8) }
}

/// The beats before it begins, the beats from one side to the other, and its pace in 4096ths of the pitch.
fn vibrato(instrument: &Instrument) -> [u8; 3] {
    let Some(vibrato) = instrument.vibrato.filter(|_| !instrument.is_drum()) else {
        return [NO_VIBRATO, 0, 0];
    };
    let swing = beats(500 / vibrato.hz);
    let pace = 2.0 * f64::from(vibrato.cents) * CENT / swing as f64;
    [(vibrato.after_ms / BEAT_MS) as u8, swing as u8, (pace * 4096.0).round() as u8]
}
