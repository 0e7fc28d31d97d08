//! The assembly that each construct of the language compiles to.
//!
//! `constructs.txt` holds a game's worth of rules under each `# name` line. The snapshots leave out the
//! runtime and the tables, which are the same for all.

use rockfall_codegen::{Options, asm, build};
use rockfall_rules::{Sources, compile};

const ELEMENTS: &str = "
element Space ' '
element Wall '#'
element Gem(resting | falling) 'd'
element Fly(facing: left | up | right | down) 'q'
edge Wall
level \"All\" { | #dq| }
";

#[test]
fn each_construct() {
    for case in include_str!("constructs.txt").split("# ").skip(1) {
        let (name, source) = case.split_once('\n').unwrap();
        let mut sources = Sources::default();
        let compiled =
            compile(&mut &[("game.rules", source.to_string() + ELEMENTS)][..], "game.rules", &mut sources);
        let said: Vec<String> =
            compiled.diagnostics.iter().map(|found| found.render(&sources, false)).collect();
        assert!(said.is_empty(), "{}", said.join("\n"));
        let image = build(&compiled.program.unwrap(), &Options::default()).unwrap().image;
        let generated = image.sources.iter().find(|source| source.text.contains("tick_begin:")).unwrap();
        let from_text = asm::assemble(&image.sources, &image.map).unwrap();
        assert!(from_text.prg == image.prg, "{name}: the printed code assembles to other bytes");
        let (rules, _) = generated.text.split_once("; One tick.").unwrap();
        insta::assert_snapshot!(name, rules.trim(), source.trim());
    }
}

#[test]
fn what_the_machine_cannot_hold_is_refused() {
    let deep = format!("start {{ {}become Gem{} }}", "at down { ".repeat(21), " }".repeat(21));
    let long =
        "var n: 0..999999\nstart { each a in 1..60, each b in 1..60, chance 50% -> n = n / 3 + a * b }";
    let endless = "var n: 0..255\nstart { each a in 1..150, each b in 1..70, chance a -> n = b }";
    let refusal = |source: &str| {
        let mut sources = Sources::default();
        let program =
            compile(&mut &[("game.rules", source.to_string() + ELEMENTS)][..], "game.rules", &mut sources)
                .program;
        let errors = build(&program.unwrap(), &Options::default()).unwrap_err();
        // The figures follow every change to the runtime.
        errors[0]
            .render(&sources, false)
            .lines()
            .take(4)
            .collect::<Vec<_>>()
            .join("\n")
            .replace(|c: char| c.is_ascii_digit(), "0")
    };
    insta::assert_snapshot!([&deep, long, endless].map(refusal).join("\n\n"));
}
