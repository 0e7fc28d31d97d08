//! Chooses the byte for each cell code, so that the tests that the rules make are cheap.
//!
//! A test costs about one comparison for each change between yes and no along the order of the codes.
//! The order is found by annealing, from a fixed seed: the same tests always give the same bytes.

use rockfall_rules::program::{CellSet, Code};

/// A test of a cell that is known to be in `yes` or `no`.
pub struct Question {
    pub yes: CellSet,
    pub no: CellSet,
    pub weight: usize,
    /// The weight of those that could be ORed with the next, if `yes` had bit 7.
    pub fused: usize,
}

pub struct Numbering {
    /// By code; the last is for beyond the edge.
    pub bytes: Vec<u8>,
    /// With more than 128 codes in use, bytes are not all even.
    pub wide: bool,
}

/// Words of work that the search may take: about 20 ms.
const EFFORT: usize = 12_000_000;
const MOST_QUESTIONS: usize = 1024;

/// `zero` gets the byte 0, which a load tests for free. `cells` are those that can occur, and the last of
/// them is the last code. Those that are only `shown` get bytes of their own too, and so do the rest if there are
/// enough; otherwise they share one.
pub fn choose(cells: CellSet, shown: CellSet, zero: Code, questions: &[Question]) -> Numbering {
    let count = cells.iter().last().map_or(0, |last| last.index() + 1);
    let wide = count > 128 && (cells | shown).len() >= 128;
    // Bit 7 is free to test too, and can be tested in several cells at once.
    let fits = |high: usize| !wide && high <= 64 && cells.len() - high <= 64;
    let fusible = questions
        .iter()
        .filter(|question| question.fused > 0 && !question.yes.contains(zero) && fits(question.yes.len()));
    let top = fusible.max_by_key(|question| question.fused).map_or(CellSet::EMPTY, |question| question.yes);
    let order = anneal(cells, zero, top, questions);
    let freed = |high: &usize| {
        let high: CellSet = order[order.len() - high..].iter().copied().collect();
        let cuts = |a: CellSet, b: CellSet| a.is_subset(high) && !b.meets(high) && b != CellSet::of(zero);
        let freed = questions
            .iter()
            .filter(|question| cuts(question.yes, question.no) || cuts(question.no, question.yes));
        freed.map(|question| question.weight + 4 * question.fused).sum::<usize>()
    };
    let low = order.len() - (0..order.len()).filter(|high| fits(*high)).max_by_key(freed).unwrap_or(0);
    let byte = |at: usize| match at {
        _ if wide => at,
        _ if at < low => 2 * at,
        _ => 128 + 2 * (at - low),
    };
    let taken: Vec<usize> = (0..order.len()).map(byte).collect();
    let spare = (0..256).step_by(if wide { 1 } else { 2 }).filter(|byte| !taken.contains(byte));
    let (mut bytes, mut last) = (vec![0; count], 0);
    let mut free = taken.iter().copied().chain(spare);
    let unused = CellSet::all(count) - cells - shown;
    for code in order.iter().copied().chain((shown - cells).iter()).chain(unused.iter()) {
        last = free.next().unwrap_or(last);
        bytes[code.index()] = last as u8;
    }
    Numbering { bytes, wide }
}

/// An order that begins with `zero` and ends with the cells of `top`.
fn anneal(cells: CellSet, zero: Code, top: CellSet, questions: &[Question]) -> Vec<Code> {
    // One cell against the rest costs one comparison wherever it stands.
    let mut open: Vec<_> =
        questions.iter().filter(|question| question.yes.len() > 1 && question.no.len() > 1).collect();
    open.sort_by_key(|question| std::cmp::Reverse(question.weight));
    let columns: Vec<&Question> = open
        .into_iter()
        .flat_map(|question| std::iter::repeat_n(question, question.weight))
        .take(MOST_QUESTIONS)
        .collect();
    // A bit for each question, so that all of them are followed at once.
    let answers = |part: &[&Question]| -> [(u64, u64); 256] {
        let word = |code: usize, side: fn(&Question) -> CellSet| {
            part.iter()
                .fold(0, |word, question| word << 1 | u64::from(side(question).contains(Code(code as u8))))
        };
        std::array::from_fn(|code| (word(code, |question| question.yes), word(code, |question| question.no)))
    };
    let tables = Vec::from_iter(columns.chunks(64).map(answers));
    let words = tables.len();
    let cost = |order: &[Code]| -> u32 {
        let changes = |table: &[(u64, u64); 256]| {
            let (mut last_yes, mut last_no, mut changes) = (0, 0, 0);
            for code in order {
                let (yes, no) = table[code.index()];
                changes += (last_yes & no | last_no & yes).count_ones();
                (last_yes, last_no) = (last_yes & !no | yes, last_no & !yes | no);
            }
            changes
        };
        tables.iter().map(changes).sum()
    };

    let mut order: Vec<Code> =
        [zero].into_iter().chain((cells - top - CellSet::of(zero)).iter()).chain(top.iter()).collect();
    let (count, split) = (order.len(), order.len() - top.len());
    if words == 0 {
        return order;
    }
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let rounds = (EFFORT / (count * words)).min(count * count * 20);
    let (mut current, mut trial) = (cost(&order), order.clone());
    let mut best = (current, order.clone());
    for round in 0..rounds {
        let a = 1 + below(count - 1);
        let b = if a < split { 1 + below(split - 1) } else { split + below(count - split) };
        trial.copy_from_slice(&order);
        let stretch = &mut trial[a.min(b)..=a.max(b)];
        match below(4) {
            0 => stretch.reverse(),
            1 => stretch.rotate_left(1),
            2 => stretch.rotate_right(1),
            _ => stretch.rotate_left(below(stretch.len())),
        }
        let allowance = below(1 + columns.len().min(200) / 16 * (rounds - round) / rounds) as u32;
        let tried = cost(&trial);
        if tried <= current + allowance {
            std::mem::swap(&mut order, &mut trial);
            current = tried;
            if current < best.0 {
                best = (current, order.clone());
            }
        }
    }
    best.1
}
