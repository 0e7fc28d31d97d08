//! Rule tests: from their lines to steps that a harness plays.

use super::eval::{Context, Evaluator, Nesting, Scope};
use super::letters::Letters;
use super::value::{Checked, Const, Stop, Value};
use super::{build, levels};
use crate::blueprint::GameStep;
use crate::program::*;
use crate::syntax::Subject;
use crate::syntax::ast::{self, Binary, Decl, ExprKind, TestLine};
use crate::{Span, limits};
use rockfall_formats::controls::Input;
use rockfall_formats::moves;
use std::collections::BTreeMap;

const MOST_TICKS: u32 = limits::TEST_TICKS as u32;

type GameSteps = BTreeMap<Span, GameStep>;

pub fn check(
    decls: &[&Decl],
    levels: &[Vec<Level>],
    letters: &Letters,
    eval: &mut Evaluator,
) -> (Vec<Test>, GameSteps) {
    let has_cave_files = decls.iter().any(|decl| matches!(decl, Decl::Levels(_)));
    let (mut tests, mut game_steps) = (Vec::new(), GameSteps::new());
    for decl in decls {
        if let Decl::Test(decl) = decl
            && eval.spend(decl.name.span, letters.legend.len() / 32).is_ok()
        {
            let (name, span) = (decl.name.text.clone(), decl.name.span);
            let world = TestWorld::Picture(Level::default());
            let test = Test { name, span, world, seeds: 1..=1, passing: 1..=1, steps: Vec::new() };
            let reader = Reader {
                eval,
                levels,
                has_cave_files,
                letters: letters.clone(),
                test,
                begun: false,
                follows: false,
                game_steps: &mut game_steps,
                wrap: None,
            };
            tests.extend(reader.lines(decl).ok());
        }
    }
    (tests, game_steps)
}

/// One test, as far as it has been read.
struct Reader<'a, 'e> {
    eval: &'e mut Evaluator<'a>,
    levels: &'e [Vec<Level>],
    has_cave_files: bool,
    /// With the test's own `legend` lines.
    letters: Letters,
    test: Test,
    /// Whether it has its world.
    begun: bool,
    /// Whether it follows requests, and so may come to any level.
    follows: bool,
    game_steps: &'e mut GameSteps,
    /// Its line that sets `wrap`, which is part of the world.
    wrap: Option<(VarId, u32, Span)>,
}

impl Reader<'_, '_> {
    fn lines(mut self, decl: &ast::Test) -> Checked<Test> {
        let span = decl.name.span;
        let (mut ticks, mut result) = (0, Ok(()));
        for (line, span) in &decl.lines {
            match self.test_line(line, *span) {
                Ok(step) => {
                    let played = if let Some(TestStep::Play(moves)) = &step { moves.len() } else { 0 };
                    self.eval.spend(*span, played / 100)?;
                    ticks += played;
                    self.test.steps.extend(step.map(|step| (step, *span)));
                }
                Err(stop) => result = Err(stop),
            }
            if ticks.max(1) * self.test.seeds.clone().count() > limits::TEST_TICKS {
                let message = format!("this test runs more than the limit of {} ticks", limits::TEST_TICKS);
                return self.eval.error(*span, message, "use fewer ticks or seeds");
            }
        }
        result?;

        if !self.begun {
            return self.eval.error(
                span,
                "this test has no world",
                "begin it with a picture, or with `level 1`",
            );
        }
        if self.test.steps.iter().all(|(step, _)| matches!(step, TestStep::Set(..) | TestStep::Play(_))) {
            return self.eval.error(
                span,
                "this test expects nothing",
                "add `->` and a second picture, or an `expect` line",
            );
        }
        Ok(self.test)
    }

