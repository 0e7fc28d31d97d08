//! The keyboard and the two joysticks, which share the sixteen lines of the first CIA.

const JOYSTICK_LINES: u8 = 0x1F;

/// What the player holds down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Controls {
    /// From the lowest bit: up, down, left, right and fire.
    pub joystick_1: u8,
    pub joystick_2: u8,
    /// For each line of port A, the lines of port B that keys join to it.
    keys: [u8; 8],
}

impl Controls {
    /// A key joins a column, which is a line of port A, to a row, which is one of port B. Both are from 0 to 7.
    pub fn set_key(&mut self, (column, row): (u8, u8), is_down: bool) {
        let (column, row) = (usize::from(column % 8), 1 << (row % 8));
        self.keys[column] = if is_down { self.keys[column] | row } else { self.keys[column] & !row };
    }

    /// The levels of ports A and B, given what the CIA puts on them. A low line pulls down all that it touches,
    /// so three keys can pass for a fourth, and a joystick for keys.
    pub(crate) fn levels(&self, [a, b]: [u8; 2]) -> [u8; 2] {
        let mut low = [!a | self.joystick_2 & JOYSTICK_LINES, !b | self.joystick_1 & JOYSTICK_LINES];
        loop {
            let before = low;
            for (column, &rows) in self.keys.iter().enumerate() {
                if low[0] & 1 << column != 0 || low[1] & rows != 0 {
                    low = [low[0] | 1 << column, low[1] | rows];
                }
            }
            if low == before {
                return low.map(|lines| !lines);
            }
        }
    }
}
