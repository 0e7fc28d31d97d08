//! Files that ask for too much, and sources that grow. Tests check the refusals; `stress limits` times both.

use rockfall::{Game, moves};
use rockfall_rules::{Sources, import, limits};

const BASE: &str = "element Space ' '\nelement Rock 'o'\nvar n: 0..255\nlevel \"One\" { |o | }\n";
const MANY: usize = 20_000;
const MANY_STATES: &str = "element Many(age: 1..250) 'm'\n";

/// Checks a source. The error is all that `check` would print.
fn check(source: &str) -> Result<(), String> {
    let mut sources = Sources::default();
    let compiled = rockfall_rules::compile(&mut &[("game.rules", source)][..], "game.rules", &mut sources);
    let messages = compiled.diagnostics.iter().map(|it| it.render(&sources, false)).collect();
    compiled.program.map(drop).ok_or(messages)
}

pub fn build(source: &str) -> Result<(), String> {
    let (program, sources) = super::compile(source)?;
    super::on_6502::build(&program, &sources, &Default::default())?.map(drop)
}

fn read_caves(text: &str) -> Result<(), String> {
    let mut game = Game::open("boulders").map_err(|error| error.to_string())?;
    let caves = import::levels(&game.program, "caves.bd", text.as_bytes(), 1, &mut game.sources);
    let caves = caves.map_err(|fault| fault.render(&game.sources, false))?;
    game.set_caves(&caves, true).and_then(|()| game.build()).map(drop).map_err(|error| error.to_string())
}

fn read_moves(text: &str) -> Result<(), String> {
    moves::parse(text).map(drop).map_err(|fault| fault.message)
}

/// The pattern so many times, with `@` counting from 0 and `#` from 1.
fn each(count: usize, pattern: &str) -> String {
    lines(count, |at| pattern.replace('@', &at.to_string()).replace('#', &(at + 1).to_string()))
}

fn declared(pattern: &str) -> String {
    format!("{BASE}{MANY_STATES}{}", each(MANY, &format!("{pattern}\n")))
}

/// Declarations that each use the one before, and a rule that uses the last.
fn chain(count: usize, first: &str, link: &str, rule: &str) -> String {
    let links = each(count, &format!("{link}\n"));
    let backwards: Vec<_> = links.lines().rev().chain([first]).collect();
    start(&rule.replace('@', &count.to_string())) + &backwards.join("\n")
}

