//! `rockfall play`: in a window, or in VICE.

#[cfg(feature = "window")]
mod native;
mod vice;

use super::Outcome;
use super::arguments::GameArguments;
use std::ffi::OsString;
use std::path::PathBuf;

const KEYS: &str = "Keys in the window:
  arrows or W A S D  joystick       P      pause              click        paint a cell
  space              fire           , .    a tick back, on    right click  pick up an element
  Esc                give up        - +    slower, faster     wheel, Tab   choose what to paint
  Ctrl+Q             quit           R      restart the level  PgUp PgDn    change level
                                    V      more variables
A key that the game uses goes to the game; with Ctrl it is the window's.";

/// Play in a window that follows each change you save; or, with --vice, on an emulated C64
#[derive(clap::Args)]
#[command(after_help = KEYS)]
pub struct Play {
    #[command(flatten)]
    game: GameArguments,

    /// Skip the title, and save the moves of the level for `run --moves`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// The seed of the random numbers [default: a new one each time; 1 with --record]
    #[arg(long, value_name = "S")]
    seed: Option<u32>,

    /// Build the game and start it in VICE: x64sc on the PATH, or the program that $VICE names
    #[arg(long, conflicts_with_all = ["record", "seed"])]
    vice: bool,

    /// More options for VICE, such as -ntsc
    #[arg(last = true, requires = "vice", value_name = "VICE OPTIONS")]
    vice_options: Vec<OsString>,
}

impl Play {
    pub fn run(self) -> Outcome {
        if self.vice {
            return vice::play(&self.game.build(&mut self.game.whole()?)?.image, &self.vice_options);
        }
        #[cfg(feature = "window")]
        return native::play(self);
        #[cfg(not(feature = "window"))]
        Err(rockfall::Error::message("this `rockfall` was built without its `window` feature")
            .hint("use `rockfall play --vice`, or `rockfall run --gif FILE`"))
    }
}
