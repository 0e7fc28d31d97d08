//! Sokoban collections (`.xsb`, `.sok`) and solutions (`.lurd`).
//!
//! A collection is free text in which some stretches of lines are boards.

use super::{Fault, Grid, Line, MAX_CELLS, MAX_FILE_CELLS, Map, Mark, check_size, lines, runs};
use crate::moves;

pub fn read(text: &str) -> Result<Vec<Map>, Fault> {
    let lines = lines(text);
    let boards = boards(&lines);
    let mut maps = Vec::new();
    let mut cells = 0;
    for (number, board) in boards.iter().enumerate() {
        let before = if number == 0 { 0 } else { boards[number - 1].end };
        let after = boards.get(number + 1).map_or(lines.len(), |next| next.start);
        let title = titled(&lines[board.end..after]).or_else(|| heading(&lines[before..board.start]));
        let map = Map::new(title.unwrap_or(""), lines[board.start].at(), grid(&lines[board.clone()]));
        cells += map.grid.as_ref().map_or(MAX_CELLS / 16, |grid| grid.marks.len());
        if cells > MAX_FILE_CELLS {
            return Err(Fault::new(map.at, "the file has too many boards").hint("split it before this one"));
        }
        maps.push(map);
    }
    if maps.is_empty() {
        let first = lines.first().map_or(0..0, |line| line.at());
        return Err(Fault::new(first, "this file has no Sokoban board").hint(
            "a board is rows of `#` wall, `@` player, `$` box, `.` goal, `*` and `+` those on a goal",
        ));
    }
    Ok(maps)
}

/// The joystick's bits for each step of a solution. A capital marks a push, which needs no fire.
pub fn solution(text: &str) -> Result<Vec<u8>, Fault> {
    let mut steps = Vec::new();
    for (letter, at) in runs::expand(text, 0, moves::MAX_TICKS)? {
        steps.push(match letter.to_ascii_lowercase() {
            'l' => moves::LEFT,
            'u' => moves::UP,
            'r' => moves::RIGHT,
            'd' => moves::DOWN,
            // Brackets and the star mark a jump and the current position.
            '[' | ']' | '*' => continue,
            space if space.is_whitespace() => continue,
            _ => {
                return Err(Fault::new(at..at + letter.len_utf8(), format!("{letter:?} is not a step"))
                    .hint("a solution has only `l`, `u`, `r` and `d`, their capitals, and counts"));
            }
        });
    }
    Ok(steps)
}

/// The usual letter for one that a board may hold.
fn usual(letter: char) -> Option<char> {
    match letter {
        '#' | '@' | '+' | '$' | '*' | '.' | ' ' => Some(letter),
        '-' | '_' | '\u{A0}' => Some(' '),
        'p' => Some('@'),
        'P' => Some('+'),
        'b' => Some('$'),
        'B' => Some('*'),
        _ => None,
    }
}

fn is_of_boards(letter: char) -> bool {
    usual(letter).is_some() || matches!(letter, '0'..='9' | '(' | ')' | '|')
}

/// The lines of each board.
fn boards(lines: &[Line]) -> Vec<std::ops::Range<usize>> {
    let is_row = |line: &Line| line.text.contains('#') && line.text.chars().all(is_of_boards);
    // A row with a slip in it, or one of floor alone, must not cut its board in two.
    let is_like_row = |line: &Line| {
        let text = line.text.trim_start_matches([' ', '\t', '-', '_']);
        let is_walled = text.len() > 1 && text.starts_with(['#', '*']) && text.ends_with(['#', '*']);
        is_walled || !line.text.is_empty() && line.text.chars().all(|letter| usual(letter).is_some())
    };
    let mut boards = Vec::new();
    let mut start = 0;
    for stretch in lines.chunk_by(|a, b| (is_row(a) || is_like_row(a)) == (is_row(b) || is_like_row(b))) {
        let walled = |line: &Line| is_row(line) || is_like_row(line) && line.text.contains('#');
        if let (Some(first), Some(last)) = (stretch.iter().position(walled), stretch.iter().rposition(walled))
        {
            // One or two lines are a rule or a heading such as `#12`, unless they have run lengths' rows.
            let rows = &stretch[first..=last];
            if rows.iter().any(is_row) && (rows.len() > 2 || rows.iter().any(|row| row.text.contains('|'))) {
                let is_heading = |line: &Line| line.text.ends_with(|letter: char| letter.is_ascii_digit());
                boards.push(start + first + usize::from(is_heading(&rows[0]))..start + last + 1);
            }
        }
        start += stretch.len();
    }
    boards.retain(|board| !board.is_empty());
    boards
}

