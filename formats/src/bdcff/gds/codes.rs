//! The old games' numbers for elements, as BDCFF's names.

use super::cave::WIDTH;

/// A byte of the first two games, or of an effect of the Construction Kit.
pub fn early(code: u8) -> &'static str {
    EARLY.get(usize::from(code)).unwrap_or(&"UNKNOWN")
}

/// A byte of 1stB.
pub fn late(code: u8) -> &'static str {
    LATE.get(usize::from(code)).unwrap_or(&"UNKNOWN")
}

/// Rows of the Construction Kit, which has two cells to a byte.
pub fn kit_rows(bytes: &[u8]) -> impl Iterator<Item = &'static str> {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|code| KIT[usize::from(code)])
}

pub fn steel_row() -> impl Iterator<Item = &'static str> {
    std::iter::repeat_n("STEELWALL", WIDTH)
}

/// What the Kit's picture at this character shows. A picture is two characters wide, in rows of sixteen.
pub fn pictured(character: u8) -> Option<&'static str> {
    Some(match character / 16 * 4 + character % 16 / 2 {
        8 | 56..=63 => "BUTTERFLYl",
        9 | 30 | 31 => "MAGICWALL",
        10..=14 => "DIAMONDBIRTH3",
        15 => "OUTBOX",
        16 | 64.. => "AMOEBA",
        17 => "DUMMY",
        18 => "BOULDER",
        19 => "DIRT",
        20 => "DIAMOND",
        21 => "STEELWALL",
        22 | 32..=55 => "GUY",
        23 => "WALL",
        24 => "SPACE",
        25 => "OUTBOXopen",
        26 => "FIREFLYl",
        27..=29 => "EXPLOSION3",
        0..=7 => return None,
    })
}

/// A character of 1stB's own set.
pub fn late_character(code: u8) -> char {
    match code {
        0x0C => ',',
        0x0D => '!',
        0x0E..=0x1A | 0x1C..=0x1E | 0x21..=0x3A => char::from(code + 0x20),
        0x1B => '*',
        0x3B => '(',
        0x3D => ')',
        0x76 => '?',
        _ => ' ',
    }
}

/// Four bits each.
#[rustfmt::skip]
const KIT: [&str; 16] = [
    "BOULDER", "DIAMOND", "MAGICWALL", "WALL",
    "STEELWALL", "HEXPANDINGWALL", "DUMMY", "DIRT",
    "FIREFLYl", "BUTTERFLYd", "AMOEBA", "SLIME",
    "HIDDENOUTBOX", "OUTBOX", "INBOX", "SPACE",
];

/// Many come twice: the second is the form that has had its turn.
#[rustfmt::skip]
const EARLY: [&str; 64] = [
    "SPACE", "DIRT", "WALL", "MAGICWALL",
    "OUTBOX", "OUTBOXopen", "STEELWALLDESTRUCTABLE", "STEELWALL",
    "FIREFLYl", "FIREFLYu", "FIREFLYr", "FIREFLYd",
    "FIREFLYl", "FIREFLYu", "FIREFLYr", "FIREFLYd",
    "BOULDER", "BOULDER", "BOULDERf", "BOULDERf",
    "DIAMOND", "DIAMOND", "DIAMONDf", "DIAMONDf",
    "ACID", "ACID", "UNKNOWN", "EXPLOSION1",
    "EXPLOSION2", "EXPLOSION3", "EXPLOSION4", "EXPLOSION5",
    "DIAMONDBIRTH1", "DIAMONDBIRTH2", "DIAMONDBIRTH3", "DIAMONDBIRTH4",
    "DIAMONDBIRTH5", "INBOX", "GUYBIRTH1", "GUYBIRTH2",
    "GUYBIRTH3", "UNKNOWN", "HEXPANDINGWALL", "HEXPANDINGWALL",
    "UNKNOWN", "UNKNOWN", "UNKNOWN", "GLUEDDIRT",
    "BUTTERFLYd", "BUTTERFLYl", "BUTTERFLYu", "BUTTERFLYr",
    "BUTTERFLYd", "BUTTERFLYl", "BUTTERFLYu", "BUTTERFLYr",
    "GUY", "GUY", "AMOEBA", "AMOEBA",
    "DUMMY", "HIDDENOUTBOXopen", "SLIME", "UNKNOWN",
];

