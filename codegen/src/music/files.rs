//! Fits the tunes that come from SID files into a game.
//!
//! The emulator plays each to find what it uses. Its bytes of zero page are swapped with the game's around each
//! call. If it lends a voice, each of its writes to the SID becomes a call that skips the lent registers.

use crate::shell::tables::Tables;
use rockfall_emulator as emulator;
use rockfall_formats::sid;
use rockfall_rules::Diagnostic;
use rockfall_rules::blueprint::Tune;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// What a beat may take, well within the height of the picture.
const MOST_CYCLES: u64 = 6000;
/// The first address after the BASIC line.
const LOWEST: usize = 0x0810;
/// A tune that loads below this has the game after it, and any other has the game before it.
const LOW_END: usize = 0x4000;
const SID: i32 = 0xD400;
const JSR: &str = "$20";

/// One file, with all that its chosen songs use.
pub struct File<'a> {
    /// The first tune that names it.
    tune: &'a Tune,
    code: &'a sid::Tune,
    length: usize,
    pages: BTreeSet<usize>,
    sid_writes: BTreeSet<usize>,
    zero_page: BTreeSet<u8>,
    can_move: bool,
    can_lend: bool,
    /// Whether any of its tunes does.
    pub lends: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// At its load address, with the game's code after it.
    Before,
    /// At its load address, past the game's memory. It is copied there at start-up.
    Above,
    /// Among the game's data, some whole pages from its load address.
    Moved,
}

/// Adds a tune's file to the others, unless it is among them. Gives its number.
pub fn add<'a>(
    files: &mut Vec<File<'a>>,
    tune: &'a Tune,
    code: &'a sid::Tune,
    has_effects: bool,
) -> Result<usize, Diagnostic> {
    let refusal = |why: String, hint: &str| {
        Diagnostic::error(tune.span, format!("the tune `{}` {why}", tune.name)).hint(hint.to_string())
    };
    let sid::Tune { load, init, play, song, .. } = *code;
    let song = emulator::Tune { load, bytes: &code.bytes, init, play, song };
    let hint = "a game's tune may use only itself, zero page and the SID";
    let survey = song.survey().map_err(|why| refusal(why, hint))?;
    let cycles = survey.play_cycles * if code.is_for_ntsc { 2 } else { 1 };
    if cycles > MOST_CYCLES {
        let why = format!("takes up to {cycles} cycles in a frame, and the limit is {MOST_CYCLES}");
        return Err(refusal(why, "export it with a lighter player, at single speed and without samples"));
    }
    let is_same = |file: &File| (file.code.load, &file.code.bytes) == (load, &code.bytes);
    let number = files.iter().position(is_same).unwrap_or(files.len());
    if number == files.len() {
        let (pages, sid_writes, zero_page) = Default::default();
        let (can_move, can_lend, lends) = (true, true, false);
        files.push(File { tune, code, length: 0, pages, sid_writes, zero_page, can_move, can_lend, lends });
    }
    let file = &mut files[number];
    file.length = file.length.max(survey.length);
    file.can_move &= song.can_move(&survey);
    file.can_lend &= survey.sid_writes.is_some();
    file.lends |= has_effects && tune.lends.is_some();
    file.pages.extend(survey.pages);
    file.sid_writes.extend(survey.sid_writes.into_iter().flatten());
    file.zero_page.extend(survey.zero_page);
    if file.lends && !file.can_lend {
        let why =
            "cannot lend a voice to the game's sounds: it works out the addresses of the SID's registers";
        return Err(refusal(why.into(), "write `lend none` after the file's name"));
    }
    Ok(number)
}

/// A place for each file. Each lies at its load address if that is free and below `top`, unless all that can be
/// moved are to be.
pub fn places(files: &[File], top: usize, all_move: bool) -> Result<Vec<Place>, Diagnostic> {
    let mut places = vec![Place::Moved; files.len()];
    let mut by_need = Vec::from_iter(0..files.len());
    by_need.sort_by_key(|&number| files[number].can_move);
    for number in by_need {
        let (file, home) = (&files[number], files[number].home());
        let overlaps = |other: &File| other.home().start < home.end && home.start < other.home().end;
        let rival =
            files.iter().zip(&places).find(|(other, place)| **place != Place::Moved && overlaps(other));
        let is_free = rival.is_none() && LOWEST <= home.start && home.end <= top;
        if is_free && !(all_move && file.can_move) {
            places[number] = if home.start < LOW_END { Place::Before } else { Place::Above };
        } else if !file.can_move {
            let holder =
                rival.map_or("the game".into(), |(other, _)| format!("the tune `{}`", other.tune.name));
            let message = format!(
                "the tune `{}` loads at ${:04X}-${:04X}, which {holder} needs, and it cannot be moved",
                file.tune.name,
                home.start,
                home.end - 1
            );
            let hint = format!("export it for a free address from $1000 to ${:04X}", top - 1);
            return Err(Diagnostic::error(file.tune.span, message).hint(hint));
        }
    }
    Ok(places)
}

