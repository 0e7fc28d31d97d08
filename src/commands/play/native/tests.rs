use super::editor::{Command, Editor};
use super::paint::{Layout, Scene};
use super::player::{Player, Start};
use rockfall::moves::{FIRE, LEFT, RIGHT};
use rockfall::{Game, files};
use std::path::PathBuf;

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

const PLAIN: Start = Start { level: 0, difficulty: 0, seed: 7, title: false, recording: false };

struct Desk {
    editor: Editor,
    folder: tempfile::TempDir,
}

impl Desk {
    fn new(start: Start) -> Desk {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.rules");
        std::fs::write(&path, GAME).unwrap();
        let player = Player::new(Game::open(&path).unwrap(), start).unwrap();
        let record = start.recording.then(|| folder.path().join("moves"));
        Desk { editor: Editor::new(player, record, move || Game::open(&path)), folder }
    }

    fn paused(start: Start) -> Desk {
        let mut desk = Desk::new(start);
        desk.editor.command(Command::Pause);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.editor.frame());
    }

    fn steps(&mut self, inputs: &[u8]) {
        for &input in inputs {
            self.editor.hold(input);
            self.editor.command(Command::Step);
        }
    }

    /// The length must differ from the last one, since the clock may not have moved.
    fn save(&mut self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
        self.frames(10);
    }

    fn map(&self) -> String {
        let Player { game, now, .. } = &self.editor.player;
        game.map(now.world.cells(), now.world.width()).replace('\n', "|")
    }

    fn var(&self, name: &str) -> u32 {
        self.editor.player.now.world.var(self.editor.player.game.variable(name).unwrap())
    }

    fn point_at(&mut self, cell: (usize, usize)) {
        let mut pixels = (0..200).flat_map(|y| (0..320).map(move |x| (x, y)));
        self.editor.point(pixels.find(|&pixel| self.editor.player.cell_at(pixel) == Some(cell)));
    }
}

#[test]
fn screens_and_levels_follow_the_requests() {
    let mut desk = Desk::paused(Start { title: true, ..PLAIN });
    desk.steps(&[0, RIGHT]);
    assert!(desk.editor.lines()[0].starts_with("screen Title"));
    desk.steps(&[FIRE, RIGHT, rockfall::moves::QUIT, RIGHT]);
    assert!(desk.editor.lines()[0].starts_with("screen Menu"));
    desk.steps(&[FIRE]);
    assert_eq!((desk.map().as_str(), desk.var("visits")), ("     |     |o @  |", 1));
    desk.steps(&[RIGHT, RIGHT]);
    assert_eq!((desk.map().as_str(), desk.var("visits")), ("@ #|", 2));
}

#[test]
fn time_runs_at_the_rate_times_the_speed_and_stops_for_a_pause() {
    let mut desk = Desk::new(PLAIN);
    let mut tick_after = |commands: &[Command]| {
        commands.iter().for_each(|&command| desk.editor.command(command));
        desk.frames(50);
        desk.editor.player.now.tick
    };
    assert_eq!(tick_after(&[]), 10);
    assert_eq!(tick_after(&[Command::Faster]), 30);
    assert_eq!(tick_after(&[Command::Slower, Command::Slower]), 35);
    assert_eq!(tick_after(&[Command::Pause]), 35);
    assert_eq!(tick_after(&[Command::Step]), 36);
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let mut desk = Desk::new(PLAIN);
    desk.editor.hold(RIGHT);
    desk.editor.hold(0);
    desk.frames(20);
    assert_eq!(desk.map(), "     |     |o @  |");
}

#[test]
fn rewinding_undoes_ticks_paint_and_changes_of_level() {
    let mut desk = Desk::paused(PLAIN);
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
    let mut desk = Desk::paused(PLAIN);
    desk.point_at((0, 0));
    desk.editor.command(Command::Pick);
    desk.editor.press(true);
    desk.point_at((4, 0));
    assert_eq!(desk.map(), "ooooo|     | @   |");
}

#[test]
fn the_pointer_tells_the_element_and_its_rules() {
    let mut desk = Desk::paused(PLAIN);
    desk.steps(&[0, 0, 0]);
    desk.point_at((0, 1));
    let [_, vars, cell, fired, _] = desk.editor.lines();
    assert_eq!((vars.as_str(), cell.as_str()), ("steps 0  luck 0  visits 1", "0,1 is Space"));
    assert!(
        fired.starts_with("fired at tick 2: ") && fired.ends_with("game.rules:4  down is Space -> move down")
    );
    desk.point_at((0, 2));
    let [_, _, cell, fired, written] = desk.editor.lines();
    assert_eq!((cell.as_str(), fired.as_str()), ("0,2 is Rock", "no rule has fired here"));
    assert!(written.starts_with("written at tick 2: "));
}

