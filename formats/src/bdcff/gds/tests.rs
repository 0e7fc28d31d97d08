use super::*;
use crate::bdcff::{self, Budget, Element};

fn file(format: &str, data: &[u8]) -> Vec<u8> {
    [format!("GDash{format}").as_bytes(), &(data.len() as u32).to_le_bytes(), data].concat()
}

fn patched(mut bytes: Vec<u8>, patches: &[(usize, &[u8])]) -> Vec<u8> {
    for (at, patch) in patches {
        bytes[*at..][..patch.len()].copy_from_slice(patch);
    }
    bytes
}

/// A cave of each format, with one of everything that the format can draw.
fn samples() -> [(&'static str, Vec<u8>); 8] {
    let kit = patched(
        vec![0x77; 512],
        &[
            (0x28, &[0x4E, 0x01]),
            (0x1B8, &[6, 0, 0, 0, 12, 0, 5, 0, 9, 0, 3, 0, 0, 0, 20]),
            (0x1DA, &[0, 2, 0, 6, 0, 8, 0, 11, 0, 9]),
            (0x1E5, &[0x20, 0x90, 0x46, 0, 0, 0x08, 0x17, 0x1E, 0x4A, 0x4E, 100, 0x0E, 0x0F]),
            (0x1F2, b"THE PIT     "),
        ],
    );
    let delight = vec![6, 90, 0, 5, 9, 8, 0, 0, 0, 0, 8, 11, 1, 0xAA, 0x4E, 0xAA, 0x77, 0xFF, 144, 0x01];
    let bd1 = [
        &patched(vec![0; 32], &[(1, &[20, 5, 9]), (9, &[112, 100]), (14, &[150]), (0x13, &[8, 11, 9])])[..],
        &[0x25, 1, 3, 0x42, 2, 3, 3, 2, 0x87, 10, 3, 3, 3, 0x14, 0xC2, 20, 3, 3, 3],
        &[0x0F, 0x10, 1, 12, 2, 2, 3, 1, 0x04, 41, 20, 0xFF],
    ]
    .concat();
    let bd2 = [
        &patched(vec![0; 0x1A], &[(0, &[20, 5, 9, 150])])[..],
        &[3, 0x25, 1, 1, 0, 0x02, 1, 2, 4, 3, 2, 0x07, 1, 10, 3, 3, 0x14, 1, 0x02, 1, 20, 3, 3],
        &[
            4, 0x10, 10, 1, 2, 2, 2, 3, 5, 0x04, 1, 0x48, 0x0B, 0b10, 6, 0x25, 0x3C, 41, 7, 0x38, 8, 0xFF, 0,
            8, 11, 9,
        ],
    ]
    .concat();
    let first = patched(
        vec![1; 1024],
        &[
            (41, &[0x25, 0x3A, 0x78]),
            (0x370, &[1, 5, 0, 0, 0, 0, 0, 0, 9, 0, 0, 5, 1, 0, 0, 20, 0, 1, 0xF8, 0x0F]),
            (0x389, &[0]),
            (0x390, &[0, 200]),
            (0x39D, &[0x14, 0x14, 0x10, 0x22, 0x2F, 0x2D, 0x22, 0x0D]),
        ],
    );
    [
        ("PLC", kit.clone()),
        ("PCA", kit),
        ("DLB", delight),
        ("BD1", bd1.clone()),
        ("B1A", bd1),
        ("BD2", bd2.clone()),
        ("B2A", [bd2, vec![0x34, 0x02]].concat()),
        ("1ST", first),
    ]
}

/// Checks a sample's attributes, given as `Name=value`, and its cells, given as `x y NAME`.
fn check(format: &str, attributes: &str, cells: &str) {
    let (_, data) = samples().into_iter().find(|(name, _)| *name == format).unwrap();
    let text = to_bdcff(&file(format, &data)).unwrap().text;
    let caves = bdcff::read(&text).unwrap().caves;
    assert_eq!(caves.len(), 1);
    for (name, value) in attributes.split(", ").map(|pair| pair.split_once('=').unwrap()) {
        assert_eq!(caves[0].settings.text(name), Some(value), "{name} of {format}");
    }
    let map = caves[0].draw(0, 1, &mut Budget::default()).unwrap();
    for cell in cells.split(", ") {
        let [x, y, name] = cell.split(' ').collect::<Vec<_>>()[..] else { panic!("{cell}") };
        let found = map.cells[y.parse::<usize>().unwrap() * 40 + x.parse::<usize>().unwrap()];
        assert_eq!(map.elements[found.element], Element::named(name), "{cell} of {format}");
    }
}

#[test]
fn the_kit_keeps_a_map_and_effects() {
    let cells = "0 0 DIRT, 0 1 STEELWALL, 1 1 INBOX, 2 1 BOULDER, 3 1 DIAMOND, 5 21 STEELWALL";
    let attributes = "Name=THE PIT, Selectable=false, CaveDelay=6, CaveTime=999, DiamondsRequired=12, \
        DiamondValue=5 9, SlimePermeabilityC64=56, AmoebaTime=999, MagicWallTime=20, AmoebaThreshold=0.11364, \
        BOULDERbouncingeffect=FIREFLYl, DIAMONDfallingeffect=DIAMONDf, DIRTLOOKSLIKEeffect=STEELWALL";
    check("PLC", &format!("{attributes}, Colors=Red Blue Orange Gray1 White, CaveScheduling=plck"), cells);
    check("PCA", "Colors=Atari00 Atari09 Atari02 Atari06 Atari08, CaveScheduling=bd2ckatari", cells);
}

#[test]
fn a_packed_map_is_unpacked() {
    let cells =
        "9 0 STEELWALL, 1 1 INBOX, 2 1 DIRT, 37 20 DIRT, 38 20 BOULDER, 39 20 DIAMOND, 9 21 STEELWALL";
    check("DLB", "Name=Cave A, CaveTime=90, DiamondsRequired=1000, SlimePermeabilityC64=255", cells);
}

#[test]
fn the_first_two_games_draw_their_caves() {
    let cells = "1 1 INBOX, 4 1 WALL, 5 1 DIRT, 12 3 STEELWALL, 11 2 DIAMOND, 22 3 WALL, 21 2 DIRT, \
        4 12 BOULDER, 4 11 DIRT, 1 19 OUTBOX";
    let bd1 = "DiamondsRequired=12 100 100 100 100, CaveTime=150 999 999 999 999, MagicWallTime=20";
    check("BD1", &format!("{bd1}, Colors=Black Black Orange Gray1 White, CaveScheduling=bd1"), cells);
    check("B1A", "CaveScheduling=bd1atari", cells);
    check("BD2", "SlimePermeabilityC64=56, CaveScheduling=bd2", &format!("{cells}, 2 2 DUMMY"));
    check("B2A", "Colors=Atari02 Atari02 Atari08 Atari0b Atari09", cells);
}

#[test]
fn first_boulder_has_a_byte_a_cell() {
    let attributes = "Name=BOMB!, CaveTime=150, DiamondsRequired=1000, DiamondValue=5 9, AmoebaTime=256, \
        DiagonalMovement=true, AmoebaGrowthProb=0.03125 0.25, BiterProperties=1 DIAMOND, \
        SlimeProperties=DIAMOND DIAMONDf BOULDER BOULDERf";
    check("1ST", attributes, "0 0 DIRT, 1 1 INBOX, 2 1 BOMB, 3 1 BITERu");
}

#[test]
fn intermissions_take_their_places_among_the_caves() {
    let text = to_bdcff(&file("BD1", &samples()[3].1.repeat(20))).unwrap().text;
    let caves = bdcff::read(&text).unwrap().caves;
    let names: Vec<&str> = caves.iter().map(|cave| cave.settings.text("Name").unwrap()).collect();
    assert_eq!(names[3..6], ["Cave D", "Intermission 1", "Cave E"]);
    assert_eq!(names[18..], ["Cave P", "Intermission 4"]);
    let selectable = (1..=20).filter(|number| caves[number - 1].settings.text("Selectable") == Some("true"));
    assert_eq!(selectable.collect::<Vec<_>>(), [1, 6, 11, 16]);
    assert_eq!(caves[4].draw(0, 1, &mut Budget::default()).unwrap().view, [0, 0, 20, 12]);
}

#[test]
fn what_cannot_be_read_is_named() {
    let error = |bytes: &[u8]| to_bdcff(bytes).unwrap_err();
    assert!(error(&file("CRL", &[0])).starts_with("the format `GDashCRL` is not supported"));
    assert_eq!(error(&file("X\n\u{1}", &[0])), "`GDashX\\n\\x01` is no format of .gds files");
    assert_eq!(error(&file("PLC", &[])), "it holds no cave");
    assert_eq!(error(&file("PLC", &[0; 600])), "cave 2, from byte 524, is cut short");
    assert_eq!(
        error(&file("PLC", &[0; 512])[..500]),
        "it is cut short: its header gives 512 bytes of caves, but 488 follow"
    );
    let overlong = [&[0; 14][..], &[0, 7, 0xFF, 200]].concat();
    assert!(error(&file("DLB", &overlong)).ends_with("its map unpacks to 454 bytes, not 400"));
    assert!(is_gds(b"GDashP") && !is_gds(b"GDash made this file\n[BDCFF]"));
}

/// Whatever converts must be good BDCFF, since no user could mend it.
#[test]
fn damaged_files_are_refused_or_become_good_bdcff() {
    let mut state = 1u32;
    let mut random = |below: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as usize % below
    };
    let mut converted = 0;
    for (format, sample) in samples() {
        for length in 0..sample.len() {
            assert!(to_bdcff(&file(format, &sample[..length])).is_err(), "{format} cut to {length}");
        }
        for _ in 0..150 {
            let mut data = sample.repeat(1 + random(2));
            for _ in 0..1 << random(8) {
                let at = random(data.len());
                data[at] = random(256) as u8;
            }
            let Ok(Converted { text, .. }) = to_bdcff(&file(format, &data)) else { continue };
            for cave in bdcff::read(&text).unwrap().caves {
                let drawn = cave.draw(0, 1, &mut Budget::default());
                assert!(drawn.is_ok() && cave.settings.colours().is_ok(), "{format} {data:?}: {drawn:?}");
            }
            converted += 1;
        }
    }
    assert!(converted > 600, "{converted}");
}
