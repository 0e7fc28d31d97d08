//! A game being played, as in the window.

use crate::{Project, drawing, words};
use rockfall::codegen::picture::{HEIGHT, WIDTH};
use rockfall::formats::controls::Input;
use rockfall::rules::program::Code;
use rockfall::{Game, moves, page};
use rockfall_player::{Command, Editor, Player, Position, Rulebook, Speaker, Start};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Session {
    game: Game,
    editor: Editor,
    /// It takes a build, so it is made only when someone listens. A silent game then has none.
    speaker: Option<Option<Speaker>>,
    border: u8,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(project: &Project, seed: u32, title: bool) -> Result<Session, String> {
        let game = playable(project)?;
        let mut start = Start::new(seed);
        start.title = title;
        let player = Player::new(rulebook(&game), start).map_err(|faults| words(game.error(faults)))?;
        Ok(Session { game, editor: Editor::new(player), speaker: None, border: 0 })
    }

    /// Goes on under new rules; if they cannot be played, under the old.
    pub fn reload(&mut self, project: &Project) -> Result<(), String> {
        let game = playable(project)?;
        self.editor.reload(rulebook(&game)).map_err(|faults| words(game.error(faults)))?;
        (self.game, self.speaker) = (game, None);
        Ok(())
    }

    /// What changes only with the rules.
    pub fn outline(&self) -> Result<String, String> {
        let program = &self.game.program;
        let brushes = program.codes.iter().zip(0..=u8::MAX).map(|(info, code)| {
            json!({ "name": info.name, "letter": info.letter, "pixels": drawing::pixels(program, Code(code)) })
        });
        let outline = json!({
            "keymap": serde_json::from_str::<Value>(&page::controls(&self.game)).map_err(words)?,
            "levels": program.levels.iter().flat_map(|level| level.first()).map(|it| &*it.name).collect::<Value>(),
            "brushes": brushes.collect::<Value>(),
            "tileSize": program.look.tile_size,
        });
        Ok(outline.to_string())
    }

    /// Says which moves are held, separated by spaces.
    pub fn hold(&mut self, moves: &str) {
        self.editor.hold(all_at_once(moves));
    }

    /// Lets a frame pass, and gives its sound if a rate is given.
    pub fn frame(&mut self, rate: Option<u32>) -> Vec<i16> {
        self.editor.frame();
        let sounds = self.editor.take_sounds();
        let Some(rate) = rate else { return Vec::new() };
        let new = || Speaker::new(&self.game.build().ok()?.image, rate).ok()?;
        let Some(speaker) = self.speaker.get_or_insert_with(new) else { return Vec::new() };
        speaker.cue(&sounds);
        speaker.frame().unwrap_or_default()
    }

    /// `level` and `brush` go to an index.
    pub fn command(&mut self, name: &str, index: isize) {
        self.editor.command(match name {
            "pause" => Command::Pause,
            "step" => Command::Step,
            "back" => Command::Back,
            "slower" => Command::Slower,
            "faster" => Command::Faster,
            "restart" => Command::Restart,
            "level" => Command::Level(index - self.level() as isize),
            "brush" => Command::Brush(index - self.editor.brush().index() as isize),
            "pick" => Command::Pick,
            _ => return,
        });
    }

    /// Says which pixel the pointer is over, if any, and whether it paints.
    pub fn point(&mut self, x: Option<usize>, y: Option<usize>, is_painting: bool) {
        self.editor.point(x.zip(y));
        self.editor.press(is_painting);
    }

    /// The cell under the pointer.
    pub fn pointed(&self) -> Option<String> {
        self.editor.pointed().map(|(at, _)| json!(at).to_string())
    }

    pub fn picture(&mut self) -> Vec<u8> {
        let picture = self.editor.player().picture();
        self.border = picture.border;
        picture.pixels
    }

    /// All that stands around the last picture. `x` and `y` are those of a cell to mark.
    pub fn status(&mut self, x: Option<usize>, y: Option<usize>) -> String {
        let fault =
            self.editor.take_fault().map(|endless| words(self.game.error(vec![endless.diagnostic()])));
        let (panel, pointed) = (self.editor.panel(), self.editor.pointed().map(|(at, _)| at));
        let status = json!({
            "border": self.border,
            "state": panel.state,
            "variables": panel.variables.iter().map(|it| json!([it.name, it.value])).collect::<Value>(),
            "cell": panel.cell,
            "isPaused": self.editor.is_paused(),
            "level": self.level(),
            "brush": self.editor.brush().index(),
            "boxes": ([pointed, x.zip(y)].map(|cell| self.pixels_of(cell?))),
            "fault": fault,
        });
        status.to_string()
    }

    /// Which rules would fire at a cell if the next tick had these moves, and why the others would not.
    pub fn why(&self, x: usize, y: usize, moves: &str) -> String {
        self.editor.player().why((x, y), all_at_once(moves)).unwrap_or_else(words)
    }
}

impl Session {
    fn level(&self) -> usize {
        let game = self.editor.player().game();
        game.loaded().unwrap_or(game.chosen()).0
    }

    /// The left, top, width and height of a cell in the picture, if it shows.
    fn pixels_of(&self, cell: Position) -> Option<[usize; 4]> {
        const SMALLEST_TILE: usize = 8;
        let shows = |pixel: &Position| self.editor.player().cell_at(*pixel) == Some(cell);
        let row = |y| (0..WIDTH).step_by(SMALLEST_TILE).map(move |x| (x, y));
        let (x, y) = (0..HEIGHT).step_by(SMALLEST_TILE).flat_map(row).find(shows)?;
        let across: Vec<usize> = (0..WIDTH).filter(|x| shows(&(*x, y))).collect();
        let down: Vec<usize> = (0..HEIGHT).filter(|y| shows(&(x, *y))).collect();
        Some([*across.first()?, *down.first()?, across.len(), down.len()])
    }
}

fn playable(project: &Project) -> Result<Game, String> {
    let game = project.game()?;
    game.require_levels().map_err(words)?;
    Ok(game)
}

fn rulebook(game: &Game) -> Rulebook {
    Rulebook::new(game.blueprint(), game.sources.clone())
}

fn all_at_once(moves: &str) -> Input {
    moves::parse_inputs(moves).unwrap_or_default().into_iter().fold(Input::default(), |all, one| all | one)
}
