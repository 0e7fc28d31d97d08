//! Takes the steps of one test under one seed.

use super::report::{pictures, values, wrong_cell};
use crate::emulator::{Lockstep, Mismatch};
use crate::formats::controls::Input;
use crate::rules::blueprint::GameStep;
use crate::rules::interpreter::{Endless, Playthrough, Stage};
use crate::rules::program::{Request, SoundId, Test, TestStep, TestWorld, VarId};
use crate::rules::{Blueprint, Diagnostic, Span};
use std::collections::BTreeSet;

pub struct Run {
    program: Blueprint,
    both: Lockstep,
    /// Once requests are followed, this plays along, and says what the two must do next.
    guide: Option<Playthrough>,
    /// The sounds of the last moves.
    heard: BTreeSet<SoundId>,
    ticks: usize,
}

/// Why a test goes no further.
enum Stop {
    Unmet(String),
    Endless(Endless),
    Mismatch(Mismatch),
}

type Outcome = Result<(), Stop>;

impl Run {
    pub fn new(both: Lockstep) -> Run {
        Run { program: both.world.blueprint().clone(), both, guide: None, heard: BTreeSet::new(), ticks: 0 }
    }

    /// Gives the first expectation that is not met, and a picture of what shows then.
    pub fn steps(
        mut self,
        test: &Test,
        steps: &[(TestStep, Span)],
    ) -> Result<Option<(Diagnostic, String)>, Mismatch> {
        let program = self.program.clone();
        let game_step = |span: &Span| program.additions().game_steps.get(span);
        let powers_on =
            matches!(steps.first().and_then(|(_, span)| game_step(span)), Some(GameStep::PowerOn(_)));
        if let TestWorld::Level { level, difficulty, .. } = test.world
            && !powers_on
            && let Err(stop) = self.act(|both| both.load(level, difficulty))
        {
            return self.stopped(stop, test.span, None);
        }
        for (step, span) in steps {
            if let Err(stop) =
                game_step(span).map(|step| self.game_step(step)).unwrap_or_else(|| self.step(step))
            {
                return self.stopped(stop, *span, Some(step));
            }
        }
        Ok(None)
    }

    fn stopped(
        &self,
        stop: Stop,
        span: Span,
        step: Option<&TestStep>,
    ) -> Result<Option<(Diagnostic, String)>, Mismatch> {
        let (mut diagnostic, shown) = match (stop, step) {
            (Stop::Mismatch(mismatch), _) => return Err(mismatch),
            (Stop::Endless(endless), _) => {
                (endless.diagnostic().related(span, "in this test"), String::new())
            }
            (Stop::Unmet(why), Some(TestStep::Picture(expected))) => {
                (Diagnostic::error(span, why), pictures(&self.both.world, Some(expected)))
            }
            (Stop::Unmet(why), _) if self.screen().is_some() => (
                Diagnostic::error(span, why),
                self.lines().iter().map(|line| format!("    {line}\n")).collect(),
            ),
            (Stop::Unmet(why), _) => (Diagnostic::error(span, why), pictures(&self.both.world, None)),
        };
        diagnostic.message = format!("at tick {}, {}", self.ticks, diagnostic.message);
        Ok(Some((diagnostic, shown)))
    }

