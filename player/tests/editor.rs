use rockfall_formats::controls::Input;
use rockfall_formats::moves::{FIRE, LEFT, QUIT, RIGHT};
use rockfall_player::{Command, Editor, Player, Rulebook, Start};
use rockfall_rules::interpreter::World;
use rockfall_rules::{Blueprint, Sources};

/// One tick takes five frames.
const GAME: &str = r#"
element Space ' '
element Wall '#'
element Rock 'o' { tick { down is Space -> move down } }
element Hero '@' { tick { let d = stick, d is Space -> move d; steps += 1; luck = random(200) } }
edge Wall
var steps: 0..99
var luck: 0..255
keep visits: 0..9
start { visits += 1 }
after tick {
    steps == 3 -> level += 1; play
    pressed(quit) -> show Menu
}
display { rate 10 }
level "One" {
    |o    |
    |     |
    | @   |
}
level "Two" { |@ #| }
screen Title { row 1 "HELLO" }
screen Menu { tick { pressed(fire) -> resume } }
"#;

const SEED: u32 = 7;

fn compile(source: &str) -> Rulebook {
    let mut sources = Sources::default();
    let compiled = rockfall_rules::compile(&mut &[("game.rules", source)][..], "game.rules", &mut sources);
    let program = compiled.program.unwrap_or_else(|| panic!("{:?}", compiled.diagnostics));
    Rulebook::new(Blueprint::new(program, &sources), sources)
}

/// Straight into the first level.
fn plain() -> Start {
    let mut start = Start::new(SEED);
    start.title = false;
    start
}

fn recording() -> Start {
    let mut start = plain();
    start.recording = true;
    start
}

struct Desk {
    editor: Editor,
}

impl Desk {
    fn new(start: Start) -> Desk {
        Desk { editor: Editor::new(Player::new(compile(GAME), start).unwrap()) }
    }

    fn paused(start: Start) -> Desk {
        let mut desk = Desk::new(start);
        desk.editor.command(Command::Pause);
        desk
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.editor.frame());
    }

    fn steps(&mut self, inputs: &[u8]) {
        for &input in inputs {
            self.editor.hold(input.into());
            self.editor.command(Command::Step);
        }
    }

    fn save(&mut self, text: &str) {
        self.editor.reload(compile(text)).unwrap();
    }

    fn map(&self) -> String {
        let world = self.editor.player().world();
        let letter = |code: &rockfall_rules::program::Code| world.program().codes[code.index()].letter;
        world.cells().chunks(world.width()).flat_map(|row| row.iter().map(letter).chain(['|'])).collect()
    }

    fn var(&self, name: &str) -> u32 {
        let world = self.editor.player().world();
        world.var(world.program().lasting_vars().find(|id| world.program().var(*id).name == name).unwrap())
    }

    fn point_at(&mut self, cell: (usize, usize)) {
        let mut pixels = (0..200).flat_map(|y| (0..320).map(move |x| (x, y)));
        self.editor.point(pixels.find(|&pixel| self.editor.player().cell_at(pixel) == Some(cell)));
    }
}

#[test]
fn screens_and_levels_follow_the_requests() {
    let mut desk = Desk::paused(Start::new(SEED));
    desk.steps(&[0, RIGHT]);
    assert!(desk.editor.panel().state[0].starts_with("screen Title"));
    desk.steps(&[FIRE, RIGHT, QUIT, RIGHT]);
    assert!(desk.editor.panel().state[0].starts_with("screen Menu"));
    desk.steps(&[FIRE]);
    assert_eq!((desk.map().as_str(), desk.var("visits")), ("     |     |o @  |", 1));
    desk.steps(&[RIGHT, RIGHT]);
    assert_eq!((desk.map().as_str(), desk.var("visits")), ("@ #|", 2));
}

#[test]
fn time_runs_at_the_rate_times_the_speed_and_stops_for_a_pause() {
    let mut desk = Desk::new(plain());
    let mut tick_after = |commands: &[Command]| {
        commands.iter().for_each(|&command| desk.editor.command(command));
        desk.frames(50);
        desk.editor.player().game().level_ticks()
    };
    assert_eq!(tick_after(&[]), 10);
    assert_eq!(tick_after(&[Command::Faster]), 30);
    assert_eq!(tick_after(&[Command::Slower, Command::Slower]), 35);
    assert_eq!(tick_after(&[Command::Pause]), 35);
    assert_eq!(tick_after(&[Command::Step]), 36);
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let mut desk = Desk::new(plain());
    desk.editor.hold(RIGHT.into());
    desk.editor.hold(Input::default());
    desk.frames(20);
    assert_eq!(desk.map(), "     |     |o @  |");
}

#[test]
fn rewinding_undoes_ticks_paint_and_changes_of_level() {
    let mut desk = Desk::paused(plain());
    let before = desk.map();
    desk.point_at((4, 0));
    desk.editor.press(true);
    desk.editor.press(false);
    assert_eq!(desk.map(), "o   #|     | @   |");
    desk.steps(&[RIGHT; 3]);
    assert_eq!(desk.map(), "@ #|");
    (0..9).for_each(|_| desk.editor.command(Command::Back));
    assert_eq!((desk.map(), desk.var("visits")), (before, 1));
}

#[test]
fn a_stroke_paints_each_cell_on_its_way_with_what_was_picked() {
    let mut desk = Desk::paused(plain());
    desk.point_at((0, 0));
    desk.editor.command(Command::Pick);
    desk.editor.press(true);
    desk.point_at((4, 0));
    assert_eq!(desk.map(), "ooooo|     | @   |");
}

