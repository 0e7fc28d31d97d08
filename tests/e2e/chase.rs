//! `chase`, played on both machines by mice that run for the nearest food and keep away from bold cats.

use rockfall::Game;
use rockfall::formats::controls::Input;
use rockfall::formats::moves::{DOWN, LEFT, RIGHT, UP};
use std::collections::{BTreeSet, VecDeque};

/// Cycles of rules in any tick.
const BUDGET: u64 = 6_000;

type At = (usize, usize);

struct Maze(Vec<Vec<char>>);

impl Maze {
    fn letter(&self, (x, y): At) -> char {
        self.0[y][x]
    }

    fn find(&self, wanted: char) -> Option<At> {
        self.0.iter().enumerate().find_map(|(y, row)| Some((row.iter().position(|it| *it == wanted)?, y)))
    }

    fn neighbours(&self, (x, y): At) -> [(u8, At); 4] {
        let (width, height) = (self.0[0].len(), self.0.len());
        [
            (LEFT, ((x + width - 1) % width, y)),
            (RIGHT, ((x + 1) % width, y)),
            (UP, (x, (y + height - 1) % height)),
            (DOWN, (x, (y + 1) % height)),
        ]
    }

    fn is_safe(&self, at: At) -> bool {
        let has_cat = self.neighbours(at).iter().any(|(_, next)| "HTGK".contains(self.letter(*next)));
        " .*htgk".contains(self.letter(at)) && !has_cat
    }

    /// The first move of the shortest safe way to something worth points, or else any safe move.
    fn choose(&self, mouse: char) -> u8 {
        let steps = self.find(mouse).into_iter().flat_map(|at| self.neighbours(at));
        let mut open: VecDeque<_> = steps.filter(|(_, at)| self.is_safe(*at)).collect();
        let (escape, mut seen) = (open.front().map_or(0, |(first, _)| *first), BTreeSet::new());
        while let Some((first, at)) = open.pop_front() {
            if self.letter(at) != ' ' {
                return first;
            }
            let further = self.neighbours(at).into_iter().map(|(_, next)| (first, next));
            open.extend(further.filter(|(_, next)| self.is_safe(*next) && seen.insert(*next)));
        }
        escape
    }
}

/// Plays a maze until it is cleared, and gives the cycles of each tick in which the animals ran.
fn clear(game: &Game, build: &rockfall::codegen::Build, level: usize, players: usize) -> Vec<u64> {
    let var = |name: &str| game.variable(name).unwrap();
    let mut both = game.lockstep(build, level as u32).unwrap();
    both.set_var(var("round"), level as u32).unwrap();
    (1..=players).for_each(|player| both.set_var(var(&format!("lives[{player}]")), 9).unwrap());
    both.load(level, 0).unwrap();
    let mut cycles = Vec::new();
    for _ in 0..1000 {
        let world = &both.world;
        if world.var(var("food_left")) == 0 {
            return cycles;
        }
        let maze =
            Maze(game.map(world.cells(), world.width()).lines().map(|row| row.chars().collect()).collect());
        let is_running = world.var(var("phase")) == 0;
        let input = both.hold(Input::of_stick(0, maze.choose('1')) | Input::of_stick(1, maze.choose('2')));
        let spent = both.tick(input).unwrap();
        cycles.extend(is_running.then_some(spent));
    }
    panic!("{players} did not clear maze {}", level + 1);
}

#[test]
fn every_maze_can_be_cleared_within_the_budget_of_cycles() {
    let game = Game::open("chase").unwrap();
    let build = game.build().unwrap();
    for players in [1, 2] {
        let mazes = 0..game.program.levels.len();
        let ticks: Vec<u64> = mazes.flat_map(|level| clear(&game, &build, level, players)).collect();
        let (mean, worst) = (ticks.iter().sum::<u64>() / ticks.len() as u64, ticks.iter().max().unwrap());
        println!("{players} playing: {} ticks, mean {mean}, worst {worst}", ticks.len());
        assert!(*worst <= BUDGET, "{worst}");
    }
}
