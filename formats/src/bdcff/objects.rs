//! Draws one line of `[objects]`.

use super::draw::{Budget, Canvas, Cell, Pen, Scatter};
use super::{Fault, MAX_LEVELS, Token};
use std::iter::StepBy;
use std::ops::Range;

/// Each object's arguments: lower case for a number, and a capital for an element.
const OBJECTS: [(&str, &str); 12] = [
    ("Point", "x y E"),
    ("Line", "x1 y1 x2 y2 E"),
    ("Rectangle", "x1 y1 x2 y2 E"),
    ("FillRect", "x1 y1 x2 y2 E [INSIDE]"),
    ("Raster", "x y nx ny dx dy E"),
    ("Add", "dx dy FOUND E"),
    ("Join", "dx dy FOUND E"),
    ("AddBackward", "dx dy FOUND E"),
    ("FloodFill", "x y E FOUND"),
    ("BoundaryFill", "x y E BOUNDARY"),
    ("CopyPaste", "x1 y1 x2 y2 x y [mirror] [flip]"),
    ("RandomFillC64", "x1 y1 x2 y2 seed1 seed2 seed3 seed4 seed5 BASE [E threshold]... [FOUND]"),
];

pub(super) fn draw(
    canvas: &mut Canvas,
    line: Token,
    level: usize,
    seed: u32,
    budget: &mut Budget,
) -> Result<(), Fault> {
    // Reading a line costs about as much as drawing this many cells.
    budget.spend(50 + line.text.len(), line.at)?;
    let Some((name, arguments)) = line.pair() else {
        return Err(Fault::new(line.at, "this is not an object").hint("write one as `Point=3 2 INBOX`"));
    };
    let Some((name, usage)) = OBJECTS.into_iter().find(|(known, _)| name.is(known)) else {
        return Err(Fault::unsupported(name.at, format!("the object `{}`", name.shown())));
    };
    let misused = || Fault::new(line.at, format!("`{name}` takes `{usage}`"));
    let words: Vec<Token> = arguments.words().collect();
    let count = usage.split(' ').take_while(|word| word.starts_with(char::is_lowercase)).count();
    let (numbers, rest) = words.split_at_checked(count).ok_or_else(misused)?;
    let numbers =
        numbers.iter().map(|word| word.whole_number().map_err(|fault| fault.hint(misused().message)));
    let numbers = numbers.collect::<Result<Vec<i32>, Fault>>()?;
    if rest.first().is_some_and(|word| word.number().is_ok()) {
        return Err(misused());
    }
    let (width, height) = canvas.size();
    let everywhere = [0, 0, width - 1, height - 1];
    let mut spend = |cells: usize| budget.spend(cells, line.at);
    match (name, &numbers[..], rest) {
        ("Point", &[x, y], &[element]) => {
            let pen = canvas.pen(element);
            canvas.put(x, y, pen);
        }
        ("Line", &[x1, y1, x2, y2], &[element]) => {
            spend(x1.abs_diff(x2).max(y1.abs_diff(y2)) as usize)?;
            let pen = canvas.pen(element);
            straight_line((x1, y1), (x2, y2)).for_each(|(x, y)| canvas.put(x, y, pen));
        }
        ("Rectangle", &[x1, y1, x2, y2], &[outline])
        | ("FillRect", &[x1, y1, x2, y2], &[outline] | &[outline, _]) => {
            spend(cells_in([x1, y1, x2, y2]))?;
            let inside = rest.last().filter(|_| name == "FillRect").and_then(|&inside| canvas.pen(inside));
            let outline = canvas.pen(outline);
            rectangle(canvas, [x1, y1, x2, y2], outline, inside);
        }
        ("Raster", &[x, y, columns, rows, dx, dy], &[element]) => {
            let (columns, rows) = (raster_steps(x, columns, dx), raster_steps(y, rows, dy));
            spend(columns.len().saturating_mul(rows.len()))?;
            let pen = canvas.pen(element);
            for y in rows {
                columns.clone().for_each(|x| canvas.put(x, y, pen));
            }
        }
        ("Add" | "Join" | "AddBackward", &[dx, dy], &[found, element]) => {
            spend(cells_in(everywhere))?;
            let (found, pen) = (canvas.pen(found), canvas.pen(element));
            canvas.looks_for(found, line.at);
            for (x, y) in area(everywhere) {
                let (x, y) = if name == "AddBackward" { (width - 1 - x, height - 1 - y) } else { (x, y) };
                if canvas.holds(x, y, found) {
                    canvas.put(x + dx, y + dy, pen);
                }
            }
        }
        ("FloodFill" | "BoundaryFill", &[x, y], &[element, other]) => {
            spend(4 * cells_in(everywhere))?;
            let (pen, other) = (canvas.pen(element), canvas.pen(other));
            canvas.looks_for(other, line.at);
            flood(canvas, (x, y), pen, |canvas, x, y| canvas.holds(x, y, other) == (name == "FloodFill"));
        }
        ("CopyPaste", &[x1, y1, x2, y2, x, y], ways) if ways.len() <= 2 => {
            if cells_in([x1, y1, x2, y2]) > cells_in(everywhere) {
                return Err(Fault::new(line.at, "this copies more than the whole cave"));
            }
            spend(2 * cells_in([x1, y1, x2, y2]))?;
            let [mirror, flip] = ["mirror", "flip"].map(|way| ways.iter().any(|word| word.is(way)));
            canvas.looks_for(None, line.at);
            copy(canvas, [x1, y1, x2, y2], (x, y), mirror, flip);
        }
        ("RandomFillC64", &[x1, y1, x2, y2, ref seeds @ ..], &[base, ref more @ ..]) => {
            spend(2 * cells_in([x1, y1, x2, y2]))?;
            let (pairs, only) = more.as_chunks();
            let mut scatter = Scatter::new(canvas, seeds[level % MAX_LEVELS], seed, base, pairs)?;
            let only = only.first().and_then(|&only| canvas.pen(only));
            if only.is_some() {
                canvas.looks_for(only, line.at);
            }
            if seeds[level % MAX_LEVELS] < 0 {
                canvas.fixed_chance = Some(line.at);
            }
            for (x, y) in area([x1, y1, x2, y2]) {
                let pen = scatter.next();
                if only.is_none() || canvas.holds(x, y, only) {
                    canvas.put(x, y, pen);
                }
            }
        }
        _ => return Err(misused()),
    }
    Ok(())
}