#[test]
fn the_pointer_tells_the_element_and_its_rules() {
    let mut desk = Desk::paused(plain());
    desk.steps(&[0, 0, 0]);
    desk.point_at((0, 1));
    let panel = desk.editor.panel();
    let vars: Vec<_> = panel.variables.iter().map(|var| (&*var.name, &*var.value, var.room)).collect();
    assert_eq!(vars, [("steps", "0", 2), ("luck", "0", 3), ("visits", "1", 1)]);
    assert_eq!(
        panel.cell[..2],
        ["brush Wall  0,1 is Space", "fired at tick 2: game.rules:4  down is Space -> move down"]
    );
    desk.point_at((0, 2));
    let [cell, fired, written] = desk.editor.panel().cell;
    assert_eq!((cell.as_str(), fired.as_str()), ("brush Wall  0,2 is Rock", "no rule has fired here"));
    assert!(written.starts_with("written at tick 2: "));
}

#[test]
fn a_save_keeps_the_world_and_the_past_though_codes_and_variables_are_renumbered() {
    let mut desk = Desk::paused(plain());
    desk.steps(&[RIGHT, 0]);
    let rising = GAME.replace("down is Space -> move down", "up is Space -> move up");
    desk.save(&format!("element New 'n'\nempty Space\nvar extra: 0..9 = 4{rising}"));
    assert_eq!((desk.map().as_str(), desk.var("steps"), desk.var("extra")), ("     |     |o @  |", 1, 4));
    desk.editor.command(Command::Back);
    assert_eq!(desk.map(), "     |o    |  @  |");
    desk.steps(&[0]);
    assert_eq!(desk.map(), "o    |     |  @  |");
}

#[test]
fn an_edited_starting_value_applies_and_an_edited_map_starts_again() {
    let mut desk = Desk::paused(plain());
    desk.steps(&[RIGHT]);
    desk.save(&GAME.replace("rate 10", "rate 5"));
    assert_eq!((desk.var("tick_ms"), desk.var("steps")), (200, 1));
    desk.save(&GAME.replace("| @   |", "|#@   |"));
    assert_eq!((desk.map().as_str(), desk.var("steps")), ("o    |     |#@   |", 0));
}

#[test]
fn rules_that_never_end_pause_the_game_and_lose_nothing() {
    let mut desk = Desk::new(plain());
    let error = desk.editor.reload(compile(&GAME.replace("visits += 1", "width > 0 -> play"))).unwrap_err();
    assert!(error[0].message.contains("`start` has asked for `play`"));
    desk.save(&GAME.replace("visits += 1", "level == 2 -> play"));
    desk.editor.hold(RIGHT.into());
    desk.frames(50);
    assert!(desk.editor.take_fault().is_some() && desk.editor.is_paused());
    assert_eq!((desk.map().as_str(), desk.var("level")), ("     |     |o  @ |", 1));
}

#[test]
fn it_tells_why_a_rule_would_not_fire() {
    let desk = Desk::new(plain());
    let story = desk.editor.player().why((1, 2), Input::default()).unwrap();
    assert!(story.contains("game.rules:5") && story.contains("the joystick is centred"), "{story}");
}

#[test]
fn a_recording_leads_to_the_same_world_after_a_rewind_and_a_reload() {
    let mut desk = Desk::paused(recording());
    desk.steps(&[0, LEFT | RIGHT, RIGHT, RIGHT]);
    desk.editor.command(Command::Back);
    desk.save(&GAME.replace("random(200)", "random(99) + random(99)"));
    desk.steps(&[LEFT]);
    let player = desk.editor.player();
    assert_eq!(player.recording(), [0, 0, RIGHT, LEFT].map(Input::from));
    let mut world = World::of(player.rules().program.clone(), SEED);
    world.load(0, 0);
    player.recording().iter().for_each(|input| world.tick(input.stick(0)));
    assert_eq!(
        (world.cells(), world.random_state()),
        (player.world().cells(), player.world().random_state())
    );
}

#[test]
fn a_recording_ends_with_its_level_and_a_restart_begins_another() {
    let mut desk = Desk::paused(recording());
    desk.steps(&[RIGHT; 5]);
    assert_eq!(desk.editor.player().recording(), [RIGHT.into(); 3]);
    assert!(desk.editor.panel().state.contains(&"recording ended".into()));
    desk.editor.command(Command::Restart);
    desk.steps(&[LEFT]);
    assert_eq!(
        (desk.editor.player().recording(), desk.editor.player().start().level),
        (&[LEFT.into()][..], 1)
    );
}

#[test]
fn a_brush_paints_its_own_layer() {
    let rules = compile(
        "layer ground { element Floor ' '; element Ice '_' }
        element Rock 'o'
        level \"One\" { |o| }",
    );
    let code = |name: &str| rules.program.codes.iter().position(|code| code.name == name).unwrap();
    let brushes =
        ["Ice", "Nothing", "Rock", "Floor"].map(|name| rockfall_rules::program::Code(code(name) as u8));
    let mut player = Player::new(rules, plain()).unwrap();
    let painted = brushes.map(|brush| {
        player.paint((0, 0), brush);
        player.world().describe(0, 0)
    });
    assert_eq!(painted, ["Rock on Ice", "Ice", "Rock on Ice", "Floor"]);
}
