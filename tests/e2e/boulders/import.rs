//! What a cave file's attributes become, and what is said of those that cannot be honoured.

use crate::support::{Output, checkout, folder, rockfall};
use rockfall::rules::program::VarId;
use rockfall::{Game, World, moves};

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
        ("", "amoeba_limit=200 slime_chance=256 first_lives=3 life_points=500 short_blasts=1"),
        (
            "FrameTime=100 150\nMagicWallTime=2\nAmoebaTime=3",
            "tick_ms=150 magic_ms=2000 slow_ms=3000 paced=0",
        ),
        ("Engine=BD1\nMagicWallTime=10", "paced=1 idle_ms=109 burden=7800 magic_ms=12000 hatch_ms=2400"),
        ("MagicWallTime=0", "magic_for_ever=1"),
        ("Engine=CrDr\nMagicWallTime=0", "magic_for_ever=0 magic_ms=0"),
        ("Engine=BD1\nIntermission=true", "idle_ms=81 life_for_reaching=1 life_for_winning=0"),
        ("Intermission=true", "intermission=1 life_for_reaching=0 life_for_winning=1"),
        ("CaveScheduling=bd1atari\nCaveDelay=10", "idle_ms=106 burden=0"),
        ("CaveScheduling=bd2\nCaveDelay=9", "tick_ms=180 least_ms=180"),
        ("CaveScheduling=crdr7\nHatchingTime=4", "idle_ms=130 hatch_ms=4000"),
        ("CaveDelay=1", "idle_ms=65 least_ms=20"),
        ("DiamondsRequired=-2\nDiamondValue=5 9", "wants_all=1 spare=2 diamond_value=5 extra_value=9"),
        ("SlimePermeability=0.5\nSlimePermeabilityC64=21", "slime_chance=256 slime_mask=21 undrawn=30"),
        ("SlimePermeability=0.001\nPushingBoulderProb=1.0", "slime_chance=1 push_chance=256"),
        ("AmoebaThreshold=0.4\nAmoebaGrowthProb=0.25 0.5", "amoeba_limit=10 growth=64 fast_growth=128"),
        ("Engine=CrLi", "short_blasts=0 slow_time_starts=2 magic_waits=1"),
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
fn many_caves_keep_only_the_values_that_change() {
    let cave = |n: usize| {
        let times = format!("CaveTime={n} {}\nMagicWallTime={}\nAmoebaTime={}", 300 + n, n / 5, n / 7);
        format!("{times}\nDiamondValue={} {}\nBonusLife={}\n{ZOO}", n / 9, n / 11, n / 13)
    };
    let files = folder(&[("set.bd", &file(&Vec::from_iter((1..=60).map(cave))))]);
    let mut game = Game::open("boulders").unwrap();
    let caves = game.read_caves(files.path().join("set.bd"), 1).unwrap();
    game.set_caves(caves.all(), true).unwrap();
    let build = game.build().unwrap();
    assert!(build.image.symbols.contains_key("level_changes"));
    let mut both = game.lockstep(&build, 1).unwrap();
    for (level, difficulty) in [(59, 1), (0, 0), (30, 0), (0, 1), (59, 0), (1, 0)] {
        both.load(level, difficulty).unwrap();
        both.tick(0).unwrap();
    }
}

#[test]
fn a_disguise_changes_the_picture_and_nothing_else() {
    let map = |row: &str| format!("[map]\nWWWWWW\nW{row}W\nWWWWWW\n[/map]");
    let disguised = format!("Effect=DIRTLOOKSLIKEeffect STEELWALL\n{}", map("P.xX"));
    let files = folder(&[("set.bd", &file(&[disguised, map("PWwX"), map("P.wX")])), ("start.moves", "F .3")]);
    let picture = |level: &str| {
        let command = format!("run boulders --levels set.bd --level {level} --ticks 25 --png shot.png");
        let map = rockfall(&files, &Vec::from_iter(command.split(' '))).success();
        (map, std::fs::read(files.path().join("shot.png")).unwrap())
    };
    let [disguised, model, plain] = ["1", "2", "3"].map(picture);
    assert!(disguised.0.contains(".xX") && disguised.1 == model.1 && disguised.1 != plain.1);
    rockfall(&files, &["verify", "boulders", "--levels", "set.bd", "--whole", "--moves", "start.moves"])
        .success();
}

#[test]
fn what_cannot_matter_makes_no_noise() {
    let lines = "Author=Zoë\nSelectable=false\nStone.sound=false\nEffect=DIRTLOOKSLIKEeffect WALL\n\
        Gravitation=down\nFireflyExplodeTo=WATER\nAcidProperties=WALL 1\nBorderProperties.lineshift=true\n\
        Effect=AMOEBADIAMONDeffect WATER\nMagicWallProperties.breakscan=true\n[replay]\nMovements=r\n[/replay]";
    let overdrawn = "[objects]\nPoint=2 1 WATER\nPoint=2 1 DIRT\n[/objects]";
    let output = with_caves(&[format!("{lines}\n{ROOM}\n{overdrawn}"), ROOM.into()], "check --strict");
    assert_eq!(output.stderr, "");
    assert!(output.success().contains("2 of 2 caves can be played"));
}

