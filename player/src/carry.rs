//! Carries a running world over to a new version of its game. Cells and variables are matched by name.

use rockfall_rules::interpreter::World;
use rockfall_rules::program::{Code, Level, Lifetime, VarId};
use rockfall_rules::{Blueprint, Program};

/// The new world, and whether it has the old one's cells. It has none if the level that those came from is
/// gone or has another map; then only the kept variables are carried.
pub fn carry(world: &World, loaded: Option<(usize, usize)>, new: &Blueprint) -> (World, bool) {
    let old = world.blueprint();
    let codes: Vec<Code> = (0..old.codes.len()).map(|code| same_code(old, Code(code as u8), new)).collect();
    let translated = |cells: &[Code]| cells.iter().map(|code| codes[code.index()]).collect::<Vec<_>>();
    let levels = loaded.and_then(|(level, difficulty)| {
        Some((&old.levels[level][difficulty], new.levels.get(level)?.get(difficulty)?))
    });
    let levels = levels.filter(|(was, is)| was.width == is.width && translated(&was.cells) == is.cells);

    let mut next = World::of(new.clone(), 0);
    next.set_random_state(world.random_state());
    if let Some((_, level)) = levels {
        next.load_picture(&Level { cells: translated(world.cells()), ..level.clone() });
        // A stack that has no letter of its own is more than its one code says.
        if old.layer_count() == new.layer_count() {
            for (at, stack) in world.stacks().chunks(old.layer_count()).enumerate() {
                let stack = translated(stack);
                let fits = |(layer, code): (usize, &Code)| {
                    new.additions().layers.as_ref().is_some_and(|it| it.holds(layer).contains(*code))
                };
                if stack.iter().enumerate().all(fits) {
                    next.set_stack(at % level.width, at / level.width, &stack);
                }
            }
        }
        next.set_camera(world.camera().0, world.camera().1);
    }
    let first_values = levels.map_or(Vec::new(), |(level, _)| old.level_values(level));
    for (id, var) in new.vars.iter().enumerate().map(|(id, var)| (VarId(id), var)) {
        let is_same =
            |was: &VarId| old.var_name(*was) == new.var_name(id) && old.var(*was).declared == var.declared;
        let Some(was) = old.lasting_vars().find(is_same) else { continue };
        let wanted = var.lifetime == Lifetime::Kept || var.lifetime == Lifetime::Level && levels.is_some();
        // Messages and screens may have been renumbered, and the journal stays behind.
        let is_journals = new.additions().journal.as_ref().is_some_and(|journal| journal.checkpoints == id);
        if !wanted || is_journals || [VarId::MESSAGE, VarId::REQUEST].contains(&id) {
            continue;
        }
        let meaning = |value: u32| match old.var(was).options.get(value as usize) {
            Some(word) => var.options.iter().position(|option| option == word).map(|at| at as u32),
            None => var.options.is_empty().then_some(value),
        };
        // Someone who edits a starting value, such as a colour or the rate, wants to see it.
        let first =
            first_values.iter().find(|(var, _)| *var == was).map_or(old.var(was).initial, |set| set.1);
        if let Some(value) = meaning(world.var(was)).filter(|_| meaning(first) == Some(next.var(id))) {
            next.set_var(id, value);
        }
    }
    (next, levels.is_some())
}

/// The code of the same name; or else the element's first state; or else, as after a renaming, one with the
/// same letter; or else the empty element.
pub fn same_code(old: &Program, code: Code, new: &Program) -> Code {
    let (was, codes) = (&old.codes[code.index()], || new.codes.iter());
    let found = codes().position(|is| is.name == was.name);
    let found = found.or_else(|| codes().position(|is| is.element == was.element));
    let found = found.or_else(|| codes().position(|is| is.letter == was.letter));
    found.map_or(new.empty, |at| Code(at as u8))
}
