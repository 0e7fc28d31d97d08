//! Syntax trees to a checked game, in phases that each return a value. [`check`] shows their order.
//!
//! Every phase reports all the errors that it can; the program means something only if there was none.
//! Expressions in any of them are worked out by the [`Evaluator`].

mod build;
mod built_in;
mod cells;
mod code;
mod elements;
mod eval;
mod history;
mod import;
mod layers;
mod letters;
mod levels;
mod look;
mod maps;
mod music;
mod names;
mod report;
mod resolve;
mod rule_tests;
mod saves;
mod sizes;
mod storage;
mod text;
mod value;
mod warn;
mod wrap;

use crate::analysis::Symbol;
use crate::blueprint::{Additions, Blueprint};
use crate::syntax::ast::Decl;
use crate::syntax::{Subject, Tree};
use crate::{Diagnostic, Files, Program, Sources};
use eval::{Definitions, Evaluator};
use names::Names;
use report::Report;
use std::sync::Arc;
use storage::Storage;

pub struct Outcome {
    /// Absent if any diagnostic is an error.
    pub game: Option<(Program, Additions)>,
    pub symbols: Vec<Symbol>,
    /// The syntax errors too, in order of file and position.
    pub diagnostics: Vec<Diagnostic>,
}

/// Files of levels are added to the sources.
pub fn check(tree: &Tree, files: &mut dyn Files, sources: &mut Sources) -> Outcome {
    let mut report = Report::new(&tree.errors);
    let rule_files = sources.clone();
    let names = names::declare(tree, &rule_files, &mut report);
    let symbols = resolve::resolve(tree, &names, &mut report);
    let game = elaborate(tree, &names, &symbols, files, sources, &mut report);
    if game.is_some() {
        warn::unused(tree, &names, &symbols, &mut report);
    }
    Outcome { game, symbols, diagnostics: report.into_diagnostics() }
}

/// Works out what the declarations mean. With no cell codes to speak of, nothing can be.
fn elaborate(
    tree: &Tree,
    names: &Names,
    symbols: &[Symbol],
    files: &mut dyn Files,
    sources: &mut Sources,
    report: &mut Report,
) -> Option<(Program, Additions)> {
    if tree.damage.touches(Subject::Cells) || report.is_exhausted() {
        return None;
    }
    let whole = tree.declarations.iter().filter(|declaration| declaration.whole);
    let decls: &[&Decl] = &whole.map(|declaration| &declaration.decl).collect::<Vec<_>>();
    let (mut definitions, mut storage) = (Definitions::default(), Storage::new());
    let cells = elements::number(decls, names, &mut definitions, &mut storage, report).ok()?;

    let eval = &mut Evaluator::new(names, &cells, &mut definitions, &mut storage, report);
    if eval.layers().is_some() {
        layers::empties(decls, eval);
    }
    eval.define_all();
    wrap::check(decls, symbols, eval);
    saves::check(decls, eval);
    let letters = letters::check(decls, eval);
    let mut sheets = look::Sheets::declare(decls, files, eval);
    let display = look::display(decls, &letters, &mut sheets, eval);
    let look = look::tiles(decls, display.look, &mut sheets, eval);
    let screens = look::screens(look.tile_size, &letters, &mut sheets, eval);
    look::font(decls, &mut sheets, eval);
    sheets.warn(eval);
    let mut program = Program {
        codes: cells.codes.clone(),
        edge: letters.edge,
        empty: letters.empty,
        follow: display.follow,
        sounds: look::sounds(eval),
        screens,
        look,
        importer: import::block(decls, eval),
        vars: eval.storage.vars.clone(),
        ..Program::default()
    };
    let map_key = maps::key(decls, &letters, eval);
    let levels = levels::check(decls, &program, &letters, &map_key, files, sources, eval);
    eval.storage.sizes.measure(&levels, decls);
    eval.storage.fit_places();
    let code = code::check(decls, &program, eval);
    let (music, screen_music) = (music::check(files, eval), music::of_screens(eval));
    let (tests, game_steps) = rule_tests::check(decls, &levels, &letters, eval);
    program.tests = tests;
    let pages = look::pages(decls, &program.look, eval);

    let mut additions = Additions { map_key, music, pages, ..Additions::default() };
    additions.game_steps = game_steps;
    let reachability = code.install(&mut program, &mut additions);
    look::clear_status(&additions.pages, &mut program.look);
    let (history, music_vars) = (storage.history, storage.music);
    storage.install(&mut program, &mut additions);
    program.set_levels(levels);
    if report.has_errors() {
        return None;
    }
    let mut program = Arc::new(program);
    warn::check(&Blueprint::of(program.clone(), additions.clone()), reachability, report);
    if let Some(layers) = &additions.layers {
        let program = Arc::make_mut(&mut program);
        additions.pages.lend(program);
        layers::spread(program, layers);
        additions.pages.take_back(program);
    }
    music::install(music_vars, screen_music, Arc::make_mut(&mut program), &mut additions.music);
    history::install(history, Arc::make_mut(&mut program), &mut additions);
    warn::endless_start(&Blueprint::of(program.clone(), additions.clone()), report);
    Some((Arc::unwrap_or_clone(program), additions))
}
