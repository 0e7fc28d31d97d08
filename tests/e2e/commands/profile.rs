//! `profile`: its cycles are those of the tick, and of VICE.

use super::{folder, rockfall};
use crate::support::{TempDir, checkout};
use crate::vice::{Options, Register, Vice};
use rockfall::formats::sheet;
use rockfall::rules::interpreter::seed_state;
use serde_json::Value;

fn json(folder: &TempDir, arguments: &str) -> Value {
    serde_json::from_str(&rockfall(folder, &format!("profile {arguments} --json")).success()).unwrap()
}

#[test]
fn every_cycle_and_firing_is_charged_to_its_source_line() {
    let folder = folder(&[("m", ". r .2")]);
    let profile = json(&folder, "game.rules --moves m");
    let number = |value: &Value| value.as_u64().unwrap();
    let rules = profile["rules"].as_array().unwrap();
    let by_rules: u64 = rules.iter().map(|rule| number(&rule["cycles"])).sum();
    assert_eq!(by_rules + number(&profile["runtime"]["cycles"]), number(&profile["cycles"]));
    assert_eq!(profile["cycles_per_tick"]["mean"], number(&profile["cycles"]) as f64 / 4.0);

    let line = |line: u64| rules.iter().find(|rule| rule["line"] == line).unwrap();
    assert_eq!(line(6)["source"], "down is Space -> move down");
    assert_eq!([6, 11, 16].map(|at| number(&line(at)["firings"])), [2, 1, 0]);
    assert_eq!([6, 11, 16].map(|at| number(&line(at)["cycles"]) > 0), [true, true, false]);
    assert!(number(&line(16)["bytes"]) > 0);
    let awake = profile["never_asleep"].as_array().unwrap();
    assert!(awake.iter().any(|entry| entry["cell"] == "Spark" && entry["line"] == 16), "{awake:?}");
    assert!(awake.iter().all(|entry| entry["cell"] != "Rock"), "{awake:?}");

    let text = rockfall(&folder, "profile game.rules --moves m").success();
    assert!(
        text.contains("game.rules:6  down is Space -> move down") && text.contains("Never asleep"),
        "{text}"
    );
}

#[test]
fn a_sweep_is_charged_to_the_rule_that_makes_it() {
    let source =
        "element Space ' '\nelement Wall '#'\nelement Hero '@'\nvar n: 0..999\nlevel \"A\" { size 40, 20 }
        start { become Hero }
        after tick { n = count(Wall) }";
    let profile = json(&folder(&[("sweep.rules", source)]), "sweep.rules --ticks 1");
    let [counts, starts] = &profile["rules"].as_array().unwrap()[..] else { panic!("{profile}") };
    assert!(counts["source"] == "n = count(Wall)" && starts["cycles"] == 0, "{profile}");
}

/// The lines of a game's rules, the costliest first, each with its share of the cycles.
fn shares(source: &str) -> Vec<(u64, f64)> {
    let profile = json(&folder(&[("a.rules", source)]), "a.rules --ticks 4");
    let share = |rule: &Value| rule["cycles"].as_f64().unwrap() / profile["cycles"].as_f64().unwrap();
    profile["rules"]
        .as_array()
        .unwrap()
        .iter()
        .map(|rule| (rule["line"].as_u64().unwrap(), share(rule)))
        .collect()
}

#[test]
fn a_let_is_charged_to_its_own_line() {
    let shares = shares(
        "element Space ' '\nelement Probe 'p' { tick {
            cheap = 1
            let x = here.x * (n + 7) / (n + 3)
            cheap = x mod 2
        } }
        var cheap: 0..1\nvar n: 0..39\nafter tick { n += 1 }
        start { cell(20, 15) = Probe }\nlevel \"L\" { size 40, 22 }",
    );
    assert_eq!(shares[0].0, 4, "{shares:?}");
    assert!(shares.iter().any(|&(line, share)| line == 3 && share < 0.05), "{shares:?}");
}

