//! Rule tests: from their lines to steps that a harness plays.

use super::value::{Checked, Const, Stop, Value};
use super::{Checker, Context, Scope, build};
use crate::program::*;
use crate::syntax::ast::{self, Binary, Decl, ExprKind, TestLine};
use crate::{Span, limits};
use rockfall_formats::moves;

const MOST_TICKS: u32 = limits::TEST_TICKS as u32;

impl<'a> Checker<'a> {
    pub(super) fn check_tests(&mut self) {
        for decl in self.decls {
            if let Decl::Test(test) = decl
                && self.spend(test.name.span, self.legend.len() / 32).is_ok()
            {
                let legend = self.legend.clone();
                let test = self.test(test);
                self.program.tests.extend(test.ok());
                self.legend = legend;
            }
        }
    }

    fn test(&mut self, decl: &'a ast::Test) -> Checked<Test> {
        let (name, span) = (decl.name.text.clone(), decl.name.span);
        let world = TestWorld::Picture(Level::default());
        let mut test = Test { name, span, world, seeds: 1..=1, passing: 1..=1, steps: Vec::new() };
        let (mut begun, mut ticks, mut result) = (false, 0, Ok(()));
        for (line, span) in &decl.lines {
            match self.test_line(&mut test, line, *span, &mut begun) {
                Ok(step) => {
                    let played = if let Some(TestStep::Play(moves)) = &step { moves.len() } else { 0 };
                    self.spend(*span, played / 100)?;
                    ticks += played;
                    test.steps.extend(step.map(|step| (step, *span)));
                }
                Err(stop) => result = Err(stop),
            }
            if ticks.max(1) * test.seeds.clone().count() > limits::TEST_TICKS {
                let message = format!("this test runs more than the limit of {} ticks", limits::TEST_TICKS);
                return self.error(*span, message, "use fewer ticks or seeds");
            }
        }
        result?;

        if !begun {
            return self.error(span, "this test has no world", "begin it with a picture, or with `level 1`");
        }
        if test.steps.iter().all(|(step, _)| matches!(step, TestStep::Set(..) | TestStep::Play(_))) {
            return self.error(
                span,
                "this test expects nothing",
                "add `->` and a second picture, or an `expect` line",
            );
        }
        Ok(test)
    }

    fn test_line(
        &mut self,
        test: &mut Test,
        line: &'a TestLine,
        span: Span,
        begun: &mut bool,
    ) -> Checked<Option<TestStep>> {
        let expecting = Scope { context: Context::Expectation, ..Scope::default() };
        match line {
            TestLine::Legend(legend) => self.add_legend(legend)?,
            TestLine::Set(name, value) => return self.test_setting(name, value).map(Some),
            TestLine::Seed(seed) => {
                let seed = self.constant_in(seed, 0..=Num::LIMIT)?;
                (test.seeds, test.passing) = (seed..=seed, 1..=1);
            }
            TestLine::Seeds { count, passing } => {
                let count = self.constant_in(count, 1..=MOST_TICKS)?;
                test.seeds = 1..=count;
                test.passing =
                    passing.as_ref().map_or(Ok(count..=count), |share| self.share(share, count))?;
            }
            TestLine::Picture(picture) if !*begun => {
                *begun = true;
                test.world = TestWorld::Picture(self.map_level(picture)?);
            }
            TestLine::Level { .. } if !*begun && self.program.levels.is_empty() => {
                *begun = true;
                // A file of caves that gave none has an error of its own.
                if self.decls.iter().any(|decl| matches!(decl, Decl::Levels(_))) {
                    return Err(super::value::Stop::Failed);
                }
                return self.error(span, "this game has no levels", "declare one, or begin with a picture");
            }
            TestLine::Level { level, difficulty } if !*begun => {
                *begun = true;
                let level = self.constant_in(level, 1..=self.program.levels.len() as u32)? as usize - 1;
                let most = self.program.levels[level].len() as u32;
                let difficulty =
                    difficulty.as_ref().map_or(Ok(1), |number| self.constant_in(number, 1..=most))?;
                test.world =
                    TestWorld::Level { level, difficulty: difficulty as usize - 1, after: test.steps.len() };
                for (step, span) in &test.steps {
                    if matches!(step, TestStep::Set(var, _) if self.program.var(*var).lifetime != Lifetime::Kept)
                    {
                        let hint = "put this line after `level`, or declare the variable with `keep`";
                        return self.error(*span, "starting the level would undo this", hint);
                    }
                }
            }
            TestLine::Level { .. } => {
                return self.error(span, "this test already has a world", "make this another test");
            }
            _ if !*begun => {
                return self.error(span, "there is no world yet", "put the picture, or `level 1`, first");
            }
            TestLine::Picture(picture) => return self.expected_picture(&test.world, picture).map(Some),
            TestLine::Arrow(text) | TestLine::Moves(text) => return self.moves(text).map(Some),
            TestLine::Ticks(count) => {
                return Ok(Some(TestStep::Play(vec![0; self.constant_in(count, 0..=MOST_TICKS)? as usize])));
            }
            TestLine::Expect(expr) => {
                return Ok(Some(TestStep::Expect(self.within(expecting, |this| this.condition(expr))?)));
            }
            TestLine::ExpectRequest(action) => {
                return Ok(Some(TestStep::Expect(build::equal(
                    Num::Var(VarId::REQUEST),
                    self.request(action)?,
                ))));
            }
            TestLine::ExpectSilence => return Ok(Some(TestStep::Silence)),
            TestLine::ExpectSound(sound, wanted) => {
                return match self.constant(sound)? {
                    Const::Sound(sound) => Ok(Some(TestStep::Sound(sound, *wanted))),
                    other => self.mistyped(&Value::Const(other), "a sound", sound.span),
                };
            }
        }
        Ok(None)
    }

    fn test_setting(&mut self, name: &'a ast::Word, value: &'a ast::Expr) -> Checked<TestStep> {
        self.setting(name, value).map(|(var, value)| TestStep::Set(var, value))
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
        self.error(
            share.span,
            "expected a range of percentages",
            "write one such as `20%..30%`, the smaller first",
        )
    }

    fn moves(&mut self, text: &ast::Word) -> Checked<TestStep> {
        // A bare arrow is one tick, and a bare number that many.
        let resting = text.text.trim().chars().all(|c| c.is_ascii_digit());
        let parsed =
            moves::parse(&if resting { format!(".{}", text.text.trim()) } else { text.text.clone() });
        parsed.map(TestStep::Play).or_else(|error| {
            let within =
                Span { start: text.span.start + error.start, end: text.span.start + error.end, ..text.span };
            self.error(
                if resting { text.span } else { within },
                error.message,
                "moves look like `.5 r3 UL F`",
            )
        })
    }

    fn expected_picture(&mut self, world: &TestWorld, picture: &ast::Picture) -> Checked<TestStep> {
        let (width, cells) =
            self.picture(picture, |this, letter, span| Ok((letter, this.letter_cells(letter, span)?)))?;
        let level = match world {
            TestWorld::Picture(level) => level,
            TestWorld::Level { level, difficulty, .. } => &self.program.levels[*level][*difficulty],
        };
        match (level.width, level.height) {
            (0, _) => Err(Stop::Failed),
            size if size == (width, picture.len()) => Ok(TestStep::Picture(cells)),
            (across, down) => {
                let message = format!(
                    "this picture is {width} by {}, but the world is {across} by {down}",
                    picture.len()
                );
                self.error(picture[0].span, message, "draw the whole world each time")
            }
        }
    }
}
