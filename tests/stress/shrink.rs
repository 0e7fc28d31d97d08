//! Cuts a failing game down to a few lines. It works on the text, so it needs no grammar: a cut that
//! does not compile simply does not fail in the same way, and is not kept.

use std::ops::Range;

/// The smallest source found for which `fails` still holds.
pub fn source(source: &str, fails: &mut dyn FnMut(&str) -> bool) -> String {
    let mut best = source.to_string();
    loop {
        let before = best.len();
        for cuts in [lines, columns, pieces] {
            // From the end, so that uses go before what they use.
            let mut next = 0;
            while let Some(cut) = cuts(&best).into_iter().rev().nth(next) {
                let mut smaller = best.clone();
                cut.into_iter().rev().for_each(|range| smaller.replace_range(range, ""));
                if smaller.len() < best.len() && fails(&smaller) {
                    best = smaller;
                } else {
                    next += 1;
                }
            }
        }
        if best.len() == before {
            return best;
        }
    }
}

/// Stretches to delete together, in order.
type Cut = Vec<Range<usize>>;

fn line_ranges(text: &str) -> Vec<Range<usize>> {
    let range = |end: &mut usize, line: &str| {
        *end += line.len();
        Some(*end - line.len()..*end)
    };
    text.split_inclusive('\n').scan(0, range).collect()
}

fn is_row(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

/// The rows of each map.
fn maps(text: &str) -> Vec<Vec<Range<usize>>> {
    let lines = line_ranges(text);
    let groups = lines.chunk_by(|a, b| is_row(&text[a.clone()]) && is_row(&text[b.clone()]));
    groups.filter(|group| is_row(&text[group[0].clone()])).map(<[_]>::to_vec).collect()
}

/// Halves, quarters and so on of `0..length`, the largest last. Long stretches are not cut very fine.
fn parts(length: usize) -> Vec<Range<usize>> {
    let sizes = (1..6).rev().map(|halvings| length.div_ceil(1 << halvings).max(1));
    let mut sizes: Vec<_> = sizes.collect();
    sizes.dedup();
    let starts = |size: usize| (0..length).step_by(size).map(move |start| start..length.min(start + size));
    sizes.into_iter().flat_map(starts).collect()
}

/// A line with the block that it opens; the two ends of a block alone; rows of a map.
fn lines(text: &str) -> Vec<Cut> {
    let lines = line_ranges(text);
    let mut cuts = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !is_row(&text[(*line).clone()])) {
        let mut depth = 0;
        let last = lines[index..].iter().find(|line| {
            let line = &text[(*line).clone()];
            depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
            depth <= 0
        });
        let Some(last) = last.filter(|_| !text[line.clone()].trim_start().starts_with('}')) else { continue };
        if last != line {
            cuts.push(vec![line.clone(), last.clone()]);
        }
        cuts.push(Vec::from([line.start..last.end; 1]));
    }
    // The largest cuts are tried first.
    cuts.sort_by_key(|cut| cut.iter().map(Range::len).sum::<usize>());
    for rows in maps(text) {
        cuts.extend(parts(rows.len()).into_iter().map(|part| rows[part].to_vec()));
    }
    cuts
}

fn columns(text: &str) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for rows in maps(text) {
        let first = &text[rows[0].clone()];
        let left = first.find('|').unwrap_or(0) + 1;
        for part in parts(first.trim().len().saturating_sub(2)) {
            cuts.push(
                rows.iter().map(|row| row.start + left + part.start..row.start + left + part.end).collect(),
            );
        }
    }
    cuts
}

/// What stands on either side of a separator or operator; and brackets, with the name before them.
fn pieces(text: &str) -> Vec<Cut> {
    const SEPARATORS: [&str; 14] = [
        ", ", "; ", " -> ", " | ", " and ", " or ", " + ", " - ", " * ", " / ", " mod ", " as ", " = ",
        " else ",
    ];
    let bytes = text.as_bytes();
    let in_map: Vec<_> = maps(text).into_iter().map(|rows| rows[0].start..rows[rows.len() - 1].end).collect();
    let mut cuts = Vec::new();
    for at in (0..text.len()).filter(|at| !in_map.iter().any(|map| map.contains(at))) {
        let stops = |at: usize| SEPARATORS[..3].iter().any(|it| bytes[at..].starts_with(it.as_bytes()));
        if let Some(separator) = SEPARATORS.iter().find(|it| bytes[at..].starts_with(it.as_bytes())) {
            let after = at + separator.len();
            let end = reach(bytes, after..bytes.len(), b"([{", b")]}", stops).unwrap_or(bytes.len());
            let start = reach(bytes, (0..at).rev(), b")]}", b"([{", stops)
                .map_or(0, |stop| stop + if bytes[stop..].starts_with(b" -> ") { 4 } else { 1 });
            let start = start + bytes[start.min(at)..at].iter().take_while(|byte| **byte == b' ').count();
            cuts.extend([at..end, start..after].map(|range| Vec::from([range; 1])));
        } else if bytes[at] == b'(' {
            let Some(end) = reach(bytes, at + 1..bytes.len(), b"([{", b")]}", |_| false) else { continue };
            let name =
                bytes[..at].iter().rev().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_');
            cuts.push(vec![at - name.count()..at + 1, end..end + 1]);
            cuts.push(Vec::from([at..end + 1; 1]));
        }
    }
    cuts
}

/// The first position, outside any bracket passed on the way, at which the piece ends.
fn reach(
    bytes: &[u8],
    mut positions: impl Iterator<Item = usize>,
    entering: &[u8],
    leaving: &[u8],
    stops: impl Fn(usize) -> bool,
) -> Option<usize> {
    let mut depth = 0;
    positions.find(|&at| {
        depth += isize::from(entering.contains(&bytes[at])) - isize::from(leaving.contains(&bytes[at]));
        depth < 0 || depth == 0 && (bytes[at] == b'\n' || stops(at))
    })
}
