//! The formats of the first two games, which hold each cave as a random fill and a list of things to draw on it.

use super::cave::{Cave, Data, WIDTH, unless_zero};
use super::codes::early;
use super::{Machine, mapped};

/// Ends the list of objects.
const END: u8 = 0xFF;
/// From up, clockwise.
const DIRECTIONS: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// `BD1` and `B1A`.
pub fn bd1(data: &mut Data, machine: Machine, index: usize) -> Result<Cave, String> {
    let bytes: [u8; 32] = data.take()?;
    let mut cave = cave_at(index);
    cave.times(bytes[1].into(), bytes[1].into());
    cave.set_all("DiamondValue", &bytes[2..4]);
    cave.set_all("RandSeed", &bytes[4..9]);
    cave.set_all("DiamondsRequired", bytes[9..14].iter().map(|count| unless_zero(count % 100, 100)));
    cave.set_all("CaveTime", bytes[14..19].iter().map(|time| unless_zero(*time, 999)));
    let background = if machine == Machine::Atari { bytes[0x17] } else { 0 };
    cave.colours(machine, [background, background, bytes[0x13], bytes[0x14], bytes[0x15]]);
    random_fill(&mut cave, &bytes[0x18..0x1C], &bytes[0x1C..0x20]);
    // Games that added acid took its settings from bytes with other uses.
    let diet = Some(early(bytes[0x1C])).filter(|diet| *diet != "UNKNOWN").unwrap_or("DIRT");
    cave.set("AcidProperties", format!("{diet} {:.6}", f64::from(bytes[0x16]) / 255.0));
    cave.effect("ACIDEffect", if bytes[0x17] & 4 == 0 { "ACID" } else { "EXPLOSION3" });
    loop {
        match data.byte()? {
            END => return Ok(cave),
            0x0F => bd1_raster(&mut cave, data)?,
            first => bd1_object(&mut cave, first, data)?,
        }
    }
}

/// Rows count from the top of the screen, where the status line takes two.
fn bd1_position(data: &mut Data) -> Result<(i32, i32), String> {
    let [x, y] = numbers(data)?;
    Ok((x, y - 2))
}

fn bd1_object(cave: &mut Cave, first: u8, data: &mut Data) -> Result<(), String> {
    let (element, (x, y)) = (early(first & 0x3F), bd1_position(data)?);
    match first >> 6 {
        0 => cave.draw("Point", &[x, y], &[element]),
        1 => {
            let [length, direction] = numbers(data)?;
            if (1..0x80).contains(&length) {
                line(cave, (x, y), direction, length, element);
            }
        }
        2 => {
            let [width, height] = numbers(data)?;
            cave.draw("FillRect", &corners(x, y, width, height), &[element, early(data.byte()?)]);
        }
        _ => {
            let [width, height] = numbers(data)?;
            cave.draw("Rectangle", &corners(x, y, width, height), &[element]);
        }
    }
    Ok(())
}

/// Unlike BDCFF's, it draws nothing for a count of 0.
fn bd1_raster(cave: &mut Cave, data: &mut Data) -> Result<(), String> {
    let (element, (x, y)) = (early(data.byte()?), bd1_position(data)?);
    let [columns, rows, dx, dy] = numbers(data)?;
    if columns > 0 && rows > 0 {
        cave.draw("Raster", &[x, y, columns, rows, dx, dy + 1], &[element]);
    }
    Ok(())
}