/// The cells between two corners, in scan order.
pub(super) fn area([x1, y1, x2, y2]: [i32; 4]) -> impl Iterator<Item = (i32, i32)> {
    (y1.min(y2)..=y1.max(y2)).flat_map(move |y| (x1.min(x2)..=x1.max(x2)).map(move |x| (x, y)))
}

fn cells_in([x1, y1, x2, y2]: [i32; 4]) -> usize {
    (x1.abs_diff(x2) as usize + 1).saturating_mul(y1.abs_diff(y2) as usize + 1).min(usize::MAX / 4)
}

pub(super) fn rectangle(canvas: &mut Canvas, corners: [i32; 4], outline: Pen, inside: Pen) {
    let [x1, y1, x2, y2] = corners;
    for (x, y) in area(corners) {
        canvas.put(x, y, if x == x1 || x == x2 || y == y1 || y == y2 { outline } else { inside });
    }
}

/// The columns or rows of a raster. It spans from its first cell to where its last would be, which lies
/// before the first if the count is below 1 or the distance below 0.
fn raster_steps(first: i32, count: i32, apart: i32) -> StepBy<Range<i32>> {
    // Far beyond any cave, and far from overflow.
    const FARTHEST: i32 = 1 << 30;
    let last = first + (count - 1).saturating_mul(apart).clamp(-FARTHEST, FARTHEST);
    (first.min(last)..first.max(last) + 1).step_by(apart.max(1) as usize)
}

/// Walks the longer axis from its lower end, and rounds the other half away from that end.
fn straight_line(from: (i32, i32), to: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let steep = from.1.abs_diff(to.1) > from.0.abs_diff(to.0);
    let turn = move |(x, y)| if steep { (y, x) } else { (x, y) };
    let (from, to) = (turn(from).min(turn(to)), turn(from).max(turn(to)));
    let (steps, rise) = (i64::from(to.0 - from.0), i64::from(to.1 - from.1));
    (0..=steps).map(move |step| {
        let risen = (2 * step * rise.abs() + steps) / (2 * steps).max(1);
        turn((from.0 + step as i32, from.1 + (risen * rise.signum()) as i32))
    })
}

/// Fills the cells that `spreads` accepts and that are joined to `start`, if it accepts that one.
fn flood(canvas: &mut Canvas, start: (i32, i32), pen: Pen, spreads: impl Fn(&Canvas, i32, i32) -> bool) {
    let mut filled = vec![false; canvas.map.cells.len()];
    let mut waiting = vec![start];
    while let Some((x, y)) = waiting.pop() {
        let fits = canvas.contains(x, y) && spreads(canvas, x, y);
        if fits && !std::mem::replace(&mut filled[(y * canvas.size().0 + x) as usize], true) {
            canvas.put(x, y, pen);
            waiting.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
}

fn copy(canvas: &mut Canvas, corners: [i32; 4], (left, top): (i32, i32), mirror: bool, flip: bool) {
    let [x1, y1, x2, y2] = corners;
    let cells: Vec<(i32, i32, Option<Cell>)> = area(corners).map(|(x, y)| (x, y, canvas.get(x, y))).collect();
    for (x, y, cell) in cells {
        let across = if mirror { x1.max(x2) - x } else { x - x1.min(x2) };
        let down = if flip { y1.max(y2) - y } else { y - y1.min(y2) };
        canvas.put(left + across, top + down, cell);
    }
}
