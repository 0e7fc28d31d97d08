//! What a cave file's attributes become, and what is said of those that cannot be honoured.

use crate::support::{Output, checkout, folder, rockfall};
use rockfall::Game;

const ROOM: &str = "[map]\nWWWWWW\nWPrdXW\nWWWWWW\n[/map]";
const ZOO: &str = "[map]\nWWWWWW\nWPQdXW\nWaMs.W\nWWWWWW\n[/map]";

fn file(caves: &[String]) -> String {
    let caves: String = caves.iter().map(|cave| format!("[cave]\n{cave}\n[/cave]\n")).collect();
    format!("[BDCFF]\nVersion=0.5\n[game]\nLevels=2\n{caves}[/game]\n[/BDCFF]\n")
}

/// Runs `COMMAND boulders --levels set.bd ...`.
fn with_caves(caves: &[String], command: &str) -> Output {
    let mut arguments: Vec<&str> = command.split(' ').collect();
    arguments.splice(1..1, ["boulders", "--levels", "set.bd"]);
    rockfall(folder(&[("set.bd", &file(caves))]).path(), &arguments)
}

#[test]
fn attributes_become_variables() {
    let cases = [
        ("", "tick_ms=160 time=999 time_value=2 wanted=10 hatch_ticks=21 push_chance=64 growth=8"),
        ("", "amoeba_limit=200 slime_chance=256 first_lives=3 life_points=500 first_stage=2"),
        ("FrameTime=100 150\nMagicWallTime=2\nAmoebaTime=3", "tick_ms=150 magic_ticks=14 slow_ticks=20"),
        ("Engine=BD1\nMagicWallTime=10", "tick_ms=111 second_ms=1200 magic_ticks=109 hatch_ticks=22"),
        ("Engine=BD1\nIntermission=true", "tick_ms=83 life_for_reaching=1 life_for_winning=0"),
        ("Intermission=true", "intermission=1 life_for_reaching=0 life_for_winning=1"),
        ("CaveScheduling=bd1atari\nCaveDelay=10", "tick_ms=107"),
        ("CaveScheduling=bd2\nCaveDelay=9", "tick_ms=180"),
        ("CaveScheduling=crdr7\nHatchingDelay=4", "tick_ms=131 hatch_ticks=31"),
        ("CaveDelay=1", "tick_ms=66"),
        ("DiamondsRequired=-2\nDiamondValue=5 9", "wants_all=1 spare=2 diamond_value=5 extra_value=9"),
        ("SlimePermeability=0.5\nSlimePermeabilityC64=21", "slime_chance=32"),
        ("SlimePermeability=0.001\nPushingBoulderProb=1.0", "slime_chance=1 push_chance=256"),
        ("AmoebaThreshold=0.4\nAmoebaGrowthProb=0.25 0.5", "amoeba_limit=10 growth=64 fast_growth=128"),
        ("Engine=CrLi", "first_stage=1 slow_time_starts=2 magic_waits=1"),
        ("Lives=12\nBonusLife=1000", "first_lives=12 most_lives=12 life_points=1000"),
        ("Size=6 4 1 1 4 2", "view_left=1 view_top=1 view_width=4 view_height=2"),
        ("Colors=Red Blue Green #ffffff LightBlue", "border_colour=2 background_colour=6 ink_colour=3"),
    ];
    let caves: Vec<String> = cases.iter().map(|(lines, _)| format!("{lines}\n{ZOO}")).collect();
    let files = folder(&[("set.bd", &file(&caves))]);
    let mut game = Game::open("boulders").unwrap();
    let caves = game.read_caves(files.path().join("set.bd"), 1).unwrap();
    game.set_caves(caves.all(), true).unwrap();
    for ((lines, expected), level) in cases.iter().zip(&game.program.levels) {
        let values = game.program.level_values(&level[1]);
        for (name, value) in expected.split(' ').filter_map(|pair| pair.split_once('=')) {
            let found = values.iter().find(|(var, _)| Some(*var) == game.variable(name)).unwrap().1;
            assert_eq!(found.to_string(), value, "`{name}` of {lines:?}");
        }
    }
}

#[test]
fn what_cannot_matter_makes_no_noise() {
    let lines = "Author=Zoë\nSelectable=false\nStone.sound=false\nEffect=DIRTLOOKSLIKEeffect WALL\n\
        Gravitation=down\nFireflyExplodeTo=WALL\nAcidProperties=WALL 1\nBorderProperties.lineshift=true\n\
        Effect=AMOEBADIAMONDeffect ACID\nMagicWallProperties.breakscan=true\n[replay]\nMovements=r\n[/replay]";
    let overdrawn = "[objects]\nPoint=2 1 ACID\nPoint=2 1 DIRT\n[/objects]";
    let output = with_caves(&[format!("{lines}\n{ROOM}\n{overdrawn}"), ROOM.into()], "check --strict");
    assert_eq!(output.stderr, "");
    assert!(output.success().contains("2 of 2 caves can be played"));
}

