//! Tells which rules fire at one cell in one tick, and why the others do not.

use crate::{Position, Rulebook};
use rockfall_formats::controls::Input;
use rockfall_rules::Span;
use rockfall_rules::interpreter::{Endless, Observer, Playthrough, World};
use rockfall_rules::program::{Code, Offset, RuleId, Stmt, VarId, each_statement};
use std::collections::BTreeSet;
use std::fmt::Write;

/// What happens at one cell in one tick.
pub struct Story<'a> {
    game: &'a Rulebook,
    cell: Position,
    /// Kept up with each write, so that it shows what a rule saw.
    world: World,
    /// The cell whose turn it is, and whether the story has said so.
    turn: Option<(Position, Code)>,
    introduced: bool,
    /// During the `together` rules, the writes that have yet to take effect.
    coming: Option<Vec<(Position, usize, Code)>>,
    last_fired: Option<RuleId>,
    last_told: Option<RuleId>,
    text: String,
}

impl<'a> Story<'a> {
    /// Plays a tick, and tells it in lines of text.
    pub fn of_tick(
        rules: &'a Rulebook,
        game: &mut Playthrough,
        input: Input,
        cell: Position,
    ) -> Result<String, Endless> {
        let instead = match game.screen() {
            Some(screen) => format!("the screen {} shows\n", rules.program.screens[screen].name),
            None if game.world().cell(cell.0, cell.1).is_none() => {
                format!("this level has no cell {},{}\n", cell.0, cell.1)
            }
            None => {
                let mut story = Story::new(rules, game.world(), cell);
                game.step(input, &mut story)?;
                return game.finish_loading().map(|()| story.text);
            }
        };
        game.tick(input).map(|()| instead)
    }

    fn new(game: &'a Rulebook, world: &World, cell: Position) -> Self {
        let stack = world.stack(cell.0, cell.1).unwrap_or_default();
        let has_rules = |bodies: &[Vec<Stmt>]| {
            stack.iter().any(|code| bodies.get(code.index()).is_some_and(|body| !body.is_empty()))
        };
        let is_idle = !has_rules(&game.program.tick) && !has_rules(together_rules(world));
        let idle = if is_idle { ", which has no `tick` rules" } else { "" };
        let text = format!("{},{} is {}{idle}\n", cell.0, cell.1, world.describe(cell.0, cell.1));
        let world = world.clone();
        Story {
            game,
            cell,
            world,
            turn: None,
            introduced: false,
            coming: None,
            last_fired: None,
            last_told: None,
            text,
        }
    }

    fn name(&self, code: Code) -> &'a str {
        &self.game.program.codes[code.index()].name
    }

    /// Where several things share the cell, says which is meant.
    fn which(&self, code: Code) -> Option<&'a str> {
        Some(self.name(code)).filter(|name| *name != self.world.describe(self.cell.0, self.cell.1))
    }

    fn begin(&mut self, turn: Option<(Position, Code)>) {
        (self.turn, self.introduced, self.last_fired, self.last_told) = (turn, false, None, None);
    }

    /// Adds a line under a rule, and under whose turn it is.
    fn tell(&mut self, rule: Option<RuleId>, line: &str) {
        if !std::mem::replace(&mut self.introduced, true) {
            let _ = match self.turn {
                Some(((x, y), code)) => {
                    writeln!(self.text, "  in the turn of {} at {x},{y}:", self.name(code))
                }
                None => writeln!(self.text, "  outside the scan:"),
            };
        }
        if let Some(rule) = rule.filter(|_| rule != self.last_told) {
            let (file, line) = self.game.cite(rule);
            let _ = writeln!(self.text, "    {file}:{line}");
        }
        self.last_told = rule;
        let _ = writeln!(self.text, "      {line}");
    }

    fn tell_neighbours(&mut self) {
        let name = |x: usize, y: usize| {
            let at = Offset { x: (self.cell.0 + x) as i32 - 1, y: (self.cell.1 + y) as i32 - 1 };
            let at = self.world.wrap().settle(at, self.world.width(), self.world.height());
            self.world.describe(at.x as usize, at.y as usize)
        };
        let width = (0..9).map(|at| name(at % 3, at / 3).len()).max().unwrap_or(0);
        let row =
            |y| format!("    | {:width$} | {:width$} | {:width$} |\n", name(0, y), name(1, y), name(2, y));
        self.text += &[row(0), row(1), row(2)].concat();
    }

    /// Such rules are left out when the game is built, so the interpreter never tries them.
    fn tell_rules_of_other_states(&mut self, code: Code, bodies: &[Vec<Stmt>]) {
        let program = &self.game.program;
        let (mut own, mut all) = (BTreeSet::new(), BTreeSet::new());
        collect_rules(&bodies[code.index()], &mut own);
        for (info, body) in program.codes.iter().zip(bodies) {
            if info.element == program.codes[code.index()].element {
                collect_rules(body, &mut all);
            }
        }
        for &rule in all.difference(&own) {
            self.tell(Some(rule), &format!("never fires for {}", self.name(code)));
        }
    }
}

