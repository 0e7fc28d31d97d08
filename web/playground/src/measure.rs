//! Tests and the profile, on the emulated 6502.

use crate::{Project, words};
use rockfall::codegen::Build;
use rockfall::emulator::Lockstep;
use rockfall::profile::Profile;
use rockfall::rules::program::Test;
use rockfall::testing::{self, Failure};
use rockfall::{Game, World};
use serde_json::{Value, json};
use std::ops::Range;
use wasm_bindgen::prelude::*;

/// The seed that the commands use unless they are given one.
const SEED: u32 = 1;

/// A game's tests, ready to be run one at a time.
#[wasm_bindgen]
pub struct Tests {
    game: Game,
    /// Tests that do not fit together have several builds. Each is for a range of them, and is at power-on.
    builds: Vec<(Range<usize>, Build, Lockstep)>,
}

#[wasm_bindgen]
impl Tests {
    #[wasm_bindgen(constructor)]
    pub fn new(project: &Project) -> Result<Tests, String> {
        let game = project.game()?;
        let mut builds = Vec::new();
        for (tests, build) in game.builds_for_tests().map_err(words)? {
            let power_on = game.lockstep(&build, SEED).map_err(words)?;
            builds.push((tests, build, power_on));
        }
        Ok(Tests { game, builds })
    }

    /// How a test fails, if it does.
    pub fn run(&self, index: usize) -> Option<String> {
        let (_, build, power_on) = self.builds.iter().find(|(tests, ..)| tests.contains(&index))?;
        let (error, world) = match testing::run(self.game.program.tests.get(index)?, power_on).err()? {
            Failure::Unmet(diagnostic, world) => (self.game.error(vec![*diagnostic]), world),
            Failure::Mismatch(mismatch) => (self.game.miscompiled(build, mismatch), String::new()),
        };
        // The last picture in each line of the report is the world as it came out.
        let actual: Vec<&str> = world.lines().filter_map(|line| line.rsplit('|').nth(1)).collect();
        let report = if actual.is_empty() { format!("{error}\n{world}") } else { words(error) };
        Some(json!({ "report": report.trim_end(), "actual": actual }).to_string())
    }
}

#[wasm_bindgen]
impl Project {
    pub fn tests(&self) -> String {
        let snapshot = self.snapshot();
        let test = |test: &Test| {
            let at = snapshot.sources().locate(test.span);
            json!({ "name": test.name, "file": at.file, "line": at.line, "pictures": snapshot.test_pictures(test) })
        };
        snapshot.blueprint().iter().flat_map(|game| &game.tests).map(test).collect::<Value>().to_string()
    }

    /// What `rockfall profile --json` says of the rules, for some ticks of a level with no moves.
    pub fn profile(&self, level: usize, ticks: usize) -> Result<String, String> {
        let game = self.game()?;
        let build = game.build().map_err(words)?;
        let machine = game.machine(&build, SEED).map_err(words)?;
        let mut profile = Profile::new(World::of(game.blueprint(), SEED), machine, &build);
        let failed = |mismatch| words(game.miscompiled(&build, mismatch));
        profile
            .load(level.min(game.program.levels.len() - 1), 0)
            .map_err(|fault| failed(fault.at_tick(0)))?;
        for tick in 1..=ticks {
            profile.tick(0).map_err(|fault| failed(fault.at_tick(tick)))?;
        }
        Ok(profile.json(&game.sources))
    }
}
