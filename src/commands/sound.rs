//! `run --wav`: a session in, what a PAL C64 would play meanwhile out.

use super::arguments::ending_in;
use super::session::Session;
use super::terminal::progress;
use rockfall::emulator::Standard;
use rockfall::rules::interpreter::Playthrough;
use rockfall::rules::program::VarId;
use rockfall::{Error, Game, files};
use rockfall_player::{Cues, FRAME_MS, Speaker};
use std::path::PathBuf;

pub const RATE: u32 = 44_100;
/// After the last tick, for its sounds to end in.
const TAIL_MS: u64 = 1000;
const MOST_MS: u64 = 60 * 60 * 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "Sound")]
pub struct Sound {
    /// Save the sound of the run, as 16-bit PCM
    #[arg(long, value_name = "FILE", value_parser = ending_in("wav"))]
    wav: Option<PathBuf>,
}

impl Sound {
    /// Plays the session on the interpreter, if its sound is wanted.
    pub fn write(&self, session: &Session) -> Result<(), Error> {
        let Some(path) = &self.wav else { return Ok(()) };
        let mut tape = Tape { speaker: speaker(&session.game, RATE)?, ..Tape::default() };
        // The ticks are played first, so that a run that is too long is refused at once.
        let (mut played, mut due_ms) = (session.playthrough()?, 0);
        let mut cues = vec![(0, heard(&played))];
        for (tick, &input) in (1..).zip(&session.inputs) {
            // A C64 plays at most one tick in a frame.
            due_ms += u64::from(played.world().var(VarId::TICK_MS).max(FRAME_MS));
            if due_ms > MOST_MS {
                let error = Error::message("this passes the limit of an hour of sound");
                return Err(error.hint(format!("ask for at most `--ticks {}`", tick - 1)));
            }
            played.tick(input).map_err(|endless| session.endless(&endless, tick))?;
            cues.push((due_ms, heard(&played)));
        }
        for (at_ms, sounds) in progress(cues.len(), "Recording").wrap_iter(cues.into_iter()) {
            tape.run_to(at_ms)?;
            tape.speaker.iter_mut().for_each(|speaker| speaker.cue(&sounds));
        }
        tape.run_to(due_ms + TAIL_MS)?;
        let wav =
            wav(&tape.samples).map_err(|why| Error::message(format!("cannot encode the sound: {why}")))?;
        files::write(&[(path, &wav)], &session.game.inputs)
    }
}

fn heard(played: &Playthrough) -> Cues {
    let mut cues = Cues::default();
    cues.hear(played);
    cues
}

pub fn is_silent(game: &Game) -> bool {
    game.program.sounds.is_empty() && game.blueprint().additions().music.tunes.is_empty()
}

/// The speaker of a game, if it has any sound.
pub fn speaker(game: &Game, rate: u32) -> Result<Option<Speaker>, Error> {
    if is_silent(game) {
        return Ok(None);
    }
    // Its levels make no sound, and might not all fit.
    let mut game = game.clone();
    game.set_levels(game.program.levels.iter().take(1).cloned().collect());
    Speaker::new(&game.build()?.image, rate).map_err(cannot_play)
}

pub fn cannot_play(why: impl std::fmt::Display) -> Error {
    Error::message(format!("cannot play the game's sound: {why}"))
}

#[derive(Default)]
struct Tape {
    speaker: Option<Speaker>,
    samples: Vec<i16>,
    frames: u64,
}

impl Tape {
    /// Records up to a time of the game's own, in which a frame counts as [`FRAME_MS`].
    fn run_to(&mut self, ms: u64) -> Result<(), Error> {
        while self.frames * u64::from(FRAME_MS) < ms {
            self.frames += 1;
            if let Some(speaker) = &mut self.speaker {
                self.samples.extend(speaker.frame().map_err(cannot_play)?);
            } else {
                let cycles = self.frames * Standard::Pal.cycles_per_frame();
                self.samples
                    .resize((cycles * u64::from(RATE) / Standard::Pal.cycles_per_second()) as usize, 0);
            }
        }
        Ok(())
    }
}

fn wav(samples: &[i16]) -> Result<Vec<u8>, hound::Error> {
    let (channels, bits_per_sample, sample_format) = (1, 16, hound::SampleFormat::Int);
    let spec = hound::WavSpec { channels, sample_rate: RATE, bits_per_sample, sample_format };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(file.into_inner())
}
