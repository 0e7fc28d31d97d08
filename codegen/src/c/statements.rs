//! Turns bodies of rules into C functions, with each rule's source line above its code.

use super::Generator;
use super::expressions::{Test, cursor};
use super::file::braces;
use super::names::comment;
use rockfall_rules::program::*;

/// A function's body as it is being written.
#[derive(Default)]
struct Body {
    text: String,
    depth: usize,
    /// The blocks and loops that enclose this point, outermost first.
    scopes: Vec<Scope>,
    /// How many labels and local variables have been numbered.
    numbered: usize,
    /// The rule whose line was quoted last.
    quoted: Option<RuleId>,
}

struct Scope {
    label: Label,
    is_loop: bool,
    /// Whether the function ends where the scope does.
    ends_function: bool,
    /// The C label after it, once something jumps there.
    exit: Option<usize>,
    left: bool,
}

/// What comes straight after a statement.
#[derive(Clone, Copy)]
struct Next {
    /// The end of this many of the innermost scopes.
    scopes_ending: usize,
    function_end: bool,
}

impl Next {
    const MORE: Next = Next { scopes_ending: 0, function_end: false };
}

impl Generator<'_> {
    pub(super) fn function(&mut self, name: &str, body: &[Stmt]) -> String {
        format!("static void {name}(void)\n{{\n{}}}\n", self.body_text(body, true))
    }

    /// Defines a function, unless an equal one stands already, and gives its name.
    pub(super) fn shared_function(&mut self, wish: &str, body: &[Stmt]) -> String {
        let text = format!("(void)\n{{\n{}}}\n", self.body_text(body, true));
        self.file.share("static void ", &text, || self.names.fresh(wish))
    }

    /// Defines a table of each code's function, or 0 where it has no rules.
    pub(super) fn dispatch(&mut self, table: &str, prefix: &str, bodies: &[Vec<Stmt>]) {
        let functions = bodies.iter().zip(&self.program.codes).map(|(body, code)| match body.is_empty() {
            true => "0".to_string(),
            false => self.shared_function(&format!("{prefix}_{}", code.name), body),
        });
        let functions = braces(functions.collect::<Vec<_>>());
        self.file.define(table, format!("\nstatic void (*const {table}[RF_CELLS])(void) = {functions};\n"));
    }

    /// Unless `may_return`, the code always reaches the end of the text.
    pub(super) fn body_text(&mut self, stmts: &[Stmt], may_return: bool) -> String {
        let mut body = Body { depth: 1, ..Body::default() };
        self.statements(&mut body, stmts, Next { scopes_ending: 0, function_end: may_return });
        body.text
    }

    /// Gives whether the end of the statements can be reached. What cannot be reached is left out.
    fn statements(&mut self, out: &mut Body, stmts: &[Stmt], next: Next) -> bool {
        let last = stmts.len().saturating_sub(1);
        let mut stmts = stmts.iter().enumerate();
        stmts.all(|(index, stmt)| self.statement(out, stmt, if index == last { next } else { Next::MORE }))
    }

    fn statement(&mut self, out: &mut Body, stmt: &Stmt, next: Next) -> bool {
        match stmt {
            Stmt::If { cond, then, origin } => {
                if let Some((rule, _)) = origin {
                    self.quote(out, *rule);
                }
                let mut parts = Vec::new();
                conjuncts(cond, &mut parts);
                return self.conditional(out, &parts, then, next);
            }
            Stmt::Fire(rule) => self.quote(out, *rule),
            Stmt::Block(label, body) => {
                out.enter(*label, false, next);
                let reached =
                    self.statements(out, body, Next { scopes_ending: next.scopes_ending + 1, ..next });
                return out.end_scope() || reached;
            }
            Stmt::Loop(label, body) => {
                out.enter(*label, true, next);
                out.open("for (;;)");
                self.statements(out, body, Next::MORE);
                out.close();
                return out.end_scope();
            }
            Stmt::Leave(label) => {
                out.leave(*label, next);
                return false;
            }
            Stmt::Write(place, cell) => {
                out.line(&format!("put({}, {});", self.place(place), self.cell(cell)))
            }
            Stmt::Hold(slot, cell) => out.assign(&format!("cell_{}", slot.0), &self.cell(cell)),
            Stmt::Set(var, value) => {
                let value = self.fitted(value, self.program.var(*var));
                out.assign(&self.names.vars[var.0], &value);
            }
            Stmt::Point(to, place) => out.assign(&cursor(*to), &self.place(place)),
            Stmt::Locate(to, x, y) => {
                out.assign(&cursor(*to), &format!("CELL_AT({}, {})", self.number(x), self.number(y)));
            }
            Stmt::At(place, body) => {
                let (place, number) = (self.place(place), out.number());
                out.open(&format!("if (INSIDE({place}))"));
                out.line(&format!("unsigned char *outer_{number} = here;"));
                out.assign("here", &place);
                self.statements(out, body, Next::MORE);
                out.assign("here", &format!("outer_{number}"));
                out.close();
            }
            Stmt::Everywhere(body) => {
                let number = out.number();
                out.open("");
                out.line(&format!(
                    "unsigned char *outer_{number} = here, *end_{number} = CELL_AT(0, height);"
                ));
                out.open(&format!("for (here = ORIGIN; here != end_{number}; ++here)"));
                out.line("if (!INSIDE(here)) continue;");
                self.statements(out, body, Next::MORE);
                out.close();
                out.assign("here", &format!("outer_{number}"));
                out.close();
            }
            Stmt::Run(pass) if let Some(service) = self.turns.service(*pass) => {
                out.line(&self.turn_service(service))
            }
            Stmt::Run(pass) if let Some(service) = self.journal.and_then(|it| it.service(*pass)) => {
                out.line(&super::journal::call(service))
            }
            Stmt::Run(pass) => {
                let table = self.pass(*pass);
                out.line(&format!("if ({table}[*here]) {table}[*here]();"));
            }
            Stmt::Sound(sound) => out.line(&format!("sounds[{}] = 1;", self.names.sounds[sound.0])),
        }
        true
    }

    /// Runs `then` if all the parts hold. Parts that only prepare values become plain statements.
    fn conditional(&mut self, out: &mut Body, parts: &[&Cond], then: &[Stmt], next: Next) -> bool {
        if let [Cond::Do(body), rest @ ..] = parts {
            self.statements(out, body, Next::MORE);
            return self.conditional(out, rest, then, next);
        }
        if parts.is_empty() {
            return self.statements(out, then, next);
        }
        let (tests, rest) =
            parts.split_at(parts.iter().take_while(|part| !matches!(part, Cond::Do(_))).count());
        match self.join(tests.iter().copied(), true, true) {
            Test::Known(true) => return self.conditional(out, rest, then, next),
            Test::Known(false) => {}
            Test::Simple(test) | Test::Joined(test) => {
                out.open(&format!("if ({test})"));
                self.conditional(out, rest, then, next);
                out.close();
            }
        }
        true
    }

    fn pass(&mut self, id: PassId) -> String {
        if let Some(table) = self.passes.get(&id) {
            return table.clone();
        }
        let pass = &self.program.passes[id.0];
        let table = self.names.fresh(&format!("pass_{}", pass.name));
        self.passes.insert(id, table.clone());
        self.dispatch(&table, &table, &pass.bodies);
        table
    }

    fn quote(&self, out: &mut Body, rule: RuleId) {
        if out.quoted.replace(rule) != Some(rule) {
            out.line(&comment(&self.program.rules[rule.0].source));
        }
    }
}

