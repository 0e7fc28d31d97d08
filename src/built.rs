//! Builds a game for the C64, and starts what was built on the emulator.

use crate::codegen::{self, Build, Options, Owner};
use crate::emulator::{Chips, Console, Failure, FaultKind, Lockstep, Machine, Mismatch, Standard};
use crate::rules::Diagnostic;
use crate::rules::program::RuleId;
use crate::{Error, Game, World};

impl Game {
    /// The game as a C64 program. `image.prg` is the file.
    ///
    /// ```
    /// let build = rockfall::Game::open("bouldercraft")?.build()?;
    /// assert_eq!(build.image.prg[..2], [0x01, 0x08]);
    /// # Ok::<(), rockfall::Error>(())
    /// ```
    pub fn build(&self) -> Result<Build, Error> {
        self.require_levels()?;
        self.build_with(false)
    }

    /// The same with room for the pictures of the game's tests. It needs no levels.
    pub fn build_for_tests(&self) -> Result<Build, Error> {
        self.build_with(true)
    }

    fn build_with(&self, tests: bool) -> Result<Build, Error> {
        codegen::build_blueprint(&self.blueprint(), &Options { tests, ..Options::default() })
            .map_err(|errors| self.error(errors))
    }

    /// The warning for a build that has left out some of the game to make room for its levels.
    pub fn left_out(&self, build: &Build) -> Option<Diagnostic> {
        let ornaments = self.blueprint().ornaments().join(" and ");
        let message = format!("the game is built without its {ornaments}, to make room for the levels");
        let hint = format!("fewer or smaller levels would leave room for the {ornaments}");
        build.lacks_ornaments().then(|| Diagnostic::warning(None, message).hint(hint))
    }

    /// A build of this game on the emulated 6502, at power-on.
    pub fn machine(&self, build: &Build, seed: u32) -> Result<Machine, Error> {
        let machine = Machine::of(self.blueprint(), &build.image, &build.layout, seed);
        machine.map_err(|fault| self.miscompiled(build, fault.at_tick(0)))
    }

    /// The interpreter and a build of this game side by side, at power-on.
    ///
    /// ```
    /// let game = rockfall::Game::open("bouldercraft")?;
    /// let mut both = game.lockstep(&game.build()?, 1)?;
    /// both.load(0, 0)?;
    /// let cycles = both.tick(rockfall::moves::LEFT)?;
    /// assert!(cycles > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lockstep(&self, build: &Build, seed: u32) -> Result<Lockstep, Error> {
        Ok(Lockstep::new(World::of(self.blueprint(), seed), Some(self.machine(build, seed)?)))
    }

    /// A build of this game in a whole C64, just after `RUN`.
    pub fn console(
        &self,
        build: &Build,
        standard: Standard,
        chips: Chips,
        seed: u32,
    ) -> Result<Console, Error> {
        let console = Console::new(self.blueprint(), build, standard, chips, seed);
        console.map_err(|fault| self.miscompiled(build, fault.at_tick(0)))
    }

    /// What stopped a whole game, as an error that points at the rules involved.
    pub fn failed(&self, build: &Build, failure: Failure) -> Error {
        match failure {
            Failure::Endless(endless) => self.error(vec![endless.diagnostic()]),
            Failure::Mismatch(mismatch) => self.miscompiled(build, mismatch),
        }
    }

    /// A mismatch as an error that points at the rules involved.
    pub fn miscompiled(&self, build: &Build, mismatch: Mismatch) -> Error {
        let span = |rule: RuleId| self.program.rules[rule.0].span;
        let owner =
            |pc: u16| build.owners.iter().find(|it| pc.wrapping_sub(it.start) < it.len).map(|it| it.owner);
        let compiled = match mismatch.pc.and_then(owner) {
            Some(Owner::Rule(rule)) => Some(rule),
            _ => None,
        };
        let mut diagnostic = Diagnostic::error(mismatch.rule.or(compiled).map(span), mismatch.to_string());
        if let Some(rule) = compiled.filter(|&rule| mismatch.rule.is_some_and(|native| native != rule)) {
            diagnostic = diagnostic.related(span(rule), "on the 6502, this rule wrote it last");
        }
        if let Some(FaultKind::TooLong(_)) = mismatch.fault {
            let hint = "a C64 would take minutes over this tick; look for loops inside loops";
            return self.error(vec![diagnostic.hint(hint)]);
        }
        let label = mismatch.pc.and_then(|pc| build.image.label_before(pc));
        let place =
            label.map_or(String::new(), |(label, past)| format!("; see `{label}`+{past} in the assembly"));
        self.error(vec![diagnostic.hint(format!("this is a fault of the compiler, not of the game{place}"))])
    }
}