fn lines(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// A level of the largest size, which hardly compresses.
fn noisy_level(seed: usize) -> String {
    let dice = super::dice::Dice::new(seed as u64);
    let row = |_| format!("|{}|\n", lines(128, |_| dice.pick(&["o", " "]).into()));
    format!("level \"L\" {{\n{}}}\n", lines(128, row))
}

fn start(rules: &str) -> String {
    format!("{BASE}start {{\n{rules}\n}}\n")
}

fn nest(depth: usize, open: &str, inner: &str, close: &str) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

/// A rule that is expanded a thousand million times, unless something stops that.
fn multiplied(rule: &str) -> String {
    let calls =
        lines(9, |at| format!("rules t{}() {{\n{}}}\n", at + 1, format!("n = 0; t{at}()\n").repeat(10)));
    format!("{}{MANY_STATES}rules t0() {{\n{rule}\n}}\n{calls}", start("t9()"))
}

/// A rule that is expanded 255 times `times`, which is nearly as often as the checker allows.
fn multiplied_in_a_handler(times: usize, rule: &str) -> String {
    let rule = format!("each a in 1..255, each b in 1..{times}, {rule}");
    format!("{}var m: 0..65535\nfor Rock {{ tick {{ {rule} }} }}", start("m = random(999)"))
}

/// Rules that multiply where the back end knows as much as it can remember, which it carries to each of them.
fn under_many_conditions() -> String {
    let rule = each(40, "v@ > 1, ") + "fire { each a in 1..255, each b in 1..100, n == a + b -> n = 0 }";
    let vars = each(40, "var v@: 0..9\nbefore tick { v@ = random(9) }\n");
    format!("{BASE}{vars}start {{ n = random(200) }}\nfor Rock {{ tick {{ {rule} }} }}")
}

/// A name, a way to make the file, and what its refusal must say.
type Excess = (&'static str, fn() -> String, String);
type Reader = fn(&str) -> Result<(), String>;

/// Each file that passes a limit, with what must refuse it.
pub fn refusals() -> impl Iterator<Item = (Excess, Reader)> {
    let kinds: [(_, Reader); 4] =
        [(sources(), check), (programs(), build), (caves(), read_caves), (recordings(), read_moves)];
    kinds.into_iter().flat_map(|(files, reader)| files.into_iter().map(move |file| (file, reader)))
}

fn limit(number: usize) -> String {
    format!("limit of {number}")
}

#[rustfmt::skip]
fn sources() -> Vec<Excess> {
    let (nesting, expansion) = (|| limit(limits::NESTING), || limit(limits::EXPANSION));
    vec![
        ("file size", || "# padding\n".repeat(limits::SOURCE_BYTES / 8), limit(limits::SOURCE_BYTES)),
        ("name", || format!("element {} 'e'", "E".repeat(MANY)), limit(limits::NAME)),
        ("codes", || format!("{BASE}element E(a: 0..255, b: 0..16777215) 'e'"), "of the 255".into()),
        ("world cells", || format!("{BASE}level \"L\" {{ size 129, 128 }}"), format!("is {}", limits::WORLD_CELLS)),
        ("world side", || format!("{BASE}level \"L\" {{ size 16777215, 1 }}"), format!("to {}", limits::WORLD_SIDE)),
        ("map", || format!("{BASE}level \"L\" {{\n{}}}", "|o|\n".repeat(MANY)), format!("{} along", limits::WORLD_SIDE)),
        ("levels", || declared("level \"L@\" { size 128, 128 }"), limit(limits::LEVELS)),
        ("screens", || declared("screen S@ {}"), limit(limits::SCREENS)),
        ("texts to say", || start(&each(MANY, "say \"@\"\n")), limit(limits::SAY_TEXTS)),
        ("reach", || start("9 * down = Rock"), limit(limits::REACH as usize)),
        ("list", || start("first x in 0..16777215 -> n = 1"), limit(limits::LIST)),
        ("number", || start("n = 16777215 * 16777215"), "largest number".into()),
        ("random", || start("n = random(n * 258)"), limit(limits::RANDOM as usize)),
        ("repeat", || start("repeat 65536 { n += 1 }"), limit(limits::REPEAT as usize)),
        ("repeats in repeats", || start(&nest(3, "repeat 65535 { ", "n += 1", " }")), limit(1 << 24)),
        ("test ticks", || format!("{BASE}test \"t\" {{ seeds 1000\n|o| -1001-> |o| }}"), limit(limits::TEST_TICKS)),
        ("parameters", || format!("{BASE}rules t({}) {{}}", each(MANY, "p@, ")), limit(limits::PARAMETERS)),
        ("fields", || format!("element E({}) 'e'", each(MANY, "f@: 1..1, ")), limit(limits::PARAMETERS)),
        ("brackets", || start(&format!("n = {}", nest(MANY, "(", "1", ")"))), nesting()),
        ("lists", || start(&format!("n = {}", nest(MANY, "[", "1", "]"))), nesting()),
        ("calls", || start(&format!("n = {}", nest(MANY, "min(1, ", "1", ")"))), nesting()),
        ("blocks", || start(&nest(MANY, "{ ", "n = 1", " }")), nesting()),
        ("groups", || start(&nest(MANY, "fire { ", "n = 1", " }")), nesting()),
        ("prefixes", || start(&format!("{}fire -> n = 1", "not ".repeat(MANY))), nesting()),
        ("sum", || start(&format!("n = n{}", " + n".repeat(MANY))), nesting()),
        ("conditions", || start(&format!("{}fire -> n = 1", "fire, ".repeat(MANY))), nesting()),
        ("lets", || start(&"let a = n\n".repeat(MANY)), nesting()),
        ("chain of constants", || chain(MANY, "const c0 = 1", "const c# = c@", "n = c@"), nesting()),
        ("chain of lists", || chain(MANY, "const c0 = 1", "const c# = [c@]", "let a = c@"), nesting()),
        ("chain of templates", || chain(MANY, "rules t0() {}", "rules t#() { t@() }", "t@()"), nesting()),
        ("chain of passes", || chain(99, "pass p0", "for Rock { p# { run p@ } }\npass p#", "run p@"), limit(limits::PASS_NESTING)),
        ("doubling lists", || chain(60, "const c0 = 1", "const c# = [c@, c@]", "let a = c@"), expansion()),
        ("lists in lists", || start(&(each(20, "each d@ in around, ") + "n > 0 -> n = 1")), expansion()),
        ("states of states", || start(&format!("become Many({})", "1..250, ".repeat(9))) + MANY_STATES, expansion()),
        ("passes", || declared("pass p@"), expansion()),
        ("blocks for every state", || declared("for Many { tick { n += age } }"), expansion()),
        ("long tests", || declared("test \"t\" { |o| -999999-> |o| }"), expansion()),
        ("scores", || declared("scores s@[20]: 0..9"), expansion()),
        ("variables of any cell", || declared("var v@: Any"), expansion()),
        ("tables", || declared("table t@ {}"), expansion()),
        ("templates that add", || multiplied("n += 1"), expansion()),
        ("templates that copy", || multiplied("left = right"), expansion()),
        ("templates that compare", || multiplied("content(left) == content(right) -> nothing"), expansion()),
        ("templates that compute", || multiplied("become Many(left.age + 1)"), expansion()),
        ("templates that count", || multiplied("n = count(around is Rock)"), expansion()),
        ("templates with long tails", || multiplied(&format!("else -> nothing\n{}", "play\n".repeat(MANY))), expansion()),
        ("templates that say", || multiplied(&format!("say \"{}\"", "{name}".repeat(MANY))), expansion()),
        ("a misspelling, multiplied", || multiplied("n = unknown") + &each(MANY, "pass known@\n"), "unknown name".into()),
        ("errors", || "element\n".repeat(MANY), "expected a name".into()),
    ]
}

/// These pass the checker, but not the 6502 back end.
#[rustfmt::skip]
fn programs() -> Vec<Excess> {
    let too_large = || "does not fit".to_string();
    vec![
        ("calls on the 6502", || start(&nest(21, "at down { ", "become Rock", " }")), limit(20)),
        ("tests and operations", || start("each a in 1..150, each b in 1..70, chance a -> n = b"), limit(20_000)),
        ("rules that decide one another", || start("n = random(200)\neach a in 1..255, each b in 1..100, n == a + b -> n = 0"), limit(20_000)),
        ("writes that multiply", || multiplied_in_a_handler(100, "m == a * b -> swap down"), limit(100_000)),
        ("rules under many conditions", under_many_conditions, limit(100_000)),
        ("draws that multiply", || multiplied_in_a_handler(50, "m == a -> m = random(m)"), limit(100_000)),
        ("rules for memory", || start("each a in 1..140, each b in 1..70, chance a -> n = b"), too_large()),
        ("level values", || format!("{BASE}{}level \"L\" {{\n{}|o|\n}}", each(300, "var v@: 0..9\n"), each(300, "v@ = 1\n")), limit(250)),
        ("levels for memory", || BASE.to_string() + &lines(120, noisy_level), too_large()),
        ("a world for memory", || format!("{BASE}level \"W\" {{ size 4096, 1 }}\nlevel \"H\" {{ size 1, 4096 }}"), too_large()),
    ]
}

#[rustfmt::skip]
fn caves() -> Vec<Excess> {
    const FILLED: &str = "[cave]\nSize=128 128\nRandSeed=@ # 3 4 5\nRandomFill=SPACE 190 WALL 130 DIAMOND 60\n[/cave]\n";
    vec![
        ("cave file size", || "; padding\n".repeat(1 << 20), "limit of 4 MB".into()),
        ("caves", || each(MANY, FILLED), limit(2000)),
        ("cave size", || "[cave]\nSize=99999 99999\n[/cave]\n".into(), limit(16_384)),
        ("cave lines", || format!("[cave]\n[map]\n{}", "\n".repeat(4_000_000)), limit(500_000)),
        ("cave attributes", || format!("[cave]\n{}", each(MANY, "Key@=1\n")), limit(1000)),
        ("cave drawing", || format!("[cave]\nSize=128 128\n[objects]\n{}[/objects]\n[/cave]\n", "FillRect=0 0 127 127 WALL\n".repeat(MANY)), limit(6_000_000)),
        ("cave fills", || format!("[game]\nLevels=5\n{}", each(255, FILLED)), limit(6_000_000)),
        ("caves for memory", || format!("[game]\nLevels=5\n{}", each(73, FILLED)), "does not fit".into()),
    ]
}

fn recordings() -> Vec<Excess> {
    vec![
        ("a long move", || "r99999999999999999999".into(), limit(10_000_000)),
        ("many moves", || "r9 ".repeat(1_300_000), limit(10_000_000)),
    ]
}

/// Valid games of about `size` lines, each growing in another way.
pub fn growing(size: usize) -> Vec<(&'static str, String)> {
    let tick = |rules: String| format!("{BASE}for Rock {{ tick {{\n{rules}}} }}\n");
    let place = |at: usize| format!("({} * left + {} * down)", at % 7, at / 7 % 7);
    let elements = (size / 8).min(250);
    let rules = |at: usize| {
        lines(size / elements, |rule| {
            format!("{} is E{} -> swap {}\n", place(rule + 1), (at + rule) % elements, place(rule + 2))
        })
    };
    vec![
        (
            "rules that stop",
            tick(lines(size, |at| {
                format!("{} is Space, n == {} -> move {}\n", place(at), at % 256, place(at + 1))
            })),
        ),
        (
            "rules on neighbours",
            tick(lines(size, |at| {
                format!("{} is Space, {} is Rock -> move {}\n", place(at), place(at * at / 5 + 3), place(at))
            })),
        ),
        (
            "rules that carry on",
            tick(lines(size, |at| format!("{} is Rock -> {} = Space; continue\n", place(at), place(at + 3)))),
        ),
        (
            "actions",
            tick(format!("fire -> nothing{}\n", lines(size, |at| format!("; {} = Rock", place(at))))),
        ),
        (
            "variables",
            tick(lines(size, |at| format!("v{at} > 3 -> v{at} -= 1\n")))
                + &lines(size, |at| format!("var v{at}: 0..9 = 5\n")),
        ),
        (
            "elements",
            BASE.to_string()
                + "display { tiles 8 }\n"
                + &lines(elements, |at| format!("element E{at} 'e' {{ tick {{\n{}}} }}\n", rules(at))),
        ),
        ("tests", BASE.to_string() + &"test \"t\" {\n|o | -> |o |\n}\n".repeat(size)),
    ]
}