impl File<'_> {
    pub fn home(&self) -> Range<usize> {
        usize::from(self.code.load)..usize::from(self.code.load) + self.length
    }

    /// Its bytes, as lines of assembly, after a label.
    pub fn image(&self, number: usize, place: Place) -> String {
        let mut patches = BTreeMap::new();
        for &offset in self.pages.iter().filter(|_| place == Place::Moved) {
            let pages = i32::from(self.code.bytes[offset]) - i32::from(self.code.load >> 8);
            patches.insert(offset, format!("((music_file_{number} >> 8) + {pages}) & 255"));
        }
        for &offset in self.sid_writes.iter().filter(|_| self.lends) {
            let stub = stub_label(number, offset);
            patches.extend([
                (offset, JSR.into()),
                (offset + 1, format!("<{stub}")),
                (offset + 2, format!(">{stub}")),
            ]);
        }
        let plain = |offset: usize| format!("${:02x}", self.code.bytes.get(offset).unwrap_or(&0));
        let bytes =
            Vec::from_iter((0..self.length).map(|at| patches.remove(&at).unwrap_or_else(|| plain(at))));
        let rows =
            String::from_iter(bytes.chunks(16).map(|row| format!("        .byte {}\n", row.join(","))));
        let load = self.code.load;
        match place {
            Place::Before => {
                format!(".segment \"CODE\"\n        .res ${load:04x} - *\nmusic_file_{number}:\n{rows}")
            }
            Place::Above => format!(
                "music_file_{number} = ${load:04x}\n.segment \"RODATA\"\nmusic_packed_{number}:\n{rows}"
            ),
            Place::Moved => {
                format!(
                    ".segment \"DATA\"\n        .res (${load:04x} - *) & 255\nmusic_file_{number}:\n{rows}"
                )
            }
        }
    }

    /// Part of `music_unpack`: copies it to its load address, in pieces of at most a page.
    pub fn write_copy(&self, number: usize, out: &mut Tables) {
        let (pages, rest) = (self.length / 256, self.length % 256);
        let (from, to) = (format!("music_packed_{number}"), format!("music_file_{number}"));
        if pages > 0 {
            out.line("        ldx #0\n:");
            for offset in (0..pages).map(|page| page * 256) {
                out.line(format!("        lda {from}+{offset},x\n        sta {to}+{offset},x"));
            }
            out.line("        inx\n        bne :-");
        }
        if rest > 0 {
            let before = pages as i32 * 256 - 1;
            out.line(format!(
                "        ldx #{rest}\n:       lda {from} + {before},x\n        sta {to} + {before},x"
            ));
            out.line("        dex\n        bne :-");
        }
    }

    /// The routines that start one of its songs, and play a beat of it.
    pub fn write_song(&self, number: usize, tune: usize, code: &sid::Tune, out: &mut Tables) {
        let call = |address: u16| format!("        jsr music_file_{number} + {}", address - code.load);
        let swap = format!("music_swap_{number}");
        out.line(format!("music_start_{tune}:\n        jsr {swap}\n        lda #{}", code.song));
        out.line(format!("{}\n        jmp music_leave_{number}", call(code.init)));
        out.line(format!("music_play_{tune}:\n        jsr {swap}\n{}", call(code.play)));
        if code.is_for_ntsc {
            out.line(format!("        dec music_fifth_{tune}\n        bne :+\n        lda #5"));
            out.line(format!("        sta music_fifth_{tune}\n{}\n:", call(code.play)));
        }
        out.line(format!("        jmp music_leave_{number}"));
        if code.is_for_ntsc {
            out.line(format!(
                "music_fifth_{tune}:                  ; Every fifth beat has two of its frames."
            ));
            out.line("        .byte 5");
        }
    }

    /// The routines that its songs share.
    pub fn write_routines(&self, number: usize, out: &mut Tables) {
        out.line(format!("music_leave_{number}:\n        cld"));
        if self.lends {
            out.line("        jsr music_filter");
        }
        out.line(format!("music_swap_{number}:"));
        for (index, address) in self.zero_page.iter().enumerate() {
            let (own, kept) = (format!("${address:02x}"), format!("music_kept_{number}+{index}"));
            out.line(format!("        ldx {own}\n        ldy {kept}\n        stx {kept}\n        sty {own}"));
        }
        out.line("        rts");
        out.table(&format!("music_kept_{number}"), self.zero_page.iter().map(|_| 0));
        for &offset in self.sid_writes.iter().filter(|_| self.lends) {
            out.line(format!("{}:\n{}", stub_label(number, offset), self.stub(offset)));
        }
    }

    /// Does what the store at an offset did, to the shadow and, unless the register is lent, to the SID.
    fn stub(&self, offset: usize) -> String {
        let [opcode, low, high] = [0, 1, 2].map(|byte| self.code.bytes[offset + byte]);
        let (store, index) = match opcode {
            0x8C => ("sty", ""),
            0x8E => ("stx", ""),
            0x99 => ("sta", ",y"),
            0x9D => ("sta", ",x"),
            _ => ("sta", ""),
        };
        let register = format!("+ {}{index}", i32::from(u16::from_le_bytes([low, high])) - SID);
        let lines = [
            &format!("{store} music_shadow {register}"),
            "php",
            "pha",
            &format!("lda music_lent {register}"),
            "lsr",
            "pla",
            "bcs :+",
            &format!("{store} SID_PITCH {register}"),
        ];
        String::from_iter(lines.map(|line| format!("        {line}\n"))) + ":       plp\n        rts"
    }
}

fn stub_label(number: usize, offset: usize) -> String {
    format!("music_write_{number}_{offset:04x}")
}