/// The same holds here.
#[rustfmt::skip]
const LATE: [&str; 128] = [
    "SPACE", "DIRT", "WALL", "MAGICWALL",
    "OUTBOX", "OUTBOXopen", "HIDDENOUTBOX", "HIDDENOUTBOXopen",
    "FIREFLYl", "FIREFLYu", "FIREFLYr", "FIREFLYd",
    "FIREFLYl", "FIREFLYu", "FIREFLYr", "FIREFLYd",
    "BOULDER", "BOULDER", "BOULDERf", "BOULDERf",
    "DIAMOND", "DIAMOND", "DIAMONDf", "DIAMONDf",
    "CLOCKBIRTH1", "CLOCKBIRTH2", "CLOCKBIRTH3", "CLOCKBIRTH4",
    "BITERSWITCH", "BITERSWITCH", "BLADDERSPENDER", "DIAMONDBIRTH1",
    "DIAMONDBIRTH1", "DIAMONDBIRTH2", "DIAMONDBIRTH3", "DIAMONDBIRTH4",
    "DIAMONDBIRTH5", "INBOX", "GUYBIRTH1", "GUYBIRTH2",
    "GUYBIRTH3", "CLOCK", "HEXPANDINGWALL", "HEXPANDINGWALL",
    "FIREFLYBUTTERFLYSWITCH", "FIREFLYBUTTERFLYSWITCH", "EXPANDINGWALLSWITCH", "EXPANDINGWALLSWITCH",
    "BUTTERFLYr", "BUTTERFLYd", "BUTTERFLYl", "BUTTERFLYu",
    "BUTTERFLYr", "BUTTERFLYd", "BUTTERFLYl", "BUTTERFLYu",
    "STEELWALL", "SLIME", "BOMB", "SWEET",
    "BOULDERBIRTH1", "BOULDERBIRTH2", "BOULDERBIRTH3", "BOULDERBIRTH4",
    "BLADDER", "BLADDERd1", "BLADDERd2", "BLADDERd3",
    "BLADDERd4", "BLADDERd5", "BLADDERd6", "BLADDERd7",
    "BLADDERd8", "BLADDERd8", "EXPLOSION1", "EXPLOSION1",
    "EXPLOSION2", "EXPLOSION3", "EXPLOSION4", "EXPLOSION5",
    "GUY", "GUY", "GUYBOMB", "GUYBOMB",
    "GUYGLUED", "GUYGLUED", "DUMMY", "AMOEBA",
    "AMOEBA", "IGNITEDBOMB1", "IGNITEDBOMB2", "IGNITEDBOMB3",
    "IGNITEDBOMB4", "IGNITEDBOMB5", "IGNITEDBOMB6", "IGNITEDBOMB7",
    "BOMBEXPLOSION1", "BOMBEXPLOSION2", "BOMBEXPLOSION3", "BOMBEXPLOSION4",
    "GHOST", "GHOST", "GHOSTEXPLOSION1", "GHOSTEXPLOSION2",
    "GHOSTEXPLOSION3", "GHOSTEXPLOSION4", "GRAVESTONE", "GLUEDBOULDER",
    "GLUEDDIAMOND", "DIAMONDRELEASEKEY", "TRAPPEDDIAMOND", "TIMEPENALTY",
    "WAITINGBOULDER", "WAITINGBOULDER", "CHASINGBOULDER", "CHASINGBOULDER",
    "STEELWALLBIRTH1", "STEELWALLBIRTH2", "STEELWALLBIRTH3", "STEELWALLBIRTH4",
    "BITERu", "BITERr", "BITERd", "BITERl",
    "BITERu", "BITERr", "BITERd", "BITERl",
];