fn conjuncts<'a>(cond: &'a Cond, parts: &mut Vec<&'a Cond>) {
    match cond {
        Cond::All(conds) => conds.iter().for_each(|cond| conjuncts(cond, parts)),
        _ => parts.push(cond),
    }
}

impl Body {
    fn line(&mut self, line: &str) {
        self.text.extend(["    ".repeat(self.depth).as_str(), line, "\n"]);
    }

    fn assign(&mut self, name: &str, value: &str) {
        if name != value {
            self.line(&format!("{name} = {value};"));
        }
    }

    fn open(&mut self, head: &str) {
        self.line(format!("{head} {{").trim_start());
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    fn number(&mut self) -> usize {
        self.numbered += 1;
        self.numbered
    }

    fn enter(&mut self, label: Label, is_loop: bool, next: Next) {
        self.scopes.push(Scope { label, is_loop, ends_function: next.function_end, exit: None, left: false });
    }

    /// Gives whether anything leaves the scope.
    fn end_scope(&mut self) -> bool {
        let Some(scope) = self.scopes.pop() else { return false };
        if let Some(exit) = scope.exit {
            self.line(&format!("done_{exit}: ;"));
        }
        scope.left
    }

    /// Leaves a scope in the plainest way: by falling out of it, `return`, `break` or `goto`.
    fn leave(&mut self, label: Label, next: Next) {
        let Some(index) = self.scopes.iter().rposition(|scope| scope.label == label) else { return };
        self.scopes[index].left = true;
        if self.scopes.len() - index <= next.scopes_ending {
            return;
        }
        if self.scopes[index].ends_function {
            return self.line("return;");
        }
        if self.scopes.iter().rposition(|scope| scope.is_loop) == Some(index) {
            return self.line("break;");
        }
        let exit = self.scopes[index].exit.unwrap_or_else(|| self.number());
        self.scopes[index].exit = Some(exit);
        self.line(&format!("goto done_{exit};"));
    }
}
