//! Learns, by playing it, what it takes to move a tune's code elsewhere in memory and to share the machine with it.
//!
//! The tune is played until it comes back to a state that it has been in, after which it can do nothing new, or
//! for ten minutes. It can be moved if, played again elsewhere, it gives the SID the very same values.

mod origins;
mod player;

use crate::FaultKind;
use origins::Origins;
use player::Player;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

const MOST_FRAMES: usize = 10 * 60 * 50;
const DIRTY_FRAMES: usize = 20 * 50;
/// A tune may work in this much memory after its last byte.
const SLACK: usize = 0x400;
/// From the lowest that a tune may use. It can also have the SID, zero page and the stack.
const FREE_MEMORY: [Range<usize>; 2] = [0x0200..0xD000, 0xE000..0x1_0000];

/// A tune as its file gives it.
#[derive(Clone, Copy)]
pub struct Tune<'a> {
    pub load: u16,
    pub bytes: &'a [u8],
    /// The routine that starts it, which takes `song` in the accumulator, and the one that plays a frame.
    pub init: u16,
    pub play: u16,
    pub song: u8,
}

/// What playing a tune has shown. Offsets count from its first byte.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// With the memory that it uses after its last byte.
    pub length: usize,
    /// The bytes that are the high byte of an address within it. To move it by whole pages, add to these.
    pub pages: BTreeSet<usize>,
    /// The instructions that write to the SID, if each is a store to an address that stands in it, and is no data.
    pub sid_writes: Option<BTreeSet<usize>>,
    pub zero_page: BTreeSet<u8>,
    /// The cycles of `init`, and the most of `play`.
    pub init_cycles: u64,
    pub play_cycles: u64,
    /// How long it was played, and a digest of all that it wrote to the SID.
    frames: usize,
    music: u64,
}

impl Tune<'_> {
    /// The error ends a sentence that begins with the tune's name.
    pub fn survey(self) -> Result<Survey, String> {
        let start = usize::from(self.load);
        let end = start + self.bytes.len();
        let Some(area) = FREE_MEMORY.iter().find(|area| area.start <= start && end <= area.end) else {
            return Err(format!(
                "loads at ${start:04X}-${:04X}, over the stack or the chips",
                end.max(1) - 1
            ));
        };
        let own = start..area.end.min(end + SLACK);
        let mut player = Player::new(self, own.clone(), Some(Origins::new(self, own.clone())));
        let init_cycles = player.call(self.init, self.song)?;
        let (mut states, mut play_cycles) = (HashSet::new(), 0);
        while states.len() < MOST_FRAMES && states.insert(player.state()) {
            play_cycles = play_cycles.max(player.call(self.play, 0)?);
        }
        let mut survey = player.finish();
        survey.length = survey.length.max(self.bytes.len());
        if survey.zero_page.first().is_some_and(|&address| address < 2) {
            return Err("uses the processor's port, at $0000-$0001, as a pointer".into());
        }
        self.play_amid_dirt(own)
            .map_err(|why| format!("counts on values that it does not set, and {why}"))?;
        Ok(Survey { init_cycles, play_cycles, frames: states.len(), ..survey })
    }

    /// The survey's machine is clean, and a game's is not.
    fn play_amid_dirt(self, own: Range<usize>) -> Result<(), String> {
        let mut player = Player::new(self, own, None);
        player.soil();
        player.call(self.init, self.song)?;
        (0..DIRTY_FRAMES).try_for_each(|_| player.call(self.play, 0).map(drop))
    }

    /// Whether it plays the same some pages away, with only [`Survey::pages`] changed.
    pub fn can_move(self, survey: &Survey) -> bool {
        self.music_if_moved(survey) == Ok(survey.music)
    }

    /// A digest of what it gives the SID when it lies elsewhere.
    fn music_if_moved(self, survey: &Survey) -> Result<u64, String> {
        let page = (self.load >> 8) as u8;
        let pages = if page == 0x03 { 1 } else { 0x03_u8.wrapping_sub(page) };
        let moved = |address: u16| address.wrapping_add(u16::from(pages) << 8);
        let mut bytes = self.bytes.to_vec();
        survey.pages.iter().for_each(|&offset| bytes[offset] = bytes[offset].wrapping_add(pages));
        let tune = Tune { load: moved(self.load), bytes: &bytes, ..self };
        let start = usize::from(tune.load);
        if start + survey.length > FREE_MEMORY[0].end {
            return Err("is too large to move".into());
        }
        let mut player = Player::new(tune, start..start + survey.length, None);
        player.call(moved(self.init), self.song)?;
        (0..survey.frames).try_for_each(|_| player.call(moved(self.play), 0).map(drop))?;
        Ok(player.finish().music)
    }
}

fn explain(kind: FaultKind, pc: u16) -> String {
    match kind {
        FaultKind::Opcode(0) => format!("comes to a `BRK` at ${pc:04X}"),
        FaultKind::Opcode(code) => format!("uses the undocumented opcode ${code:02X}, at ${pc:04X}"),
        _ => format!("cannot be played: {}", kind.at(pc)),
    }
}
