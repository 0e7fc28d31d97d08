//! The formats that hold each cave as a map. Offsets count from the start of a cave.

use super::cave::{Cave, Data, HEIGHT, WIDTH, unless_zero};
use super::{Machine, codes};

/// Rows 1 to 20, at two cells a byte.
pub const INNER_BYTES: usize = 400;

/// `PLC` and `PCA`.
pub fn kit(data: &mut Data, machine: Machine) -> Result<Cave, String> {
    let bytes: [u8; 512] = data.take()?;
    let mut cave = Cave::default();
    cave.map = codes::kit_rows(&bytes[0x14..0x1B8]).chain(codes::steel_row()).collect();
    cave.intermission = bytes[0x1DA] != 0;
    cave.selectable = !cave.intermission;
    if let mark @ ([0x19, 0x1A] | [0x0E, 0x0F]) = [bytes[0x1F0], bytes[0x1F1]] {
        let name = bytes[0x1F2..=0x1FD].iter().filter(|byte| (b' '..=b'~').contains(byte));
        cave.name = name.map(|byte| char::from(*byte)).collect::<String>().trim().into();
        cave.selectable = mark[0] == 0x19;
    }
    // Each number is followed by a byte that is not used.
    let numbers: [u8; 8] = std::array::from_fn(|at| bytes[0x1B8 + 2 * at]);
    cave.set("CaveTime", unless_zero(numbers[1], 999));
    kit_numbers(&mut cave, &numbers);
    let [a, b, c, d, e] = std::array::from_fn(|at| bytes[0x1DB + 2 * at]);
    cave.colours(machine, if machine == Machine::Atari { [0, e, a, b, c] } else { [a, b, c, d, e] });
    // These are instructions that the kits with effects leave in each cave.
    if matches!(bytes[0x1E5..=0x1E7], [0x20, 0x90, 0x46] | [0xA9, 0x1C, 0x85]) {
        cave.effect("BOULDERbouncingeffect", codes::early(bytes[0x1EA]));
        cave.effect("DIAMONDfallingeffect", codes::early(bytes[0x1EB]));
        cave.effect("EXPLOSION3S", codes::early(bytes[0x1EC]));
        for (effect, at) in [("DIRTLOOKSLIKEeffect", 0x1ED), ("EXPANDINGWALLLOOKSLIKEeffect", 0x1EE)] {
            cave.effect(effect, codes::pictured(bytes[at]).unwrap_or("UNKNOWN"));
        }
        cave.amoeba_limit(bytes[0x1EF].into());
    }
    Ok(cave)
}

/// All of the Kit's eight numbers but the second, which is the time.
fn kit_numbers(cave: &mut Cave, numbers: &[u8; 8]) {
    const SLIME: [u8; 9] = [0x00, 0x10, 0x18, 0x38, 0x3C, 0x7C, 0x7E, 0xFE, 0xFF];
    let [delay, _, diamonds, value, extra_value, slime, amoeba, magic_wall] = *numbers;
    cave.set("CaveDelay", delay);
    cave.set("DiamondsRequired", unless_zero(diamonds, 1000));
    cave.set_all("DiamondValue", [value, extra_value]);
    cave.set("SlimePermeabilityC64", SLIME.get(usize::from(slime)).unwrap_or(&0xFF));
    cave.times(amoeba.into(), magic_wall.into());
}

/// `DLB`.
pub fn delight(data: &mut Data, index: usize) -> Result<Cave, String> {
    let mut cave = Cave::default();
    cave.intermission = index % 5 == 4;
    cave.selectable = index.is_multiple_of(5);
    let numbers = data.take()?;
    cave.set("CaveTime", numbers[1]);
    kit_numbers(&mut cave, &numbers);
    cave.colours(Machine::C64, data.take()?);
    cave.map = walled(&unpack(data)?);
    Ok(cave)
}

/// The Kit's rows 1 to 20, between two of steel.
pub fn walled(rows: &[u8]) -> Vec<&'static str> {
    codes::steel_row().chain(codes::kit_rows(rows)).chain(codes::steel_row()).collect()
}