/// The value of a `Title:` in the notes that hang directly on a board.
fn titled<'a>(notes: &[Line<'a>]) -> Option<&'a str> {
    let first_paragraph = notes.iter().take_while(|line| !line.text.is_empty());
    first_paragraph.filter_map(|line| title_value(line.text)).next()
}

fn title_value(line: &str) -> Option<&str> {
    let (key, value) = line.trim_start_matches([';', ' ']).split_once(':')?;
    key.trim().eq_ignore_ascii_case("title").then_some(value)
}

/// The title in the last paragraph before a board: its `Title:`, or else its first line if it is short.
fn heading<'a>(before: &[Line<'a>]) -> Option<&'a str> {
    let texts: Vec<&str> =
        before.iter().map(|line| line.text).filter(|text| !text.starts_with("::")).collect();
    let paragraph = texts.split(|text| text.is_empty()).rfind(|paragraph| !paragraph.is_empty())?;
    let hangs_on_the_last_board =
        before.first().is_some_and(|line| line.start > 0 && line.text == paragraph[0]);
    let is_only_text =
        |text: &&str| !text.contains(": ") && solution(text).map_or(true, |steps| steps.is_empty());
    let given = paragraph.iter().find_map(|text| title_value(text)).filter(|_| !hangs_on_the_last_board);
    let plain = paragraph.first().copied().filter(|_| paragraph.len() <= 3).filter(is_only_text);
    given.or(plain.map(|text| text.trim_start_matches([';', ' ']).trim_matches('\'')))
}

fn grid(board: &[Line]) -> Result<Grid, Fault> {
    let whole = board[0].at();
    let mut rows: Vec<Vec<(char, usize)>> = Vec::new();
    let mut cells = 0;
    for line in board {
        let letters = runs::expand(line.text.trim_end_matches('|'), line.start, MAX_CELLS)?;
        rows.extend(letters.split(|(letter, _)| *letter == '|').map(Vec::from));
        cells += letters.len();
        if cells > MAX_CELLS {
            return Err(Fault::new(whole, "this board is too large"));
        }
    }
    // The whole board may be indented.
    let indent = |row: &Vec<(char, usize)>| row.iter().take_while(|(letter, _)| *letter == ' ').count();
    let indent = rows.iter().filter(|row| !row.is_empty()).map(indent).min().unwrap_or(0);
    let (width, height) = (rows.iter().map(Vec::len).max().unwrap_or(0).saturating_sub(indent), rows.len());
    check_size(width, height, &whole)?;
    let mut marks = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for x in 0..width {
            let (letter, at) = match row.get(indent + x) {
                Some(&(letter, at)) => (letter, at..at + letter.len_utf8()),
                None => (' ', whole.clone()),
            };
            let Some(letter) = usual(letter) else {
                let hint = if letter == '\t' {
                    "a tab's width is not certain; use spaces"
                } else {
                    "use `#@+$*.` and spaces"
                };
                return Err(Fault::new(at, format!("{letter:?} is not a letter of Sokoban")).hint(hint));
            };
            marks.push(Mark { x, y, letter: Some(letter), number: None, at });
        }
    }
    check_puzzle(&marks).map_err(|message| Fault::new(whole, message))?;
    Ok(Grid { width, height, is_open: false, marks })
}

fn check_puzzle(marks: &[Mark]) -> Result<(), String> {
    let count = |letters: &str| {
        marks.iter().filter(|mark| mark.letter.is_some_and(|it| letters.contains(it))).count()
    };
    match (count("@+"), count("$*"), count(".*+")) {
        (0, ..) => Err("it has no player".into()),
        (players @ 2.., ..) => Err(format!("it has {players} players")),
        (_, boxes, goals) if boxes > goals => {
            Err(format!("it has more boxes than goals: {boxes} and {goals}"))
        }
        _ => Ok(()),
    }
}
