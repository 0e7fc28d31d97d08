//! VICE's c1541 accepts our disk images.

use crate::support::{folder, have, run};
use rockfall::formats::d64;

#[test]
fn c1541_reads_the_program_back_and_finds_the_map_right() {
    if !have(&["c1541"]) {
        return;
    }
    for (length, blocks) in [(3, 1), (254, 1), (255, 2), (51_201, 202), (168_656, 664)] {
        let (folder, prg) = (folder(&[]), (0..length).map(|at| (at % 251) as u8).collect::<Vec<_>>());
        let disk = d64::write("Café game", &prg).unwrap();
        std::fs::write(folder.path().join("game.d64"), &disk).unwrap();
        let list =
            run("c1541", &folder, &["game.d64", "-list", "-read", "*", "game.prg", "-validate"]).success();
        assert!(list.contains(&format!("{blocks:<5}\"cafe game\"")), "{list}");
        assert!(list.contains(&format!("\n{} blocks free", 664 - blocks)), "{list}");
        assert!(std::fs::read(folder.path().join("game.prg")).unwrap() == prg);
        assert!(
            std::fs::read(folder.path().join("game.d64")).unwrap() == disk,
            "validating changed the disk"
        );
    }
}