#[test]
fn each_reason_is_named_with_its_cave_and_line() {
    let caves = [
        format!("Name=Fine\n{ROOM}"),
        format!("{ROOM}\n[objects]\n[Level=2]\nPoint=2 1 WATER\n[/Level]\n[/objects]"),
        "[objects]\nMaze=1 1 5 5 1 1 50 0 0 0 0 0 WALL DIRT perfect\n[/objects]".into(),
        format!("Gravitation=inwards\nEffect=NOVEL DIRT\nFireflyExplodeTo=COWl\n{ZOO}"),
        format!("Effect=AMOEBADIAMONDeffect WATER\nFrameTime=5\n{ZOO}"),
        format!("Engine=Amiga\nCaveScheduling=zx\n{ROOM}"),
        format!("HatchingDelay=0\nDiamondsRequired=-1\n{ROOM}"),
        "RandSeed=-1\nRandomFill=BOULDER 9\n[objects]\nAdd=0 1 BOULDER WALL\n[/objects]".into(),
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
    let caves = [format!("FrameTime=5\n{ROOM}"), ZOO.into()];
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
fn a_fill_left_to_chance_is_new_at_each_try() {
    let files = folder(&[("set.bd", &file(&["RandSeed=-1\nRandomFill=BOULDER 99".into()]))]);
    let mut game = Game::open("boulders").unwrap();
    let caves = game.read_caves(files.path().join("set.bd"), 1).unwrap();
    game.set_caves(caves.all(), false).unwrap();
    let mut both = game.lockstep(&game.build().unwrap(), 1).unwrap();
    let mut tries = Vec::new();
    for _ in 0..2 {
        both.load(0, 0).unwrap();
        tries.push(game.map(both.world.cells(), 40));
    }
    assert_ne!(tries[0], tries[1]);
    // 99 in 256 of the 760 cells inside the border
    assert!(tries.iter().all(|map| (250..340).contains(&map.matches('r').count()) && !map.contains('?')));
}

#[test]
fn the_title_offers_only_the_caves_that_can_be_selected() {
    let cave = |selectable: bool| format!("Selectable={selectable}\n{ROOM}");
    let files = folder(&[("set.bd", &file(&[true, false, false, true, false].map(cave)))]);
    let mut game = Game::open("boulders").unwrap();
    let caves = game.read_caves(files.path().join("set.bd"), 1).unwrap();
    game.set_caves(caves.all(), true).unwrap();
    let mut world = World::of(game.blueprint(), 1);
    let mut press = |input| {
        [input, 0].into_iter().for_each(|input| world.screen_tick(0, input));
        world.var(VarId::LEVEL)
    };
    assert_eq!([moves::RIGHT, moves::RIGHT, moves::LEFT, moves::LEFT].map(&mut press), [4, 1, 4, 1]);
}

#[test]
fn a_set_carries_only_what_its_caves_can_use() {
    let listing = |cave: &str| {
        let files = folder(&[("set.bd", &file(&[cave.into()]))]);
        rockfall(&files, &["build", "boulders", "--levels", "set.bd", "-o", "set.s"]).success();
        std::fs::read_to_string(files.path().join("set.s")).unwrap()
    };
    let (plain, with_effect) =
        (listing(ROOM), listing(&format!("Effect=BOULDERbouncingeffect GHOST\n{ROOM}")));
    for rules in ["hunters.rules", "bombs.rules", "bladders.rules", "eaters.rules"] {
        assert!(!plain.contains(rules) && with_effect.contains(rules), "{rules}");
    }
}

#[test]
fn an_exit_in_the_border_is_safe() {
    let cave = "DiamondsRequired=1\nHatchingDelay=1\n[map]\nWWWW\nXdPW\nWWWW\n[/map]";
    let files = folder(&[("set.bd", &file(&[cave.into()])), ("out.moves", ".5 l9 u3 L3")]);
    let play =
        |command| rockfall(&files, &[command, "boulders", "--levels", "set.bd", "--moves", "out.moves"]);
    assert_eq!(play("run").success(), "tick 20\nWWWW\n@  W\nWWWW\n");
    play("verify").success();
}

#[test]
fn a_user_adds_an_element_without_touching_rust() {
    let water = "element Water '~' { tick { right is Dirt, not dammed -> right = Water } }\n\
        var dammed: bool\n\
        bdcff {\n \"WATER\" = Water\n \"~\" = Water\n dammed = flag(\"WaterProperties.doesnotflowdown\")\n}\n";
    let cave = "[map]\nWWWWW\nW~..W\nW...W\nWWPWW\n[/map]\n[objects]\nPoint=2 2 water\n[/objects]";
    let water = format!("include \"{}\"\n{water}", checkout("games/boulders/game.rules").display());
    let files = folder(&[("water.rules", &water), ("set.bd", &file(&[cave.into()]))]);
    let output = rockfall(&files, &["run", "water.rules", "--levels", "set.bd", "--ticks", "1"]);
    assert_eq!(output.stderr, "");
    assert_eq!(output.success(), "tick 1\nWWWWW\nW~~.W\nW.~~W\nWWPWW\n");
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
