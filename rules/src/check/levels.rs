//! Maps and levels.

use super::eval::Evaluator;
use super::letters::Letters;
use super::value::{Checked, Stop};
use crate::import::MapKey;
use crate::program::*;
use crate::syntax::ast::{self, Decl};
use crate::{Diagnostic, Files, Sources, Span, import, limits, load};

/// The levels, each by difficulty. `program` is the game so far, which has no code yet.
pub fn check(
    decls: &[&Decl],
    program: &Program,
    letters: &Letters,
    key: &MapKey,
    files: &mut dyn Files,
    sources: &mut Sources,
    eval: &mut Evaluator,
) -> Vec<Vec<Level>> {
    let mut levels: Vec<Vec<Level>> = Vec::new();
    for decl in decls {
        let span = if let Decl::Level(decl) = decl {
            // One that fails still takes its number, so that tests of later ones find theirs.
            levels.push(vec![level(eval, letters, decl, levels.len() + 1).unwrap_or_default()]);
            decl.name.span
        } else if let Decl::Levels(file) = decl {
            levels.extend(imported(eval, file, program, key, files, sources).unwrap_or_default());
            file.span
        } else {
            continue;
        };
        if levels.len() > limits::LEVELS {
            let message = format!("this passes the limit of {} levels", limits::LEVELS);
            eval.report.error(span, message, "split the game in two");
            break;
        }
    }
    // A level with fewer difficulties than another repeats its last.
    let difficulties = levels.iter().map(Vec::len).max().unwrap_or(1);
    for level in &mut levels {
        level.resize(difficulties, level.last().cloned().unwrap_or_default());
    }
    levels
}

/// The playable caves of `levels "file"`.
fn imported(
    eval: &mut Evaluator,
    file: &ast::Word,
    program: &Program,
    key: &MapKey,
    files: &mut dyn Files,
    sources: &mut Sources,
) -> Checked<Vec<Vec<Level>>> {
    let path = load::resolve(sources.name(file.span.file), &file.text);
    let bytes = files.read(&path).or_else(|reason| {
        let message = format!("cannot read `{path}`: {reason}");
        eval.error(file.span, message, "a path counts from the file that names it")
    })?;
    // With half a block, every cave would seem to be at fault.
    if eval.report.has_errors() {
        return Err(Stop::Failed);
    }
    let (levels, diagnostics) = match import::by_ending(program, key, &path, &bytes, 1, sources) {
        Ok(caves) => import::playable(&caves, false),
        Err(error) => (Vec::new(), vec![Diagnostic { span: error.span.or(Some(file.span)), ..error }]),
    };
    diagnostics.into_iter().for_each(|diagnostic| eval.report.add(diagnostic));
    if levels.is_empty() { Err(Stop::Failed) } else { Ok(levels) }
}

/// A picture's width, and what `meaning` makes of each letter.
pub fn picture<T>(
    eval: &mut Evaluator,
    picture: &ast::Picture,
    mut meaning: impl FnMut(&mut Evaluator, char, Span) -> Checked<T>,
) -> Checked<(usize, Vec<T>)> {
    let width = picture[0].text.chars().count();
    world_size(eval, width, picture.len(), picture[0].span)?;
    let (mut cells, mut result) = (Vec::new(), Ok(()));
    for row in picture {
        let length = row.text.chars().count();
        if length != width {
            let hint = match row.text.contains('\t') || picture[0].text.contains('\t') {
                true => "a picture holds a tab, whose width is not certain; use spaces",
                false => "make every row as wide as the first",
            };
            result =
                eval.error(row.span, format!("this row is {length} wide, but the first is {width}"), hint);
            continue;
        }
        match row.letters().map(|(letter, span)| meaning(eval, letter, span)).collect::<Checked<Vec<T>>>() {
            Ok(row) => cells.extend(row),
            Err(stop) => result = Err(stop),
        }
    }
    result.map(|()| (width, cells))
}

pub fn world_size(eval: &mut Evaluator, width: usize, height: usize, span: Span) -> Checked<()> {
    if width == 0 {
        return eval.error(span, "this picture is empty", "put at least one letter between the bars");
    }
    let layers = eval.layers().map_or(1, |layers| layers.count());
    let (side, cells) = (limits::WORLD_SIDE / layers, limits::WORLD_CELLS / layers);
    if width.max(height) > side || width * height > cells {
        let message = format!("a world of {width} by {height} is too large");
        let hint = format!("the limit is {cells} cells, and {side} along a side");
        return eval.error(span, message, hint);
    }
    Ok(())
}

pub fn map_level(eval: &mut Evaluator, letters: &Letters, map: &ast::Picture) -> Checked<Level> {
    let (width, cells) = picture(eval, map, |eval, letter, span| letters.code(eval, letter, span))?;
    Ok(Level { width, height: map.len(), cells, number: 1, ..Level::default() })
}

pub fn starting_values(eval: &mut Evaluator, preset: &ast::Preset) -> Checked<Vec<(VarId, u32)>> {
    let (values, name) = (eval.preset(preset)?, &preset.name);
    if values.iter().any(|(var, _)| eval.storage.var(*var).lifetime == Lifetime::Kept) {
        let message =
            format!("`{}` is kept from level to level, so a level cannot give it a value", name.text);
        return eval.error(name.span, message, "declare it with `var`, or set it in `start`");
    }
    Ok(values)
}

fn level(eval: &mut Evaluator, letters: &Letters, decl: &ast::Level, number: usize) -> Checked<Level> {
    let values = values(eval, &decl.values);
    let level = match (&decl.map, &decl.size) {
        (Some(map), _) => map_level(eval, letters, map)?,
        (None, Some((across, down))) => {
            let width = eval.constant_in(across, 1..=limits::WORLD_SIDE as u32)? as usize;
            let height = eval.constant_in(down, 1..=limits::WORLD_SIDE as u32)? as usize;
            world_size(eval, width, height, across.span.to(down.span))?;
            Level { width, height, cells: vec![letters.empty; width * height], ..Level::default() }
        }
        (None, None) => {
            return eval.error(decl.name.span, "this level has no map", "draw one, or give a `size 20, 12`");
        }
    };
    Ok(Level { name: decl.name.text.clone(), span: Some(decl.name.span), number, values, ..level })
}

fn values(eval: &mut Evaluator, presets: &[ast::Preset]) -> Vec<(VarId, u32)> {
    let (mut values, mut given) = (Vec::new(), std::collections::BTreeMap::new());
    for preset in presets {
        let name = &preset.name;
        // One item may be given after its whole list.
        let item = preset.index.as_ref().map(|index| eval.names.sources.snippet(index.span));
        if let Some(first) = given.insert((&name.text, item), name.span) {
            eval.report.given_twice(&format!("`{}`", name.text), name.span, first);
        }
        values.extend(starting_values(eval, preset).unwrap_or_default());
    }
    values
}
