//! GDash's binary cave files, through the command.

use crate::support::{Output, TempDir, folder};

fn rockfall(files: &TempDir, arguments: &str) -> Output {
    crate::support::rockfall(files, &arguments.split(' ').collect::<Vec<_>>())
}

/// A Construction Kit file: in each cave of dirt, an inbox, and in every other one a boulder beside it.
fn kit_file(caves: usize) -> Vec<u8> {
    let cave = |number: usize| {
        let mut bytes = vec![0; 512];
        bytes[..0x1B8].fill(0x77);
        bytes[0x14..0x28].fill(0x44);
        (0x28..0x1B8).step_by(20).for_each(|row| (bytes[row], bytes[row + 19]) = (0x47, 0x74));
        bytes[0x29] = if number % 2 == 1 { 0xE0 } else { 0xE7 };
        bytes
    };
    let data: Vec<u8> = (1..=caves).flat_map(cave).collect();
    [b"GDashPLC", &(data.len() as u32).to_le_bytes()[..], &data].concat()
}

fn with_file(bytes: &[u8]) -> TempDir {
    let files = folder(&[]);
    std::fs::write(files.path().join("set.gds"), bytes).unwrap();
    files
}

fn second_row(output: Output) -> String {
    output.success().lines().nth(2).unwrap()[..5].into()
}

#[test]
fn a_long_set_is_opened_in_parts() {
    let files = with_file(&kit_file(300));
    let run = |arguments| rockfall(&files, &format!("run boulders --levels set.gds --ticks 1 {arguments}"));
    assert_eq!(second_row(run("--caves 256-")), "W.P..");
    assert_eq!(second_row(run("--level 299")), "W.Pr.");
    let error = rockfall(&files, "build boulders --levels set.gds").failure();
    assert!(error.contains("300 caves pass the limit of 255") && error.contains("--caves"), "{error}");
}

#[test]
fn a_game_names_one_for_its_levels() {
    let files = with_file(&kit_file(1));
    let game = "element Dirt '.'\nelement Other 'x'\nlevels \"set.gds\"\nbdcff {\n\"DIRT\" = Dirt\n\
        \"STEELWALL\" = Other\n\"BOULDER\" = Other\n}\n";
    std::fs::write(files.path().join("game.rules"), game).unwrap();
    let error = rockfall(&files, "check game.rules").failure();
    assert!(error.contains("no element for `INBOX`") && error.contains("set.gds (as BDCFF):"), "{error}");
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let other_format = [b"GDashCRL", &kit_file(1)[8..]].concat();
    for (bytes, why) in [
        (&kit_file(2)[..700], "it is cut short: its header gives 1024 bytes of caves, but 688 follow"),
        (&other_format[..], "the format `GDashCRL` is not supported"),
        (&b"<html>"[..], "it is no .gds file"),
    ] {
        let error = rockfall(&with_file(bytes), "check boulders --levels set.gds").failure();
        assert!(error.starts_with(&format!("error: cannot read set.gds: {why}")), "{error}");
    }
}
