//! Life patterns with run lengths (`.rle`), of two states or of many.

use super::{Fault, Grid, Line, Map, Mark, Property, check_size, lines};

/// States past `X` take a prefix from `p` on, each worth this many.
const LETTERS: u32 = 24;

pub fn read(text: &str) -> Result<Map, Fault> {
    let lines = lines(text);
    let is_comment = |line: &Line| line.text.trim_start().starts_with('#') || line.text.is_empty();
    let name = lines.iter().find_map(|line| line.text.strip_prefix("#N")).unwrap_or("");
    let body: Vec<Line> = lines.iter().copied().filter(|line| !is_comment(line)).collect();
    let Some(&first) = body.first() else {
        return Err(Fault::new(0..0, "this file has no pattern").hint("one begins `x = 3, y = 3`"));
    };
    let has_header = first.text.contains('=');
    let header = if has_header { header(first)? } else { Header::default() };
    let grid = cells(&body[usize::from(has_header)..]).and_then(|grid| place(grid, &header, first));
    let mut map = Map::new(name, first.at(), grid);
    let mut add = |name: &str, value: &str| {
        map.properties.push(Property { name: name.into(), value: value.into(), at: first.at() })
    };
    if !header.rule.is_empty() {
        add("rule", header.rule);
    }
    match header.bounds {
        Some(('T', ..)) => add("wrap", "torus"),
        Some(_) => add("wrap", "none"),
        None => {}
    }
    Ok(map)
}

#[derive(Default)]
struct Header<'a> {
    width: usize,
    height: usize,
    rule: &'a str,
    /// `T` for a torus or `P` for a plane, and its width and height.
    bounds: Option<(char, usize, usize)>,
}

/// header = "x" "=" number "," "y" "=" number [ "," "rule" "=" rule [ ":" kind width "," height ] ]
fn header(line: Line<'_>) -> Result<Header<'_>, Fault> {
    let fault = || {
        Fault::new(line.at(), "this is not a pattern's header").hint("write `x = 3, y = 3, rule = B3/S23`")
    };
    let mut parts = line.text.splitn(3, ',');
    let mut value = |key: &str| {
        let (name, value) = parts.next()?.split_once('=')?;
        name.trim().eq_ignore_ascii_case(key).then_some(value.trim())
    };
    let width = value("x").and_then(|it| it.parse().ok()).ok_or_else(fault)?;
    let height = value("y").and_then(|it| it.parse().ok()).ok_or_else(fault)?;
    let rule = value("rule").unwrap_or("");
    let Some((rule, bounds)) = rule.split_once(':') else {
        return Ok(Header { width, height, rule, bounds: None });
    };
    let unknown = || {
        Fault::new(line.at(), format!("the grid `{bounds}` cannot be played"))
            .hint("write a torus such as `:T40,24` or a plane such as `:P40,24`, or leave it out")
    };
    Ok(Header { width, height, rule, bounds: Some(bounded(bounds).ok_or_else(unknown)?) })
}

fn bounded(text: &str) -> Option<(char, usize, usize)> {
    let size = text.strip_prefix(['T', 't', 'P', 'p'])?;
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
    Some((text.chars().next()?.to_ascii_uppercase(), side(width)?, side(height)?))
}

/// The cells that are not in state 0, in a grid that just holds what the runs cover.
fn cells(lines: &[Line]) -> Result<Grid, Fault> {
    let mut grid = Grid::default();
    let (mut x, mut y, mut count, mut prefix) = (0usize, 0usize, 0usize, 0);
    let letters =
        lines.iter().flat_map(|line| line.text.char_indices().map(|(at, it)| (line.start + at, it)));
    for (start, letter) in letters.take_while(|(_, letter)| *letter != '!') {
        let at = start..start + letter.len_utf8();
        let state = match letter {
            '0'..='9' => {
                count = count.saturating_mul(10).saturating_add(letter as usize - '0' as usize);
                continue;
            }
            '$' => {
                (x, y, count) = (0, y.saturating_add(count.max(1)), 0);
                continue;
            }
            'p'..='y' if prefix == 0 => {
                prefix = (letter as u32 - 'o' as u32) * LETTERS;
                continue;
            }
            'A'..='X' => std::mem::take(&mut prefix) + 1 + (letter as u32 - 'A' as u32),
            'b' | '.' if prefix == 0 => 0,
            'o' if prefix == 0 => 1,
            space if space.is_whitespace() => continue,
            _ => {
                return Err(Fault::new(at, format!("{letter:?} is not a state here"))
                    .hint("`b` is dead, `o` alive and `$` a row's end; more states are `A` to `X`"));
            }
        };
        let end = x.saturating_add(std::mem::take(&mut count).max(1));
        (grid.width, grid.height) = (grid.width.max(end), y.saturating_add(1));
        check_size(grid.width, grid.height, &at)?;
        if state > 0 {
            let letter = (state == 1).then_some('o');
            grid.marks.extend((x..end).map(|x| Mark { x, y, letter, number: Some(state), at: at.clone() }));
        }
        x = end;
    }
    Ok(grid)
}

/// Gives the pattern the size that its header says, in the middle of the bounded grid if it names one.
fn place(mut grid: Grid, header: &Header, line: Line) -> Result<Grid, Fault> {
    let (width, height) = (grid.width.max(header.width).max(1), grid.height.max(header.height).max(1));
    let (_, across, down) = header.bounds.unwrap_or(('P', width, height));
    check_size(across, down, &line.at())?;
    if width > across || height > down {
        return Err(Fault::new(
            line.at(),
            format!("a pattern of {width} by {height} is larger than its grid"),
        ));
    }
    for mark in &mut grid.marks {
        mark.x += (across - width) / 2;
        mark.y += (down - height) / 2;
    }
    Ok(Grid { width: across, height: down, is_open: header.bounds.is_none(), ..grid })
}
