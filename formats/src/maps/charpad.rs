//! A CharPad project's map. It is first written out as rows of numbers, so that a message can point at a cell.

use super::{Fault, Grid, MAX_CELLS, Map, Mark, check_size, lines};
use crate::charpad;

pub fn text(bytes: &[u8]) -> Result<String, String> {
    let project = charpad::read(bytes)?;
    if project.map.len() > MAX_CELLS {
        return Err(format!("its map of {} by {} is too large", project.map_width, project.map_height));
    }
    let width = project.map.iter().max().map_or(0, |most| most.to_string().len());
    let row = |row: &[u16]| Vec::from_iter(row.iter().map(|tile| format!("{tile:width$}"))).join(" ") + "\n";
    Ok(project.map.chunks(project.map_width.max(1)).map(row).collect())
}

pub fn read(text: &str) -> Result<Map, Fault> {
    let lines = lines(text);
    let mut grid = Grid { height: lines.len(), ..Grid::default() };
    for (y, line) in lines.iter().enumerate() {
        let (mut start, mut x) = (line.start, 0);
        for word in line.text.split(' ') {
            let at = start..start + word.len();
            start = at.end + 1;
            if !word.is_empty() {
                let number =
                    word.parse().map_err(|_| Fault::new(at.clone(), "this is not a tile's number"))?;
                grid.marks.push(Mark { x, y, letter: None, number: Some(number), at });
                x += 1;
            }
        }
        grid.width = grid.width.max(x);
    }
    let at = grid.marks.first().map_or(0..0, |first| first.at.clone());
    check_size(grid.width, grid.height, &at)?;
    Ok(Map::new("", at, Ok(grid)))
}
