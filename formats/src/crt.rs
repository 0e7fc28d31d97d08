//! Writes a `.crt` file, the container in which emulators and flash cartridges take a cartridge's ROM.

/// The bytes of ROM that the C64 sees at a time, from $8000.
pub const BANK: usize = 0x2000;
const MAGIC_DESK: u16 = 19;
/// Boards of this kind have 32, 64 or 128 KB.
const FEWEST_BANKS: usize = 4;
const HEADER: u32 = 0x40;
const CHIP_HEADER: u32 = 0x10;
const ERASED: u8 = 0xFF;

/// A Magic Desk cartridge: a write to $DE00 picks a bank, and one with bit 7 set switches the cartridge off.
pub fn magic_desk(name: &str, rom: &[u8]) -> Vec<u8> {
    let mut title = [0; 32];
    let letters = name.trim().chars().flat_map(crate::letters::plain);
    for (byte, letter) in title.iter_mut().zip(letters) {
        *byte = if letter.is_ascii_graphic() { letter as u8 } else { b' ' };
    }
    // Version 1.0; then the lines EXROM and GAME, of which only the first is held low.
    let header: [&[u8]; 7] = [
        b"C64 CARTRIDGE   ",
        &HEADER.to_be_bytes(),
        &[1, 0],
        &MAGIC_DESK.to_be_bytes(),
        &[0, 1],
        &[0; 6],
        &title,
    ];
    let mut file = header.concat();

    let mut rom = rom.to_vec();
    rom.resize(rom.len().next_power_of_two().max(FEWEST_BANKS * BANK), ERASED);
    for (number, bank) in rom.chunks(BANK).enumerate() {
        file.extend(b"CHIP");
        file.extend((CHIP_HEADER + BANK as u32).to_be_bytes());
        let (kind_rom, address) = (0, 0x8000);
        file.extend([kind_rom, number as u16, address, BANK as u16].into_iter().flat_map(u16::to_be_bytes));
        file.extend(bank);
    }
    file
}
