//! A game's tunes as assembly: the runtime's players, and their tables. A game with no tune gets none of it.

mod files;
mod instruments;
mod score;
pub mod sid;

use crate::Layout;
use crate::asm::{MemoryMap, Source};
use crate::c64::REGISTERS_PER_VOICE;
use crate::shell::tables::Tables;
use files::{File, Place};
use rockfall_rules::blueprint::TuneContent;
use rockfall_rules::{Blueprint, Diagnostic};
use score::Scores;

/// The runtime plays sound in beats of this many milliseconds, on PAL and NTSC alike.
pub const BEAT_MS: u32 = 20;
/// The name of the sources that hold the tunes.
pub const TUNES: &str = "tunes.s";

/// The tunes, checked against the machine's limits.
pub struct Tunes<'a> {
    game: &'a Blueprint,
    scores: Scores<'a>,
    files: Vec<File<'a>>,
    /// For each tune, its place among the orders, or the number of its file.
    numbers: Vec<usize>,
}

/// Where the files lie.
#[derive(PartialEq, Eq)]
pub struct Placing(Vec<Place>);

impl<'a> Tunes<'a> {
    pub fn new(game: &'a Blueprint) -> Result<Tunes<'a>, Vec<Diagnostic>> {
        let music = &game.additions().music;
        let (mut scores, mut files) = (Scores::new(&music.instruments), Vec::new());
        let (mut numbers, mut errors) = (Vec::new(), Vec::new());
        for tune in &music.tunes {
            let number = match &tune.content {
                TuneContent::Score(score) => scores.add(score),
                TuneContent::File(code) => files::add(&mut files, tune, code, !game.sounds.is_empty()),
            };
            match number {
                Ok(number) => numbers.push(number),
                Err(error) => errors.push(error),
            }
        }
        errors.dedup_by_key(|error| error.span);
        if errors.is_empty() { Ok(Tunes { game, scores, files, numbers }) } else { Err(errors) }
    }

    /// Those worth trying: each file at its load address as far as can be, and then moved, which takes less memory.
    pub fn placings(&self, map: &MemoryMap) -> Result<Vec<Placing>, Vec<Diagnostic>> {
        let placings = [false, true].map(|all_move| files::places(&self.files, map.main.end, all_move));
        let placings = placings.into_iter().map(|places| places.map(Placing).map_err(|error| vec![error]));
        let mut placings: Vec<Placing> = placings.collect::<Result<_, _>>()?;
        placings.dedup();
        Ok(placings)
    }

    /// What is left of the memory.
    pub fn narrow(&self, mut map: MemoryMap, placing: &Placing) -> MemoryMap {
        for (_, file) in self.placed(placing, Place::Above) {
            map.main.end = map.main.end.min(file.home().start);
        }
        map
    }

    /// The sources that must be linked before all others.
    pub fn first_sources(&self, placing: &Placing) -> Vec<Source> {
        let mut files = Vec::from_iter(self.placed(placing, Place::Before));
        files.sort_by_key(|(_, file)| file.home().start);
        files
            .into_iter()
            .map(|(number, file)| Source::new(TUNES, file.image(number, Place::Before)))
            .collect()
    }

    /// The rest, which follow the shell's.
    pub fn sources(&self, layout: &Layout, placing: &Placing) -> Vec<Source> {
        let music = &self.game.additions().music;
        let Some(wanted) = music.wanted.filter(|_| !music.tunes.is_empty()) else { return Vec::new() };
        let mut out = Tables::new(self.game, layout, false);
        out.switch("MUSIC_SHADOWS", self.files.iter().any(|file| file.lends));
        out.accessor("music_load_wanted", "lda", wanted, 0);
        // A variable's second byte is always 0.
        out.accessor("music_load_asked", "ldx", music.asked.unwrap_or(wanted), music.asked.map_or(1, |_| 0));
        // By these two, a host that plays the rules itself finds where to ask.
        for (name, var) in [("MUSIC_WANTED", Some(wanted)), ("MUSIC_ASKED", music.asked)] {
            if let Some(var) = var.filter(|var| out.varies(*var)) {
                out.constant(name, out.label(var));
            }
        }
        self.write_tunes(&mut out);
        if !self.scores.is_empty() {
            self.scores.write(&mut out);
        }
        self.write_routines(placing, &mut out);
        for (number, (file, &place)) in self.files.iter().zip(&placing.0).enumerate() {
            if place != Place::Before {
                out.line(file.image(number, place));
            }
        }
        let (switches, tables) = out.finish();
        let mut sources = vec![Source::new("music switches.s", switches)];
        sources.push(Source::new("music.s", rockfall_runtime6502::shell::MUSIC));
        sources.extend(
            (!self.scores.is_empty()).then(|| Source::new("score.s", rockfall_runtime6502::shell::SCORE)),
        );
        sources.push(Source::new(TUNES, tables));
        sources
    }

    /// The tables of `music.s`.
    fn write_tunes(&self, out: &mut Tables) {
        let nothing = || vec!["music_nothing".to_string()];
        let (mut starts, mut plays, mut returns) = (nothing(), nothing(), nothing());
        let mut lends = vec!["MUSIC_ANY_VOICE".to_string()];
        for (index, (tune, &number)) in
            self.game.additions().music.tunes.iter().zip(&self.numbers).enumerate()
        {
            let (play, take_back) = match tune.content {
                TuneContent::Score(_) => ("music_play_score".into(), "music_return_to_score"),
                TuneContent::File(_) if self.files[number].lends => {
                    (format!("music_play_{index}"), "music_return_to_file")
                }
                TuneContent::File(_) => (format!("music_play_{index}"), "music_nothing"),
            };
            starts.push(format!("music_start_{index}"));
            plays.push(play);
            returns.push(take_back.into());
            lends.push(
                tune.lends.map_or("MUSIC_NO_VOICE".into(), |it| (it * REGISTERS_PER_VOICE).to_string()),
            );
        }
        out.addresses("music_starts", &starts);
        out.addresses("music_plays", &plays);
        if !self.game.sounds.is_empty() {
            out.addresses("music_returns", &returns);
            out.line(format!("music_lends:\n        .byte {}", lends.join(", ")));
        }
    }

    fn write_routines(&self, placing: &Placing, out: &mut Tables) {
        out.line(".segment \"CODE\"\nmusic_unpack:");
        self.placed(placing, Place::Above).for_each(|(number, file)| file.write_copy(number, out));
        out.line("        rts");
        for (index, (tune, &number)) in
            self.game.additions().music.tunes.iter().zip(&self.numbers).enumerate()
        {
            match &tune.content {
                TuneContent::Score(_) => out.line(format!(
                    "music_start_{index}:\n        ldy #{number}\n        jmp music_start_score"
                )),
                TuneContent::File(code) => self.files[number].write_song(number, index, code, out),
            }
        }
        self.files.iter().enumerate().for_each(|(number, file)| file.write_routines(number, out));
    }

    fn placed(&self, placing: &Placing, place: Place) -> impl Iterator<Item = (usize, &File<'a>)> {
        self.files.iter().enumerate().filter(move |(number, _)| placing.0[*number] == place)
    }
}
