//! Writes the whole tick out, as rows for people and as JSON.

use super::{Part, WholeTick};
use crate::emulator::Standard;
use indicatif::HumanCount;
use serde_json::{Map, Value, json};
use std::fmt::Write;

impl WholeTick {
    pub(super) fn text(&self) -> String {
        let mut text = format!(
            "\n{:<22} {:>10} {:>9}\n",
            format!("whole tick, {}", self.machine()),
            "cycles",
            "of time"
        );
        for (_, name, cycles) in self.rows() {
            let (count, share) =
                (HumanCount(cycles.round() as u64).to_string(), 100.0 * cycles / self.period());
            let _ = writeln!(text, "{name:<22} {count:>10} {share:>8.1}%");
        }
        let (reached, asked) = (self.ticks_per_second(), self.ticks_per_second_asked());
        let _ = writeln!(text, "It reaches {reached:.1} ticks a second, and asks for {asked:.1}.");
        if let Some((frames, torn)) = self.frames_and_torn() {
            let _ = writeln!(text, "Torn pictures: {torn} of {frames}.");
        }
        text
    }

    pub(super) fn json(&self) -> Value {
        let cycles =
            Map::from_iter(self.rows().into_iter().map(|(key, _, cycles)| (key.into(), cycles.into())));
        json!({
            "machine": self.machine(),
            "ticks": self.ticks,
            "cycles_per_tick": cycles,
            "ticks_per_second": self.ticks_per_second(),
            "ticks_per_second_asked": self.ticks_per_second_asked(),
            "pictures": self.frames_and_torn().map(|(frames, torn)| json!({ "shown": frames, "torn": torn })),
        })
    }

    /// Each with its key in JSON, its name in the table, and its cycles.
    fn rows(&self) -> Vec<(&'static str, &'static str, f64)> {
        let parts = Part::ALL.map(|part| {
            let (key, name) = match part {
                Part::Rules => ("rules", "  rules"),
                Part::Drawing => ("drawing", "  drawing"),
                Part::Status => ("status", "  status"),
                Part::Animation => ("animation", "  animation"),
                Part::Sound => ("sound", "  sound"),
                Part::Frames => ("frames", "  frames and controls"),
            };
            (key, name, self.cycles(part))
        });
        let video = self.period() - self.work() - self.waiting();
        let rest = [("waiting", "waiting", self.waiting()), ("video", "the video chip", video)];
        [&[("work", "work", self.work())][..], &parts, &rest].concat()
    }

    fn machine(&self) -> &'static str {
        if self.standard == Standard::Ntsc { "NTSC" } else { "PAL" }
    }
}
