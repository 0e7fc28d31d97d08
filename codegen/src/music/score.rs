//! Turns the tunes that are written as notes into the orders and phrases that `score.s` describes.
//!
//! Phrases that differ only in key stand once.

use super::instruments::Instruments;
use super::{BEAT_MS, sid};
use crate::c64::VOICES;
use crate::shell::tables::Tables;
use rockfall_rules::Diagnostic;
use rockfall_rules::blueprint::{Instrument, Note, Score, Stroke, Voice};
use std::collections::BTreeMap;

const REST: u8 = 0x5F;
const HOLD: u8 = 0x60;
const END: u8 = 0x61;
const OVER: u8 = 0x62;
const LENGTH: u8 = 0x80;
const INSTRUMENT: u8 = 0xC0;
/// Lengths are in 256ths of the runtime's beat. A note is read two beats before it sounds.
const SHORTEST: u64 = 0x300;
const LONGEST: u64 = 0x3F00;

pub struct Scores<'a> {
    all: &'a [Instrument],
    instruments: Instruments<'a>,
    /// The number of each phrase.
    phrases: BTreeMap<Vec<u8>, usize>,
    /// Three for each tune.
    orders: Vec<Order>,
    /// The lowest and the highest pitch of each note.
    pitches: Vec<u8>,
}

#[derive(Default)]
struct Order {
    /// A phrase, and its lowest note if it has any.
    entries: Vec<(usize, Option<u8>)>,
    loops_to: usize,
}

impl<'a> Scores<'a> {
    pub fn new(all: &'a [Instrument]) -> Self {
        let instruments = Instruments::new(all);
        Scores { all, instruments, phrases: BTreeMap::new(), orders: Vec::new(), pitches: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.orders.is_empty()
    }

    /// Gives the place among the orders of its last voice.
    pub fn add(&mut self, score: &Score) -> Result<usize, Diagnostic> {
        let beat = beat_length(score.tempo);
        let length = |voice: &Voice| voice.phrases.iter().flatten().map(|note| u64::from(note.length)).sum();
        let longest: Option<u64> = score.voices.iter().map(length).max();
        for number in 0..VOICES {
            let (mut order, voice) = (Order::default(), score.voices.get(number));
            for notes in voice.iter().flat_map(|voice| &voice.phrases) {
                order.entries.push(self.phrase(notes, beat)?);
            }
            order.loops_to = voice.and_then(|voice| voice.loops_to).unwrap_or(order.entries.len());
            if order.loops_to == order.entries.len() {
                // The longest voice ends the tune, once each has let go of its last note.
                let last = if voice.map(length) == longest { OVER } else { END };
                let silence = self.number(vec![LENGTH | (SHORTEST >> 8) as u8, 0, REST, last]);
                order.entries.push((silence, None));
            }
            self.orders.push(order);
        }
        Ok(self.orders.len() - 1)
    }

    fn phrase(&mut self, notes: &[Note], beat: u64) -> Result<(usize, Option<u8>), Diagnostic> {
        let pitch = |note: &Note| match &note.stroke {
            Stroke::Play(_, pitches) => pitches.iter().copied().min(),
            Stroke::Rest | Stroke::Hold => None,
        };
        let lowest = notes.iter().filter_map(pitch).min();
        let (mut bytes, mut position, mut last_length, mut last_row) = (Vec::new(), 0, None, None);
        let time = |position: u64| position * beat / u64::from(Note::BEAT);
        for note in notes {
            let mut left = time(position + u64::from(note.length)) - time(position);
            position += u64::from(note.length);
            if left < SHORTEST {
                let message =
                    format!("this lasts {} ms, and the least is 60", left * u64::from(BEAT_MS) / 256);
                let hint =
                    "lower the tempo, or write a chord such as `C4+E+G`, whose notes take turns faster";
                return Err(Diagnostic::error(note.span, message).hint(hint));
            }
            let mut event = match &note.stroke {
                Stroke::Rest => REST,
                Stroke::Hold => HOLD,
                Stroke::Play(instrument, pitches) => {
                    let row = self.row(note, *instrument, pitches)?;
                    bytes.extend((last_row.replace(row) != Some(row)).then_some(INSTRUMENT | row));
                    pitch(note).zip(lowest).map_or(0, |(pitch, lowest)| pitch - lowest)
                }
            };
            while left > 0 {
                let length = if left > LONGEST { LONGEST - SHORTEST } else { left };
                if last_length.replace(length) != Some(length) {
                    bytes.extend([LENGTH | (length >> 8) as u8, length as u8]);
                }
                bytes.push(std::mem::replace(&mut event, HOLD));
                left -= length;
            }
        }
        bytes.push(END);
        Ok((self.number(bytes), lowest))
    }

    fn row(&mut self, note: &Note, instrument: usize, pitches: &[u8]) -> Result<u8, Diagnostic> {
        let (row, widest) = self.instruments.row(instrument, pitches)?;
        let Some(&lowest) = pitches.iter().min() else { return Ok(row) };
        if lowest + widest + u8::from(self.all[instrument].vibrato.is_some()) > sid::HIGHEST_NOTE {
            return Err(sid::too_high(note.span, "this note"));
        }
        self.pitches.extend([lowest, lowest + widest]);
        Ok(row)
    }

    fn number(&mut self, phrase: Vec<u8>) -> usize {
        let next = self.phrases.len();
        *self.phrases.entry(phrase).or_insert(next)
    }

    pub fn write(&self, out: &mut Tables) {
        let used = || self.pitches.iter().copied().chain(self.instruments.own_pitches());
        let range = used().min().unwrap_or(0)..=used().max().unwrap_or(0);
        let lowest = *range.start();
        let frequencies = sid::CLOCKS_HZ.map(|clock| range.clone().map(move |it| sid::frequency(it, clock)));
        let frequencies = Vec::from_iter(frequencies.into_iter().flatten());
        out.constant("MUSIC_PITCHES", range.len());
        out.table("music_pitches_low", frequencies.iter().map(|&value| value as u8));
        out.table("music_pitches_high", frequencies.iter().map(|&value| (value >> 8) as u8));
        self.instruments.write(lowest, out);

        let labels = Vec::from_iter((0..self.orders.len()).map(|number| format!("music_order_{number}")));
        out.addresses("music_orders", &labels);
        for (order, label) in self.orders.iter().zip(&labels) {
            out.line(format!("{label}:"));
            for (phrase, base) in &order.entries {
                let base = base.map_or(0, |base| base - lowest);
                out.line(format!("        .byte >music_phrase_{phrase}, <music_phrase_{phrase}, {base}"));
            }
            out.line(format!("        .byte 0\n        .word {label} + 3 * {}", order.loops_to));
        }
        for (bytes, number) in &self.phrases {
            out.table(&format!("music_phrase_{number}"), bytes.iter().copied());
        }
    }
}

/// A whole number of the runtime's beats, if that is within 0.3%, so that notes are even. Otherwise a length
/// whose halves and thirds are all alike.
fn beat_length(tempo: u32) -> u64 {
    let exact = 256 * 60_000 / u64::from(BEAT_MS * tempo);
    let [whole, divisible] = [256, 24].map(|grain| (exact + grain / 2) / grain * grain);
    if whole.abs_diff(exact) * 1000 <= exact * 3 { whole } else { divisible }
}
