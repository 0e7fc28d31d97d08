//! Makes the window audible: keeps the sound device supplied from the game's speaker.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "system.rs")]
mod device;

use crate::commands::sound::{cannot_play, is_silent, speaker};
use crate::commands::terminal;
use device::Device;
use rockfall::{Error, Game};
use rockfall_player::{Cues, Speaker};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How much sound is made in advance. It covers a late frame, and delays each sound as much.
const AHEAD_MS: usize = 50;

#[derive(Default)]
pub struct Audio {
    /// It is opened for the first version of the game that has any sound, and not tried again.
    device: Option<Option<Device>>,
    speaker: Option<Speaker>,
    queue: Queue,
}

/// The samples that wait for the device's own thread.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<VecDeque<i16>>>);

impl Audio {
    /// Plays this game's sound from now on. What stands in the way is said, and the game goes on in silence.
    pub fn adopt(&mut self, game: &Game) {
        self.speaker = None;
        if is_silent(game) {
            return;
        }
        let device = self.device.get_or_insert_with(|| {
            let no_device = |why| terminal::note(&format!("warning: playing without sound: {why}"));
            Device::open(self.queue.clone()).map_err(no_device).ok()
        });
        if let Some(device) = device {
            self.speaker = speaker(game, device.rate).unwrap_or_else(fall_silent);
        }
    }

    /// Starts some sounds, and makes as many samples as the device has taken. So the device's clock sets the pace.
    pub fn frame(&mut self, sounds: &Cues) {
        let (Some(Some(device)), Some(speaker)) = (&self.device, &mut self.speaker) else { return };
        speaker.cue(sounds);
        while self.queue.lock().len() < device.rate as usize * AHEAD_MS / 1000 {
            match speaker.frame() {
                Ok(samples) => self.queue.lock().extend(samples),
                Err(fault) => return self.speaker = fall_silent(cannot_play(fault)),
            }
        }
    }
}

fn fall_silent(error: Error) -> Option<Speaker> {
    let why = error.diagnostics.first().map_or("", |diagnostic| &diagnostic.message);
    terminal::note(&format!("warning: playing without sound: {why}"));
    None
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, VecDeque<i16>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
