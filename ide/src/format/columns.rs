//! Lines up the arrows and the comments of neighbouring lines, and keeps the columns that an author has made.

use super::{Line, code, outermost};
use crate::tokens::{Kind, Token};

/// Lining up arrows makes no line wider than this, and no gap wider than `WIDEST_GAP`.
const WIDEST_LINE: usize = 110;
const WIDEST_GAP: usize = 16;

pub fn arrange(lines: &mut [Line]) {
    for line in lines.iter_mut().filter(|line| outermost(line, "->").is_some()) {
        line.iter_mut().skip(1).for_each(|token| token.gap = token.gap.min(1));
    }
    while close_stray_gaps(lines) {}
    let are_siblings = |a: &Line, b: &Line| arrow(a).is_some() && arrow(b).is_some() && a[0].gap == b[0].gap;
    for mut rules in lines.chunk_by_mut(are_siblings) {
        while !rules.is_empty() {
            let count = (2..=rules.len()).take_while(|&count| can_line_up(&rules[..count])).last();
            let (group, rest) = rules.split_at_mut(count.unwrap_or(1));
            line_up(group, arrow, 1);
            rules = rest;
        }
    }
    for group in lines.chunk_by_mut(|a, b| comment(a).is_some() && comment(b).is_some()) {
        line_up(group, comment, 2);
    }
}

/// The index of the arrow after a line's conditions.
fn arrow(line: &[Token]) -> Option<usize> {
    outermost(line, "->").filter(|at| *at > 0)
}

/// The index of the comment after a line's code.
fn comment(line: &[Token]) -> Option<usize> {
    Some(code(line).len()).filter(|at| (1..line.len()).contains(at))
}

fn width(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| token.gap + token.text.chars().count()).sum()
}

fn can_line_up(rules: &[Line]) -> bool {
    let halves = || rules.iter().filter_map(|line| Some(code(line).split_at(arrow(line)?)));
    let lefts = || halves().map(|(left, _)| width(left));
    let (narrowest, widest) = (lefts().min().unwrap_or(0), lefts().max().unwrap_or(0));
    let widest_right = halves().map(|(_, right)| width(right)).max().unwrap_or(0);
    widest - narrowest < WIDEST_GAP && widest + widest_right <= WIDEST_LINE
}

/// Puts the token that `find` picks in each line in one column, at least `gap` after what stands before it.
fn line_up(lines: &mut [Line], find: fn(&[Token]) -> Option<usize>, gap: usize) {
    let widest = lines.iter().filter_map(|line| Some(width(&line[..find(line)?]))).max().unwrap_or(0);
    for line in lines {
        if let Some(at) = find(line) {
            line[at].gap = widest + gap - width(&line[..at]);
        }
    }
}

/// Closes each wide gap whose token has no other above or below it. Says whether there was any.
fn close_stray_gaps(lines: &mut [Line]) -> bool {
    let starts: Vec<Vec<usize>> = lines.iter().map(|line| columns(line)).collect();
    let mut closed = false;
    for (row, line) in lines.iter_mut().enumerate() {
        let neighbours = [row.checked_sub(1), Some(row + 1)].map(|row| starts.get(row?));
        let mut column = 0;
        for (at, token) in line.iter_mut().enumerate() {
            column += token.gap;
            let is_in_column = neighbours.iter().flatten().any(|starts| starts.contains(&column));
            column += token.text.chars().count();
            if at > 0 && token.gap > 1 && token.kind != Kind::Comment && !is_in_column {
                token.gap = 1;
                closed = true;
            }
        }
    }
    closed
}

/// The columns at which a line's tokens begin after a space. A rule has none: its arrow is about to move.
fn columns(line: &[Token]) -> Vec<usize> {
    if outermost(line, "->").is_some() {
        return Vec::new();
    }
    let (mut columns, mut column) = (Vec::new(), 0);
    for token in code(line) {
        column += token.gap;
        if token.gap > 0 {
            columns.push(column);
        }
        column += token.text.chars().count();
    }
    columns
}
