//! The language's random generator: a 16-bit xorshift, stirred by an 8-bit counter.

/// The generator's state for a seed: the low and high bytes of `x`, then `c`.
pub fn seed_state(seed: u32) -> [u8; 3] {
    let mut h = seed.wrapping_add(1).wrapping_mul(0x9E37_79B1);
    h ^= h >> 15;
    h = h.wrapping_mul(0x85EB_CA6B);
    h ^= h >> 13;
    Random { x: (h as u16).max(1), c: (h >> 16) as u8 }.state()
}

#[derive(Clone, Debug)]
pub(super) struct Random {
    x: u16,
    c: u8,
}

impl Random {
    pub fn from_state([low, high, c]: [u8; 3]) -> Random {
        Random { x: u16::from_le_bytes([low, high]), c }
    }

    pub fn state(&self) -> [u8; 3] {
        let [low, high] = self.x.to_le_bytes();
        [low, high, self.c]
    }

    #[inline]
    pub fn draw(&mut self) -> u8 {
        self.x ^= self.x << 7;
        self.x ^= self.x >> 9;
        self.x ^= self.x << 8;
        self.c = self.c.wrapping_add(1);
        (self.x >> 8) as u8 ^ self.c
    }
}