impl Observer for Story<'_> {
    fn turn(&mut self, at: Position, code: Code) {
        self.begin(Some((at, code)));
        if at == self.cell {
            self.introduced = true;
            self.text += &match self.which(code) {
                Some(name) => format!("  in the turn of its {name}, among:\n"),
                None => "  in its turn, among:\n".into(),
            };
            self.tell_neighbours();
            self.tell_rules_of_other_states(code, &self.game.program.tick);
        }
    }

    fn turn_together(&mut self, at: Position, code: Code) {
        self.begin(Some((at, code)));
        self.coming.get_or_insert_default();
        if at == self.cell {
            self.introduced = true;
            self.text += "  together with all cells, among:\n";
            self.tell_neighbours();
            self.tell_rules_of_other_states(code, together_rules(&self.world.clone()));
        }
    }

    fn together_ended(&mut self) {
        self.begin(None);
        for ((x, y), layer, code) in self.coming.take().unwrap_or_default() {
            self.world.set_layer(x, y, layer, code);
        }
    }

    fn lost_turn(&mut self, at: Position, code: Code) {
        if at == self.cell {
            let who = self.which(code).map_or("it".into(), |name| format!("its {name}"));
            let _ = writeln!(self.text, "  {who} gets no turn, because it was written earlier in this scan");
        }
    }

    fn scan_ended(&mut self) {
        self.begin(None);
    }

    fn fired(&mut self, rule: RuleId, here: Position) {
        self.last_fired = Some(rule);
        if here == self.cell {
            self.tell(Some(rule), "fires");
        }
    }

    fn failed(&mut self, rule: RuleId, condition: Span, here: Position) {
        if here != self.cell {
            return;
        }
        let condition = self.game.sources.one_line(condition);
        let words: BTreeSet<_> = condition.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let mut line = format!("`{condition}` does not hold");
        let program = &self.game.program;
        for (word, var) in words.into_iter().filter_map(|word| Some((word, program.variable(word)?))) {
            let _ = match (program.additions().stick == Some(var), self.world.var(var)) {
                (true, 0) => write!(line, "; the joystick is centred"),
                (true, _) => Ok(()),
                (false, _) if var.0 > VarId::MESSAGE.0 && !program.var(var).declared => Ok(()),
                (false, number) => write!(line, "; {word} is {}", program.var(var).show(number)),
            };
        }
        self.tell(Some(rule), &line);
    }

    fn wrote_layer(&mut self, at: Position, layer: usize, code: Code) {
        let mut name = self.name(code).to_string();
        if let Some(coming) = &mut self.coming {
            coming.push((at, layer, code));
        } else {
            self.world.set_layer(at.0, at.1, layer, code);
            name = self.world.describe(at.0, at.1);
        }
        if at == self.cell {
            self.tell(self.last_fired, &format!("{},{} becomes {name}", at.0, at.1));
        }
    }

    fn set(&mut self, var: VarId, value: u32) {
        self.world.set_var(var, value);
    }
}

/// By cell code, if the game has any.
fn together_rules(world: &World) -> &[Vec<Stmt>] {
    let program = world.blueprint();
    program.additions().together.map_or(&[], |pass| &program.passes[pass.0].bodies)
}

fn collect_rules(body: &[Stmt], rules: &mut BTreeSet<RuleId>) {
    each_statement(body, &mut |stmt| {
        if let Stmt::Fire(rule) = stmt {
            rules.insert(*rule);
        }
    });
}