    fn test_line(&mut self, line: &TestLine, span: Span) -> Checked<Option<TestStep>> {
        let expecting = Scope::of(Context::Expectation);
        match line {
            TestLine::Legend(legend) => self.letters.add(self.eval, legend)?,
            TestLine::Set(preset) => {
                for (var, value) in self.eval.preset(preset)? {
                    self.set(var, value, span)?;
                }
            }
            TestLine::Seed(seed) => {
                let seed = self.eval.constant_in(seed, 0..=Num::LIMIT)?;
                (self.test.seeds, self.test.passing) = (seed..=seed, 1..=1);
            }
            TestLine::Seeds { count, passing } => {
                let count = self.eval.constant_in(count, 1..=MOST_TICKS)?;
                self.test.seeds = 1..=count;
                self.test.passing =
                    passing.as_ref().map_or(Ok(count..=count), |share| self.share(share, count))?;
            }
            TestLine::Picture(picture) if !self.begun => {
                self.begun = true;
                let mut level = levels::map_level(self.eval, &self.letters, picture)?;
                level.values.extend(self.wrap.map(|(var, value, _)| (var, value)));
                self.test.world = TestWorld::Picture(level);
            }
            TestLine::Level { .. }
                if !self.begun
                    && let Some((.., line)) = self.wrap =>
            {
                self.begun = true;
                return self.eval.error(
                    line,
                    "a level has its own edges",
                    "remove this line, or begin with a picture",
                );
            }
            TestLine::Level { .. } | TestLine::PowerOn | TestLine::Show(_)
                if !self.begun && self.eval.names.damage.touches(Subject::Levels) =>
            {
                self.begun = true;
                return Err(Stop::Failed);
            }
            TestLine::Level { .. } | TestLine::PowerOn | TestLine::Show(_)
                if !self.begun && self.levels.is_empty() =>
            {
                self.begun = true;
                // A file of caves that gave none has an error of its own.
                if self.has_cave_files {
                    return Err(Stop::Failed);
                }
                return self.eval.error(
                    span,
                    "this game has no levels",
                    "declare one, or begin with a picture",
                );
            }
            TestLine::Level { level, difficulty } if !self.begun => {
                self.begun = true;
                let level = self.eval.constant_in(level, 1..=self.levels.len() as u32)? as usize - 1;
                let most = self.levels[level].len() as u32;
                let difficulty =
                    difficulty.as_ref().map_or(Ok(1), |number| self.eval.constant_in(number, 1..=most))?;
                self.test.world = TestWorld::Level {
                    level,
                    difficulty: difficulty as usize - 1,
                    after: self.test.steps.len(),
                };
                for (step, span) in &self.test.steps {
                    if matches!(step, TestStep::Set(var, _) if self.eval.storage.var(*var).lifetime != Lifetime::Kept)
                    {
                        let hint = "put this line after `level`, or declare the variable with `keep`";
                        return self.eval.error(*span, "starting the level would undo this", hint);
                    }
                }
            }
            TestLine::PowerOn if !self.begun => return Ok(self.power_on(None, span)),
            TestLine::Show(screen) if !self.begun => {
                self.begun = true;
                let screen = self.screen(screen)?;
                return Ok(self.power_on(Some(screen), span));
            }
            TestLine::Level { .. } | TestLine::PowerOn => {
                return self.eval.error(span, "this test already has a world", "make this another test");
            }
            _ if !self.begun => {
                return self.eval.error(
                    span,
                    "there is no world yet",
                    "put the picture, or `level 1`, first",
                );
            }
            TestLine::Picture(picture) => return self.expected_picture(picture).map(Some),
            TestLine::Arrow(text) | TestLine::Moves(text) => return self.moves(text, span).map(Some),
            TestLine::Ticks(count) => {
                return Ok(Some(TestStep::Play(vec![
                    0;
                    self.eval.constant_in(count, 0..=MOST_TICKS)? as usize
                ])));
            }
            TestLine::Expect(expr) => {
                return Ok(Some(TestStep::Expect(self.eval.within(expecting, |eval| eval.condition(expr))?)));
            }
            TestLine::ExpectRequest(action) => {
                return Ok(Some(TestStep::Expect(build::equal(
                    Num::Var(VarId::REQUEST),
                    self.eval.request(action)?,
                ))));
            }
            TestLine::FollowRequests => return Ok(self.follow(GameStep::Follow, span)),
            TestLine::Show(screen) => {
                let screen = self.screen(screen)?;
                return Ok(self.follow(GameStep::Show(screen), span));
            }
            TestLine::ExpectScreen(_) if !self.follows => {
                let hint =
                    "begin it with `power on`, or put `follow requests` after its first picture or `level`";
                return self.eval.error(span, "this test follows no request, so no screen can show", hint);
            }
            TestLine::ExpectScreen(screen) => {
                let screen = screen.as_ref().map(|screen| self.screen(screen)).transpose()?;
                return Ok(self.expect(GameStep::ExpectScreen(screen), span));
            }
            TestLine::ExpectText(words, _) if words.text.trim().is_empty() => {
                return self.eval.error(
                    words.span,
                    "every line has this text in it",
                    "give some of the words",
                );
            }
            TestLine::ExpectText(words, wanted) => {
                return Ok(self.expect(GameStep::ExpectText(words.text.clone(), *wanted), span));
            }
            TestLine::ExpectMusic(tune) => return Ok(Some(TestStep::Expect(self.eval.music_is(tune)?))),
            TestLine::ExpectSilence => return Ok(Some(TestStep::Silence)),
            TestLine::ExpectSound(sound, wanted) => {
                return match self.eval.constant(sound)? {
                    Const::Sound(sound) => Ok(Some(TestStep::Sound(sound, *wanted))),
                    other => self.eval.mistyped(&Value::Const(other), "a sound", sound.span),
                };
            }
        }
        Ok(None)
    }