    fn step(&mut self, step: &TestStep) -> Outcome {
        let world = &self.both.world;
        let name = |sound: &SoundId| format!("`{}`", world.program().sounds[sound.0].name);
        let heard = || match self.heard.iter().map(name).collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => "there was silence".to_string(),
            some => format!("the rules requested {some}"),
        };
        match step {
            TestStep::Set(var, value) => self.set(*var, *value),
            TestStep::Play(inputs) => self.play(inputs.iter().map(|&bits| bits.into())),
            TestStep::Picture(_) if self.screen().is_some() => {
                Err(Stop::Unmet(format!("{} shows", self.showing(self.screen()))))
            }
            TestStep::Picture(expected) => {
                wrong_cell(world, expected).map_or(Ok(()), |why| Err(Stop::Unmet(why)))
            }
            TestStep::Expect(cond) => {
                expect(world.holds(cond), || format!("this does not hold{}", values(world, cond)))
            }
            TestStep::Sound(sound, wanted) => expect(self.heard.contains(sound) == *wanted, || {
                format!(
                    "expected {} {}, but {}",
                    if *wanted { "the sound" } else { "no" },
                    name(sound),
                    heard()
                )
            }),
            TestStep::Silence => {
                expect(self.heard.is_empty(), || format!("expected silence, but {}", heard()))
            }
        }
    }

    fn game_step(&mut self, step: &GameStep) -> Outcome {
        match step {
            GameStep::PowerOn(None) => {
                self.guide = Some(Playthrough::power_on(self.both.world.clone()));
                self.finish_loading()
            }
            GameStep::Follow => {
                let pending = self.both.world.request().filter(|_| self.guide.is_none());
                self.follow(pending)
            }
            GameStep::PowerOn(Some(screen)) | GameStep::Show(screen) => {
                self.set(VarId::REQUEST, Request::Show(*screen).encode())?;
                self.follow(Some(Request::Show(*screen)))
            }
            GameStep::Play(inputs) => self.play(inputs.iter().copied()),
            GameStep::ExpectScreen(screen) => expect(self.screen() == *screen, || {
                format!("expected {}, but {} shows", self.showing(*screen), self.showing(self.screen()))
            }),
            GameStep::ExpectText(words, wanted) => self.expect_text(words, *wanted),
        }
    }

    /// A C64 shows all letters as capitals.
    fn expect_text(&self, words: &str, wanted: bool) -> Outcome {
        let lines = self.lines();
        let found = lines.iter().any(|line| line.to_uppercase().contains(&words.to_uppercase()));
        expect(found == wanted, || match (self.screen(), &lines[..]) {
            (Some(_), _) => {
                format!("{} {} this text", self.showing(self.screen()), if found { "has" } else { "lacks" })
            }
            (None, [line, ..]) => format!("the status line is \"{line}\""),
            (None, []) => "the world shows, with no status line".into(),
        })
    }

    fn set(&mut self, var: VarId, value: u32) -> Outcome {
        if let Some(guide) = &mut self.guide {
            guide.world_mut().set_var(var, value);
        }
        self.both.set_var(var, value).map_err(Stop::Mismatch)
    }

    fn follow(&mut self, request: Option<Request>) -> Outcome {
        let guide =
            self.guide.get_or_insert_with(|| Playthrough::at(self.both.world.clone(), Stage::World, None));
        if let Some(request) = request {
            guide.request(request);
        }
        self.finish_loading()
    }

    fn play(&mut self, inputs: impl Iterator<Item = Input>) -> Outcome {
        self.heard.clear();
        for input in inputs {
            self.ticks += 1;
            let screen = self.screen();
            if let Some(guide) = &mut self.guide {
                let was_paused = guide.stage() == Stage::Paused;
                guide.step(input, &mut ()).map_err(Stop::Endless)?;
                if was_paused || guide.stage() == Stage::Paused {
                    continue;
                }
            }
            let bits = self.both.hold(input);
            self.act(|both| match screen {
                Some(screen) => both.screen_tick(screen, bits),
                None => both.tick(bits).map(drop),
            })?;
            self.finish_loading()?;
        }
        Ok(())
    }

    fn finish_loading(&mut self) -> Outcome {
        while let Some(guide) = self.guide.as_mut().filter(|guide| guide.stage() == Stage::Loading) {
            let (level, difficulty) = guide.chosen();
            guide.step(0, &mut ()).map_err(Stop::Endless)?;
            self.act(|both| both.load(level, difficulty))?;
        }
        Ok(())
    }

    /// Has the interpreter and the 6502 run some rules.
    fn act(&mut self, action: impl FnOnce(&mut Lockstep) -> Result<(), Mismatch>) -> Outcome {
        let agreed = action(&mut self.both);
        self.both.world.finished().map_err(Stop::Endless)?;
        self.heard.extend(self.both.world.sounds());
        agreed.map_err(Stop::Mismatch)?;
        // The guide alone has a disk.
        let (Some(guide), Some(saves)) = (&self.guide, &self.program.additions().saves) else {
            return Ok(());
        };
        saves
            .changed()
            .try_for_each(|var| self.both.set_var(var, guide.world().var(var)))
            .map_err(Stop::Mismatch)
    }

    fn screen(&self) -> Option<usize> {
        self.guide.as_ref()?.screen()
    }

    fn showing(&self, screen: Option<usize>) -> String {
        screen.map_or("the world".into(), |screen| {
            format!("the screen `{}`", self.program.screens[screen].name)
        })
    }

    /// The lines of text that show.
    fn lines(&self) -> Vec<String> {
        let world = &self.both.world;
        match self.guide.as_ref().map(Playthrough::stage) {
            Some(Stage::Screen(screen)) => {
                world.screen_rows(screen).into_iter().map(|(_, row)| row).collect()
            }
            Some(Stage::Paused) => world.pause_text().into_iter().collect(),
            _ => world.status().into_iter().collect(),
        }
    }
}

fn expect(holds: bool, why_not: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(Stop::Unmet(why_not())) }
}