#[test]
fn a_save_keeps_the_world_and_the_past_though_codes_and_variables_are_renumbered() {
    let mut desk = Desk::paused(PLAIN);
    desk.steps(&[RIGHT, 0]);
    let rising = GAME.replace("down is Space -> move down", "up is Space -> move up");
    desk.save("game.rules", &format!("element New 'n'\nempty Space\nvar extra: 0..9 = 4{rising}"));
    assert_eq!((desk.map().as_str(), desk.var("steps"), desk.var("extra")), ("     |     |o @  |", 1, 4));
    desk.editor.command(Command::Back);
    assert_eq!(desk.map(), "     |o    |  @  |");
    desk.steps(&[0]);
    assert_eq!(desk.map(), "o    |     |  @  |");
}

#[test]
fn an_edited_starting_value_applies_and_an_edited_map_starts_again() {
    let mut desk = Desk::paused(PLAIN);
    desk.steps(&[RIGHT]);
    desk.save("game.rules", &GAME.replace("rate 10", "rate 5"));
    assert_eq!((desk.var("tick_ms"), desk.var("steps")), (200, 1));
    desk.save("game.rules", &GAME.replace("| @   |", "|#@   |"));
    assert_eq!((desk.map().as_str(), desk.var("steps")), ("o    |     |#@   |", 0));
}

#[test]
fn after_an_error_the_last_good_version_runs_on_until_it_is_mended() {
    let mut desk = Desk::new(PLAIN);
    desk.save("game.rules", &format!("include \"more.rules\"{GAME}"));
    assert!(desk.editor.error.as_ref().unwrap().contains("cannot read `more.rules`"));
    assert_eq!(desk.map(), "     |     |o@   |");
    desk.save("more.rules", "tile Rock { |1| }");
    assert!(desk.editor.error.as_ref().unwrap().contains("more.rules:1"));
    desk.save("more.rules", "");
    assert_eq!(desk.editor.error, None);
}

#[test]
fn a_recording_leads_to_the_same_world_after_a_rewind_and_a_reload() {
    let mut desk = Desk::paused(Start { recording: true, ..PLAIN });
    desk.steps(&[0, LEFT | RIGHT, RIGHT, RIGHT]);
    desk.editor.command(Command::Back);
    desk.save("game.rules", &GAME.replace("random(200)", "random(99) + random(99)"));
    desk.steps(&[LEFT]);
    desk.frames(10);
    let moves = files::read_moves(&desk.path("moves")).unwrap();
    assert_eq!(moves, [0, 0, RIGHT, LEFT]);
    let game = Game::open(desk.path("game.rules")).unwrap();
    let mut world = game.start(PLAIN.seed).unwrap();
    moves.iter().for_each(|&input| world.tick(input));
    assert_eq!(world.cells(), desk.editor.player.now.world.cells());
    assert_eq!(world.var(game.variable("luck").unwrap()), desk.var("luck"));
}

#[test]
fn a_recording_ends_with_its_level_and_a_restart_begins_another() {
    let mut desk = Desk::paused(Start { recording: true, ..PLAIN });
    desk.steps(&[RIGHT; 5]);
    assert_eq!(desk.editor.player.recording(), [RIGHT; 3]);
    assert!(desk.editor.lines()[0].contains("recording ended"));
    desk.editor.command(Command::Restart);
    desk.steps(&[LEFT]);
    assert_eq!((desk.editor.player.recording(), desk.editor.player.start.level), (&[LEFT][..], 1));
}

#[test]
fn a_window_of_any_size_can_be_painted_and_its_pixels_found() {
    let mut desk = Desk::new(PLAIN);
    desk.editor.error = Some("a long error é Ж\n".repeat(40));
    let scene = Scene::of(&desk.editor);
    for size in [[1, 1], [100, 900], [900, 100], [330, 300]] {
        Layout::new(size, 2).paint(&scene, &mut vec![0; size[0] * size[1]]);
    }
    let layout = Layout::new(Layout::window_size([1920, 1080], 1), 1);
    let found = [(23, 24), (24, 24), (983, 623), (984, 623)].map(|(x, y)| layout.pixel_at(x, y));
    assert_eq!(found, [None, Some((0, 0)), Some((319, 199)), None]);
}