    fn screen(&mut self, screen: &ast::Expr) -> Checked<usize> {
        match self.eval.constant(screen)? {
            Const::Screen(index) => Ok(index),
            other => self.eval.mistyped(&Value::Const(other), "a screen", screen.span),
        }
    }

    fn power_on(&mut self, screen: Option<usize>, span: Span) -> Option<TestStep> {
        self.begun = true;
        self.test.world = TestWorld::Level { level: 0, difficulty: 0, after: self.test.steps.len() };
        self.follow(GameStep::PowerOn(screen), span)
    }

    /// These two give a step that does nothing, for the real one to stand in for.
    fn follow(&mut self, step: GameStep, span: Span) -> Option<TestStep> {
        self.follows = true;
        self.game_steps.insert(span, step);
        Some(TestStep::Play(Vec::new()))
    }

    fn expect(&mut self, step: GameStep, span: Span) -> Option<TestStep> {
        self.game_steps.insert(span, step);
        Some(TestStep::Expect(Cond::Const(true)))
    }

    fn set(&mut self, var: VarId, value: u32, span: Span) -> Checked<()> {
        if self.eval.storage.wrap != Some(var) {
            let step = TestStep::Set(var, self.within_count(var, value));
            self.test.steps.push((step, span));
        } else if self.begun {
            return self.eval.error(
                span,
                "the world has its edges already",
                "put this line before the picture",
            );
        } else {
            self.wrap = Some((var, value, span));
        }
        Ok(())
    }

    /// `level` and `difficulty` stop at `levels` and `difficulties`, as when a rule sets them.
    fn within_count(&self, var: VarId, value: u32) -> u32 {
        let count = match var {
            VarId::LEVEL => self.levels.len(),
            VarId::DIFFICULTY => self.levels.first().map_or(1, Vec::len),
            _ => return value,
        };
        value.min(count.max(1) as u32)
    }

    /// `20%..30%` of `count`.
    fn share(&mut self, share: &ast::Expr, count: u32) -> Checked<std::ops::RangeInclusive<u32>> {
        if let ExprKind::Binary(Binary::Range, low, high) = &share.kind
            && let (ExprKind::Percent(low), ExprKind::Percent(high)) = (&low.kind, &high.kind)
            && low <= high
            && *high <= 100.0
        {
            let part = |percent: f64| percent * f64::from(count) / 100.0;
            return Ok(part(*low).ceil() as u32..=part(*high).floor() as u32);
        }
        self.eval.error(
            share.span,
            "expected a range of percentages",
            "write one such as `20%..30%`, the smaller first",
        )
    }

    fn moves(&mut self, text: &ast::Word, span: Span) -> Checked<TestStep> {
        // A bare arrow is one tick, and a bare number that many.
        let resting = text.text.trim().chars().all(|c| c.is_ascii_digit());
        let parsed =
            moves::parse_inputs(&if resting { format!(".{}", text.text.trim()) } else { text.text.clone() });
        let inputs = parsed.or_else(|error| {
            let within =
                Span { start: text.span.start + error.start, end: text.span.start + error.end, ..text.span };
            self.eval.error(
                if resting { text.span } else { within },
                error.message,
                "moves look like `.5 r3 UL F`",
            )
        })?;
        let bits = inputs.iter().map(|input| input.stick(0)).collect();
        if inputs.iter().any(|input| *input != Input::from(input.stick(0))) {
            self.game_steps.insert(span, GameStep::Play(inputs));
        }
        Ok(TestStep::Play(bits))
    }

    fn expected_picture(&mut self, picture: &ast::Picture) -> Checked<TestStep> {
        let (width, cells) = levels::picture(self.eval, picture, |eval, letter, span| {
            Ok((letter, self.letters.cells(eval, letter, span)?))
        })?;
        let level = match &self.test.world {
            TestWorld::Picture(level) => level,
            TestWorld::Level { level, difficulty, .. } => &self.levels[*level][*difficulty],
        };
        match (level.width, level.height) {
            (0, _) => Err(Stop::Failed),
            size if self.follows || size == (width, picture.len()) => Ok(TestStep::Picture(cells)),
            (across, down) => {
                let message = format!(
                    "this picture is {width} by {}, but the world is {across} by {down}",
                    picture.len()
                );
                self.eval.error(picture[0].span, message, "draw the whole world each time")
            }
        }
    }
}