/// `BD2` and `B2A`.
pub fn bd2(data: &mut Data, machine: Machine, index: usize) -> Result<Cave, String> {
    let bytes: [u8; 0x1A] = data.take()?;
    let mut cave = cave_at(index);
    cave.times(bytes[0].into(), bytes[0].into());
    cave.set_all("DiamondValue", &bytes[1..3]);
    cave.set_all("CaveTime", &bytes[3..8]);
    cave.set_all("DiamondsRequired", bytes[8..13].iter().map(|count| unless_zero(*count, 1000)));
    cave.set_all("RandSeed", &bytes[13..18]);
    random_fill(&mut cave, &bytes[0x16..0x1A], &bytes[0x12..0x16]);
    loop {
        match data.byte()? {
            END => break,
            kind @ 0..=4 => bd2_shape(&mut cave, kind, data)?,
            5 => bitmap(&mut cave, data)?,
            6 => {
                let [found, element, distance] = data.take()?;
                let (dx, dy) = position(distance.into());
                cave.draw("Add", &[dx, dy], &[early(found), early(element)]);
            }
            7 => cave.set("SlimePermeabilityC64", data.byte()?),
            9 => cave.map = mapped::walled(&data.slice(2 + mapped::INNER_BYTES)?[2..]),
            _ => {}
        }
    }
    let [_, first, second, third] = data.take()?;
    let background = if machine == Machine::Atari { data.take::<2>()?[1] } else { 0 };
    cave.colours(machine, [background, background, first, second, third]);
    Ok(cave)
}

fn bd2_shape(cave: &mut Cave, kind: u8, data: &mut Data) -> Result<(), String> {
    let (element, [y, x]) = (early(data.byte()?), numbers(data)?);
    match kind {
        0 => {
            let [direction, length] = numbers(data)?;
            line(cave, (x, y), direction / 2, length, element);
        }
        1 => {
            let [height, width] = numbers(data)?;
            cave.draw("Rectangle", &corners(x, y, width, height), &[element]);
        }
        2 => {
            let [height, width] = numbers(data)?;
            cave.draw("FillRect", &corners(x, y, width, height), &[element, early(data.byte()?)]);
        }
        3 => cave.draw("Point", &[x, y], &[element]),
        _ => {
            let [rows, columns, dy, dx] = numbers(data)?;
            cave.draw("Raster", &[x, y, columns, rows, dx, dy], &[element]);
        }
    }
    Ok(())
}

/// A bit a cell, lowest first, from an address in the game's memory.
fn bitmap(cave: &mut Cave, data: &mut Data) -> Result<(), String> {
    const CAVE_ADDRESS: i32 = 0x850;
    let [element, count, low, high] = data.take()?;
    let first = i32::from(u16::from_le_bytes([low, high])) - CAVE_ADDRESS;
    let bits = data.slice(count.into())?.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
    for (_, cell) in bits.zip(first..).filter(|(bit, _)| *bit == 1) {
        let (x, y) = position(cell);
        cave.draw("Point", &[x, y], &[early(element)]);
    }
    Ok(())
}

/// Sixteen caves, of which every fourth can be chosen, and then the intermissions.
fn cave_at(index: usize) -> Cave {
    let mut cave = Cave::default();
    cave.intermission = index >= 16;
    cave.selectable = index < 16 && index.is_multiple_of(4);
    cave
}

fn random_fill(cave: &mut Cave, elements: &[u8], thresholds: &[u8]) {
    let pair = |(element, below): (&u8, &u8)| format!("{} {below}", early(*element));
    cave.set_all("RandomFill", elements.iter().zip(thresholds).map(pair));
}

/// A direction that is none counts as up, as in GDash.
fn line(cave: &mut Cave, (x, y): (i32, i32), direction: i32, length: i32, element: &str) {
    let (dx, dy) = DIRECTIONS.get(direction as usize).unwrap_or(&DIRECTIONS[0]);
    cave.draw("Line", &[x, y, x + dx * (length - 1), y + dy * (length - 1)], &[element]);
}

fn corners(x: i32, y: i32, width: i32, height: i32) -> [i32; 4] {
    [x, y, x + width - 1, y + height - 1]
}

/// The column and row of a cell that is counted in scan order.
fn position(cell: i32) -> (i32, i32) {
    (cell % WIDTH as i32, cell / WIDTH as i32)
}

fn numbers<const COUNT: usize>(data: &mut Data) -> Result<[i32; COUNT], String> {
    Ok(data.take()?.map(i32::from))
}