#[test]
fn the_visiting_of_cells_is_charged_to_the_line_that_runs_the_pass() {
    let shares = shares(
        "element Dead '.'\nelement Live 'o' { tick { become Born } }\nelement Born 'b'\npass settle
        for Born { settle { become Live } }
        after tick { everywhere running settle }
        display { tiles 8 }\nlevel \"x\" { size 40, 24 }\nstart { cell(3, 2) = Live }",
    );
    assert!(shares[0].0 == 6 && shares[0].1 > 0.8, "{shares:?}");
}

#[test]
fn what_keeps_a_cell_awake_is_named_and_not_the_rule_before_it() {
    let source = "element Space ' '\nelement Hero '@'\nelement Bat(way: left | right) \"<>\" {\ntick {
        way is Hero -> way = Space
        every 3 {
            way is Space -> move way
            else -> become Bat(-way)
        }\n}\n}\nlevel \"L\" { |@ >| }";
    let profile = json(&folder(&[("a.rules", source)]), "a.rules --ticks 1");
    let awake = profile["never_asleep"].as_array().unwrap();
    assert!(!awake.is_empty() && awake.iter().all(|entry| entry["line"] == 6), "{awake:?}");
}

#[test]
fn the_heat_map_is_hot_only_where_something_happens() {
    let folder = folder(&[]);
    rockfall(&folder, "profile . --ticks 2 --heat-map heat.png").success();
    let map = sheet::decode(&std::fs::read(folder.path().join("heat.png")).unwrap()).unwrap();
    assert_eq!((map.width, map.height), (4 * 16, 3 * 16));
    let is_black = |x: usize, y: usize| map.pixels[16 * (y * map.width + x)] == Some(0);
    assert!(!is_black(0, 1) && is_black(3, 0));
}

#[test]
fn vice_counts_the_same_cycles() {
    const TICKS: u32 = 16;
    let cave = std::fs::read_to_string(checkout("benches/workloads/avalanche.bd")).unwrap();
    let folder = folder(&[("cave.bd", &cave)]);
    for game in ["boulders --levels cave.bd", "bouldercraft"] {
        rockfall(&folder, &format!("build {game} -o game.prg")).success();
        let Some(mut vice) = Vice::boot_file(&folder.path().join("game.prg"), &Options::default()) else {
            return;
        };
        // Once the game has started up, interrupts and the display go off, so that the 6502 has every cycle.
        vice.run_to_any(&["screen_tick", "level_load"]);
        vice.write(0xD01A, &[0]);
        vice.write(0xD019, &[0xFF]);
        vice.write(0xD011, &[0]);
        vice.write(vice.address("random_state"), &seed_state(1));
        // A call from the stack page, which stops at `start` when it returns.
        let call = |vice: &mut Vice, label: &str| {
            let ([low, high], [back_low, back_high]) =
                (vice.address(label).to_le_bytes(), vice.address("start").to_le_bytes());
            vice.write(0x0100, &[0x78, 0xA9, 0, 0x20, low, high, 0x4C, back_low, back_high]);
            vice.set_register(Register::Stack, 0xFF);
            vice.set_register(Register::Pc, 0x0100);
        };
        call(&mut vice, "level_load");
        vice.run_to("start");
        // The VIC notices that the display is off only at the top of a frame.
        vice.write(0x0100, &[0xA0, 32, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xFA, 0x4C]);
        vice.write(0x0109, &vice.address("start").to_le_bytes());
        vice.set_register(Register::Pc, 0x0100);
        vice.run_to("start");

        let tick = |_| {
            call(&mut vice, "tick_begin");
            vice.run_to("tick_begin");
            let before = vice.cycles();
            vice.run_to("tick_end");
            vice.cycles() - before
        };
        let ticks: Vec<u32> = (0..TICKS).map(tick).collect();
        let profile = json(&folder, &format!("{game} --ticks {TICKS}"));
        assert_eq!(profile["cycles"], ticks.iter().sum::<u32>(), "{game}");
        assert_eq!(profile["cycles_per_tick"]["max"], *ticks.iter().max().unwrap(), "{game}");
    }
}
