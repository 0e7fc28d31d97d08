//! `run --explain`: a session and a cell in; out, tick by tick, which rules fired there and why others did not.

use super::session::Session;
use super::terminal::print;
use rockfall::{Error, Game};
use rockfall_player::{Position, Rulebook, Story};

/// `12,5`.
pub fn position(text: &str) -> Result<Position, String> {
    let numbers = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    numbers.ok_or_else(|| "expected a column and a row, counted from 0, such as 12,5".into())
}

/// Plays the session on the interpreter. A stretch of ticks with one story is told once.
pub fn explain(session: &Session, cell: Position) -> Result<(), Error> {
    let (rules, mut game) = (rulebook(&session.game), session.playthrough()?);
    let world = game.world();
    if !session.whole && world.cell(cell.0, cell.1).is_none() {
        let last = format!("{},{}", world.width() - 1, world.height() - 1);
        return Err(Error::message(format!("there is no cell {},{} to explain", cell.0, cell.1))
            .hint(format!("this level runs from 0,0 at the top left to {last}")));
    }
    let stories = session.inputs.iter().map(|&input| Story::of_tick(&rules, &mut game, input, cell));
    let mut stories = (1..).zip(stories).peekable();
    while let Some((first, story)) = stories.next() {
        let story = story.map_err(|endless| session.endless(&endless, first))?;
        let last = std::iter::from_fn(|| stories.next_if(|next| next.1.as_ref() == Ok(&story))).last();
        let ticks = last.map_or(format!("tick {first}"), |(last, _)| format!("ticks {first} to {last}"));
        if !print(&format!("{ticks}: {story}\n"))? {
            break;
        }
    }
    Ok(())
}

pub fn rulebook(game: &Game) -> Rulebook {
    Rulebook::new(game.blueprint(), game.sources.clone())
}
