//! Seeded choices, by which a seed names the same case on any machine.

use rockfall::emulator::Noise;
use std::cell::RefCell;

pub struct Dice(RefCell<Noise>);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        let first = Noise::new(seed).bytes();
        Dice(RefCell::new(Noise::new(u64::from_le_bytes(first))))
    }

    pub fn next(&self) -> u64 {
        u64::from_le_bytes(self.0.borrow_mut().bytes())
    }

    /// From 0 to `bound - 1`, or 0 if there is no such number.
    pub fn below(&self, bound: usize) -> usize {
        (self.next() % bound.max(1) as u64) as usize
    }

    /// Both ends are included.
    pub fn between(&self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    pub fn percent(&self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn maybe<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// Up to `count` different items, in random order.
    pub fn some<T: Clone>(&self, items: &[T], count: usize) -> Vec<T> {
        let mut left = items.to_vec();
        (0..count.min(items.len())).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }

    /// Tries ways, each as often as its weight says, until one gives something.
    pub fn choose<T>(&self, ways: &[(usize, &dyn Fn() -> Option<T>)]) -> T {
        let total = ways.iter().map(|way| way.0).sum();
        loop {
            let mut left = self.below(total);
            let way = ways.iter().find(|way| left.checked_sub(way.0).map(|rest| left = rest).is_none());
            if let Some(found) = way.and_then(|way| way.1()) {
                return found;
            }
        }
    }
}
