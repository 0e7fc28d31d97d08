//! Syntax trees to a checked [`Program`].
//!
//! The checker is a partial evaluator. It runs each block once for each cell code, with states,
//! templates and lists as constants, and what is left for run time is the checked code. It reports
//! every error that it can; the program means something only if there was none.

mod actions;
mod build;
mod built_in;
mod calls;
mod choice;
mod conditions;
mod convert;
mod declare;
mod elements;
mod expr;
mod formula;
mod hidden;
mod import;
mod levels;
mod look;
mod loops;
mod phases;
mod rule_tests;
mod rules;
mod spelling;
mod states;
mod text;
mod tiles;
mod value;
mod vars;

use crate::program::*;
use crate::syntax::ast;
use crate::{Diagnostic, Files, Sources, Span, limits};
use std::collections::{BTreeMap, BTreeSet};
use value::{Checked, Const, Stop, Value};

pub fn check(
    decls: &[ast::Decl],
    files: &mut dyn Files,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Program {
    let mut checker = Checker::new(decls, files, sources);
    checker.declare();
    // With no cell codes to speak of, nothing else can be checked.
    if !checker.is_exhausted() && checker.number_codes().is_ok() {
        checker.check_spelling();
        checker.define_all();
        checker.check_look();
        checker.check_rules();
        checker.check_import();
        checker.check_levels();
        checker.check_tests();
    }
    if !checker.diagnostics.values().any(Diagnostic::is_error) {
        checker.warn_of_hidden_rules();
    }
    diagnostics.extend(checker.diagnostics.into_values());
    checker.program
}

struct Checker<'a> {
    decls: &'a [ast::Decl],
    files: &'a mut dyn Files,
    sources: &'a mut Sources,
    program: Program,
    /// One for each place, though the code there may be checked for many states.
    diagnostics: BTreeMap<(Option<Span>, crate::Severity), Diagnostic>,
    globals: BTreeMap<&'a str, declare::Global<'a>>,
    elements: Vec<elements::Element<'a>>,
    /// The index in `elements` of each code.
    element_of: Vec<usize>,
    templates: Vec<&'a ast::Template>,
    legend: BTreeMap<char, CellSet>,
    /// What each variable that is not a number can hold.
    var_options: BTreeMap<VarId, Vec<Const>>,
    var_names: BTreeSet<String>,
    scratch_vars: BTreeMap<(usize, u32), VarId>,
    rule_ids: BTreeMap<Span, RuleId>,
    reachability: hidden::Reachability,
    needs: phases::Needs,
    scope: Scope<'a>,
    /// What the expression being checked needs first: preparations, and tests that its parts are present.
    guards: Vec<Cond>,
    depth: usize,
    work: usize,
}

/// Where the checker is, in the code.
#[derive(Clone, Default)]
struct Scope<'a> {
    context: Context,
    me: Option<Code>,
    pass: Option<PassId>,
    locals: Vec<(&'a str, Value)>,
    /// The templates being expanded.
    calls: Vec<usize>,
    /// What `break` does.
    breaking: Option<Vec<Stmt>>,
    /// The rounds of the enclosing `repeat`s, multiplied; 0 outside any.
    rounds: u64,
    labels: u32,
    scratch: Scratch,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Context {
    /// Everything must be known when the game is built.
    #[default]
    Declaration,
    World,
    Screen,
    Expectation,
}

/// How many scratch values are in use.
#[derive(Clone, Copy, Default)]
struct Scratch {
    vars: usize,
    cursors: usize,
    slots: usize,
}

impl<'a> Checker<'a> {
    fn new(decls: &'a [ast::Decl], files: &'a mut dyn Files, sources: &'a mut Sources) -> Self {
        Checker {
            decls,
            files,
            sources,
            program: Program { cursors: 1, ..Program::default() },
            diagnostics: BTreeMap::new(),
            globals: BTreeMap::new(),
            elements: Vec::new(),
            element_of: Vec::new(),
            templates: Vec::new(),
            legend: BTreeMap::new(),
            var_options: BTreeMap::new(),
            var_names: BTreeSet::new(),
            scratch_vars: BTreeMap::new(),
            rule_ids: BTreeMap::new(),
            reachability: hidden::Reachability::default(),
            needs: phases::Needs::default(),
            scope: Scope::default(),
            guards: Vec::new(),
            depth: 0,
            work: 0,
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let errors_full = self.diagnostics.len() >= limits::DIAGNOSTICS;
        if !errors_full || !self.diagnostics.values().any(Diagnostic::is_error) {
            self.diagnostics.entry((diagnostic.span, diagnostic.severity)).or_insert(diagnostic);
        }
    }

    fn error<T>(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Checked<T> {
        self.report(Diagnostic::error(span, message).hint(hint));
        Err(Stop::Failed)
    }

    fn given_twice(&mut self, what: &str, span: Span, first: Span) {
        let error = Diagnostic::error(span, format!("{what} is given twice"));
        self.report(error.related(first, "first given here").hint("keep one of them"));
    }

    /// Counts work, so that a source that multiplies itself is refused quickly.
    fn spend(&mut self, span: Span, work: usize) -> Checked<()> {
        let before = self.work;
        self.work = before.saturating_add(work);
        match self.work > limits::EXPANSION {
            false => Ok(()),
            true if before > limits::EXPANSION => Err(Stop::Failed),
            true => self.error(
                span,
                format!("the rules expand past the limit of {} steps", limits::EXPANSION),
                "templates, lists and states multiply; `repeat`, tables and passes do not",
            ),
        }
    }

    fn is_exhausted(&self) -> bool {
        self.work > limits::EXPANSION
    }

    /// Refuses a long list of fields or parameters. That ends the checking, since each use would search it.
    fn few_enough(&mut self, count: usize, things: &str, span: Span) -> Checked<()> {
        if count <= limits::PARAMETERS {
            return Ok(());
        }
        self.work = usize::MAX;
        self.error(
            span,
            format!("this has more than the limit of {} {things}", limits::PARAMETERS),
            "use fewer",
        )
    }

    /// Goes one level deeper, within the limit that keeps the stack safe.
    fn deeper<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.spend(span, 1)?;
        if self.depth >= 2 * limits::NESTING {
            let message = format!("rules and templates nest deeper than the limit of {}", limits::NESTING);
            return self.error(span, message, "split this into rules that follow one another");
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Whatever `inner` names or takes as scratch is free again afterwards.
    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let (locals, scratch, labels) = (self.scope.locals.len(), self.scope.scratch, self.scope.labels);
        let result = inner(self);
        self.scope.locals.truncate(locals);
        (self.scope.scratch, self.scope.labels) = (scratch, labels);
        result
    }

    /// Runs `inner` in another scope altogether.
    fn within<T>(&mut self, scope: Scope<'a>, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let (_, result) = self.collecting(inner);
        self.scope = outer;
        result
    }

    /// Also returns the guards that `inner` needs.
    fn collecting<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> (Vec<Cond>, T) {
        let outer = std::mem::take(&mut self.guards);
        let result = inner(self);
        (std::mem::replace(&mut self.guards, outer), result)
    }

    fn prepare(&mut self, code: Vec<Stmt>) {
        self.guards.push(Cond::Do(code));
    }

    fn new_label(&mut self) -> Label {
        self.scope.labels += 1;
        Label(self.scope.labels)
    }

    fn all_cells(&self) -> CellSet {
        CellSet::all(self.program.codes.len())
    }
}
