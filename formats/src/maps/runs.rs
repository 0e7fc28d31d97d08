//! Run lengths as Sokoban's files write them: `3#` is `###`, and `2(#-)` is `#-#-`.

use super::Fault;

/// Each character that the text stands for, with the offset that it came from. `start` is the text's own offset.
pub fn expand(text: &str, start: usize, most: usize) -> Result<Vec<(char, usize)>, Fault> {
    let mut expanded = Vec::new();
    // For each open bracket: its count, where its content begins in `expanded`, and its offset.
    let mut open: Vec<(usize, usize, usize)> = Vec::new();
    let mut count: Option<usize> = None;
    for (offset, character) in text.char_indices() {
        let at = start + offset;
        let fail = |message: String| Err(Fault::new(at..at + character.len_utf8(), message));
        if let Some(digit) = character.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let (times, from) = match character {
            // A long line may be folded anywhere.
            '\n' => continue,
            '(' => {
                open.push((count.take().unwrap_or(1), expanded.len(), at));
                continue;
            }
            ')' => match open.pop() {
                Some((times, from, _)) if count.is_none() => (times, from),
                Some(_) => return fail("the count before this `)` has nothing to repeat".into()),
                None => return fail("this `)` has no `(`".into()),
            },
            _ => {
                expanded.push((character, at));
                (count.take().unwrap_or(1), expanded.len() - 1)
            }
        };
        let length = (expanded.len() - from).saturating_mul(times);
        if length > most.saturating_sub(from) {
            return fail(format!("this run passes the limit of {most}"));
        }
        if times != 1 {
            let part = expanded.split_off(from);
            expanded.extend(part.iter().cycle().take(length));
        }
    }
    let end = start + text.trim_end().len();
    match (open.first(), count) {
        (Some(&(.., at)), _) => Err(Fault::new(at..at + 1, "this `(` has no `)`")),
        (None, Some(_)) => Err(Fault::new(end - 1..end, "this count has nothing to repeat")
            .hint("a count stands before what it repeats, as in `3r`")),
        (None, None) => Ok(expanded),
    }
}