/// An escape byte, then bytes that stand for themselves, or the escape with a value and a count.
fn unpack(data: &mut Data) -> Result<Vec<u8>, String> {
    let (escape, mut bytes) = (data.byte()?, Vec::new());
    while bytes.len() < INNER_BYTES {
        let byte = data.byte()?;
        if byte != escape {
            bytes.push(byte);
            continue;
        }
        let value = data.byte()?;
        // The largest count is one less than it says, and another follows it.
        let mut count = u8::MAX;
        while count == u8::MAX && bytes.len() < INNER_BYTES {
            count = data.byte()?;
            bytes.resize(bytes.len() + usize::from(count.min(254)), value);
        }
    }
    match bytes.len() {
        INNER_BYTES => Ok(bytes),
        length => Err(format!("is damaged: its map unpacks to {length} bytes, not {INNER_BYTES}")),
    }
}

/// `1ST`.
pub fn first_boulder(data: &mut Data, index: usize) -> Result<Cave, String> {
    let bytes: [u8; 1024] = data.take()?;
    let in_base =
        |base: u32, digits: &[u8]| digits.iter().fold(0, |sum, digit| sum * base + u32::from(*digit));
    let decimal = |at: usize| in_base(10, &bytes[at..at + 3]);
    let word = |at: usize| in_base(256, &bytes[at..at + 2]);
    let element = |at: usize| codes::late(bytes[at]);

    let mut cave = Cave::default();
    cave.map = (0..WIDTH * HEIGHT).map(element).collect();
    cave.name = bytes[0x3A0..=0x3AD]
        .iter()
        .map(|code| codes::late_character(*code))
        .collect::<String>()
        .trim()
        .into();
    cave.selectable = index.is_multiple_of(5);
    cave.intermission = bytes[0x389] != 0;
    cave.shows_all = bytes[0x38C] != 0;
    cave.colours(Machine::C64, std::array::from_fn(|at| bytes[0x384 + at]));

    cave.set("CaveTime", unless_zero(decimal(0x370), 1000));
    cave.set("DiamondsRequired", unless_zero(decimal(0x373), 1000));
    cave.set_all("DiamondValue", [decimal(0x379), decimal(0x376)]);
    cave.set("CaveDelay", bytes[0x38A]);
    cave.set("BonusTime", bytes[0x392]);
    cave.set("PenaltyTime", bytes[0x393]);
    match bytes[0x380] {
        0 => cave.set("DiagonalMovement", bytes[0x381] != 0),
        _ => cave.set("EnemyDirectionProperties.time", bytes[0x381]),
    }
    cave.set("EnemyDirectionProperties.startbackwards", bytes[0x38F] == 0x2D);
    cave.set("ExpandingWallDirection.changed", bytes[0x38E] == 0x2F);

    cave.times(word(0x37C), word(0x37E));
    cave.amoeba_limit(word(0x390));
    let growth = |mask: u8| 1.0 / f64::from(1 << (mask >> 2).count_ones());
    cave.set_all("AmoebaGrowthProb", [growth(bytes[0x382]), growth(bytes[0x383])]);
    cave.set("MagicWallProperties.convertamoeba", bytes[0x395] == 0);
    cave.set("SlimePermeabilityC64", bytes[0x38B]);
    // A stone comes out of slime falling, and having had its turn.
    let passage = |at: usize| [element(at), codes::late(bytes[at].wrapping_add(3))];
    cave.set_all("SlimeProperties", [passage(0x39E), passage(0x39F)].concat());

    cave.effect("BOMBEXPLOSIONeffect", element(0x396));
    cave.effect("EXPLOSIONEffect", element(0x397));
    cave.effect("BOULDERbouncingeffect", element(0x398));
    cave.effect("DIAMONDBIRTHEffect", element(0x399));
    cave.set("MagicWallProperties", element(0x39A));
    cave.set("BladderProperties", element(0x39B));
    cave.effect("DIAMONDfallingeffect", element(0x39C));
    cave.set("BiterProperties", format!("{} {}", bytes[0x394], element(0x39D)));
    Ok(cave)
}
