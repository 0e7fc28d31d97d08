use super::*;

const CHARACTERS: [u8; 16] = [0x1B, 0, 0, 0, 0, 0, 0, 0, 0xF0, 0, 0, 0, 0, 0, 0, 0];
/// Two tiles of two by two.
const TILES: [u8; 16] = [0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0];
const MAP: [u8; 6] = [1, 0, 0, 0, 1, 0];

/// One multicolour project, with a colour for each tile, as a version has it.
fn saved(version: u8, is_first_form: bool) -> Vec<u8> {
    let header: &[u8] = match version {
        5 => &[6, 9, 12, 0, 1, 5, 1, 0, 1, 0, 2, 2, 3, 0, 1, 0],
        6 => &[6, 9, 12, 0, 1, 3],
        7 => &[6, 9, 12, 0, 0, 1, 1, 1],
        8 if is_first_form => &[1, 1, 1, 6, 9, 12, 0, 0, 0, 0, 0],
        8 => &[1, 1, 1, 6, 9, 12, 0, 0, 0, 0],
        _ => &[1, 1, 1, 10, 0, 10, 0, 0, 6, 9, 12, 0, 0, 0, 0],
    };
    let colours: &[u8] = if is_first_form { &[0, 0, 0, 10, 0, 0, 0, 7] } else { &[10, 7] };
    let mut bytes = [b"CTM", &[version][..], header].concat();
    if version == 5 {
        return [&bytes[..], &CHARACTERS, &[0, 0], &TILES, colours, &MAP].concat();
    }
    let blocks: [&[&[u8]]; 7] = [
        &[&[1, 0], &CHARACTERS],
        &[&[0, 0]],
        &[&[1, 0, 2, 2], &TILES],
        &[colours],
        &[&[0, 0]],
        &[b"wall\0\0"],
        &[&[3, 0, 1, 0], &MAP],
    ];
    for (block, mark) in blocks.into_iter().zip(0xB0..) {
        bytes.extend([vec![0xDA, mark], block.concat()].concat());
    }
    bytes
}

fn all() -> impl Iterator<Item = Vec<u8>> {
    (5..=9).map(|version| saved(version, false)).chain([saved(8, true)])
}

#[test]
fn every_version_gives_the_same_project() {
    for bytes in all() {
        let project = read(&bytes).unwrap();
        assert_eq!((project.background, project.shared, project.tile_count()), (6, [9, 12], 2));
        assert_eq!((project.map_width, &project.map[..]), (3, &[1, 0, 1][..]));
        let top = |tile| project.tile(tile, 6, [9, 12]).map(|pixels| pixels[..16].to_vec());
        assert_eq!(top(0).unwrap(), [6, 6, 9, 9, 12, 12, 2, 2, 2, 2, 2, 2, 6, 6, 6, 6]);
        // A colour below 8 makes the characters hires.
        assert_eq!(top(1).unwrap()[..8], [7, 7, 7, 7, 6, 6, 6, 6]);
        assert_eq!(top(2), None);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for bytes in all() {
        assert!((3..bytes.len()).all(|length| read(&bytes[..length]).unwrap_err().contains("cut short")));
    }
}

#[test]
fn no_changed_byte_makes_it_panic() {
    for bytes in all() {
        for (at, value) in (0..bytes.len()).flat_map(|at| [0, 2, 4, 0x80, 0xFF].map(|value| (at, value))) {
            let mut changed = bytes.clone();
            changed[at] = value;
            if let Ok(project) = read(&changed) {
                assert!((0..project.tile_count()).all(|tile| project.tile(tile, 0, [1, 2]).is_some()));
            }
        }
    }
}

#[test]
fn what_cannot_work_is_refused_by_name() {
    let with = |at: usize, value: u8| {
        let mut bytes = saved(9, false);
        bytes[at] = value;
        read(&bytes).unwrap_err()
    };
    assert!(with(3, 4).contains("version 4"));
    assert!(with(4, 2).contains("extended colour"));
    assert!(with(4, 4).contains("bitmap"));
}