#[test]
fn each_reason_is_named_with_its_cave_and_line() {
    let open = "[map]\nW.W\n[/map]";
    let caves = [
        format!("Name=Fine\n{ROOM}"),
        format!("{ROOM}\n[objects]\n[Level=2]\nPoint=2 1 ACID\n[/Level]\n[/objects]"),
        "[objects]\nMaze=1 1 5 5 1 1 50 0 0 0 0 0 WALL DIRT perfect\n[/objects]".into(),
        format!("Gravitation=up\nEffect=BOULDERbouncingeffect DIRT\nFireflyExplodeTo=WALL\n{ZOO}"),
        format!("Effect=AMOEBADIAMONDeffect BOMB\nFrameTime=5\n{ZOO}"),
        format!("Engine=Amiga\nCaveScheduling=zx\n{ROOM}"),
        format!("Engine=PLCK\n{open}"),
        open.into(),
        format!("Engine=BD1\nWeather=rain\nColors=Red Mauve Red\n{ZOO}"),
        "[map]\nWW?W\nW\t\u{a0}W\n[/map]".into(),
        "Size=4 3\n[map]\nWWWW\nWP\nWWWW\n[/map]".into(),
    ];
    let output = with_caves(&caves, "check");
    let verdicts = output.stdout.rsplit_once("boulders:").unwrap().0;
    insta::assert_snapshot!(format!("{}\n{verdicts}", output.stderr));
    output.success();
}

#[test]
fn a_bad_cave_is_a_located_error() {
    let caves = [
        "Size=3 1\n[map]\nWWWW\n[/map]".into(),
        format!("CaveTime=soon\nPushingBoulderProb=0,5\nPALTiming=\n{ROOM}"),
        "[objects]\nLine=1 2 WALL\n[/objects]".into(),
    ];
    insta::assert_snapshot!(with_caves(&caves, "check").failure());
}

#[test]
fn a_cave_that_is_left_out_keeps_its_number_and_can_be_looked_at() {
    let caves = [format!("Gravitation=up\n{ROOM}"), ZOO.into()];
    for command in ["check --strict", "run --level 1 --ticks 1", "build --level 1", "build --strict"] {
        assert!(
            with_caves(&caves, command).failure().contains("error: cave 1 cannot be played"),
            "{command}"
        );
    }
    let look = with_caves(&caves, "run --level 1 --ticks 0");
    assert!(look.stderr.contains("warning: cave 1 is left out"));
    assert_eq!(look.success(), "tick 0\nWWWWWW\nWPrdXW\nWWWWWW\n");

    let other = with_caves(&caves, "run --level 2 --ticks 0");
    assert_eq!(other.stderr, "");
    assert!(other.success().contains("WaMs.W"));
    assert!(with_caves(&caves, "build").stderr.contains("warning: cave 1 is left out"));
}

#[test]
fn a_fill_left_to_chance_follows_the_seed() {
    let map = |seed| with_caves(&["RandSeed=-1\nRandomFill=BOULDER 99".into()], seed).success();
    assert_eq!(map("run --ticks 0 --seed 5"), map("run --ticks 0 --seed 5"));
    assert_ne!(map("run --ticks 0 --seed 5"), map("run --ticks 0 --seed 6"));
}

#[test]
fn an_exit_in_the_border_is_safe() {
    let cave = "DiamondsRequired=1\nHatchingDelay=1\n[map]\nWWWW\nXdPW\nWWWW\n[/map]";
    let files = folder(&[("set.bd", &file(&[cave.into()])), ("out.moves", ".5 l9 u3 L3")]);
    let play =
        |command| rockfall(&files, &[command, "boulders", "--levels", "set.bd", "--moves", "out.moves"]);
    assert_eq!(play("run").success(), "tick 20\nWWWW\nP  W\nWWWW\n");
    play("verify").success();
}

#[test]
fn a_user_adds_an_element_without_touching_rust() {
    let acid = "element Acid 'A' { tick { right is Dirt, chance acidity -> right = Acid } }\n\
        var acidity: 0..256\n\
        bdcff {\n \"ACID\" = Acid\n \"A\" = Acid\n acidity = odds(number(\"AcidProperties\", 2))\n}\n";
    let cave = "AcidProperties=DIRT 1\n[map]\nWWWWW\nWA..W\nW...W\nWWPWW\n[/map]\n[objects]\nPoint=2 2 acid\n[/objects]";
    let acid = format!("include \"{}\"\n{acid}", checkout("games/boulders/game.rules").display());
    let files = folder(&[("acid.rules", &acid), ("set.bd", &file(&[cave.into()]))]);
    let output = rockfall(&files, &["run", "acid.rules", "--levels", "set.bd", "--ticks", "1"]);
    assert_eq!(output.stderr, "");
    assert_eq!(output.success(), "tick 1\nWWWWW\nWAA.W\nW.AAW\nWWPWW\n");
}

#[test]
fn mistakes_in_a_bdcff_block_are_explained() {
    let game = r#"element Space ' '
element Wall '#'
var speed: 0..9
var mood: calm | wild
keep score: 0..9
bdcff {
    "SPACE" = Space
    "space" = Wall
    "r" = Wall
    "WALL" = Any
    holds(Wall) -> "DIRT" = Wall
    let pace = nubmer("FrameTime")
    speed = pase
    speed = flag("Fast")
    speed = "FrameTime"
    speed = speed + 1
    speed = min(1)
    speed = number(FrameTime)
    speed += 1
    mood = if given("Wild") then wild else 3
    score = 1
    else -> warn("x")
    refuse()
}
levels "missing.bd"
"#;
    insta::assert_snapshot!(
        rockfall(folder(&[("game.rules", game)]).path(), &["check", "game.rules"]).failure()
    );
}

#[test]
fn a_game_without_a_block_says_so() {
    let files = folder(&[("game.rules", "element Space ' '\n"), ("set.bd", &file(&[ROOM.into()]))]);
    assert!(
        rockfall(&files, &["check", "game.rules", "--levels", "set.bd"])
            .failure()
            .contains("no `bdcff` block")
    );
}
