//! The world stays alive by itself, and rewards a player who looks for food.

use super::{bot, count, game, is_alive};
use rockfall::moves::{FIRE, RIGHT};
use rockfall::rules::interpreter::Observer;
use rockfall::rules::program::{CellSet, Code};
use rockfall::{Game, World};
use std::collections::BTreeSet;

const SEEDS: u32 = 20;
const TICKS: usize = 100_000;
const PLANTS: [&str; 7] = ["Mushroom", "Lichen", "Grass", "Stalk", "WateredStalk", "Root", "Fruit"];

/// Every cell code that the rules have written.
#[derive(Default)]
struct Written(CellSet);

impl Observer for Written {
    fn wrote(&mut self, _: (usize, usize), code: Code) {
        self.0 = self.0 | CellSet::of(code);
    }
}

fn elements(game: &Game, codes: CellSet) -> BTreeSet<&str> {
    codes.iter().map(|code| game.program.codes[code.index()].element.as_str()).collect()
}

/// Checks each tenth of a run with no player, and gives all that the world held or made.
fn leave_alone(game: &Game, seed: u32) -> CellSet {
    let mut world = game.start(seed).unwrap();
    let mut seen = CellSet::from_iter(world.cells().iter().copied());
    for tenth in 1..=10 {
        let mut written = Written::default();
        (0..TICKS / 10).for_each(|_| world.tick_observed(0, &mut written));
        let place = format!("on seed {seed} at tenth {tenth}:\n{}", game.map(world.cells(), world.width()));
        let percent = |elements| 100.0 * count(&world, elements) as f64 / world.cells().len() as f64;
        assert!(percent(&["Air"]) >= 20.0, "too little air {place}");
        assert!((1.0..=30.0).contains(&percent(&["Water", "DenseWater"])), "drought or flood {place}");
        assert!(count(&world, &PLANTS) >= 10, "too few plants {place}");
        assert!(elements(game, written.0).contains("Eater"), "no eater has moved {place}");
        seen = seen | written.0;
    }
    seen
}

#[test]
fn left_alone_the_world_stays_alive_and_makes_every_natural_element() {
    let game = &game();
    let seen = std::thread::scope(|scope| {
        let runs = Vec::from_iter((1..=SEEDS).map(|seed| scope.spawn(move || leave_alone(game, seed))));
        runs.into_iter().fold(CellSet::EMPTY, |seen, run| seen | run.join().unwrap())
    });
    let all = elements(game, CellSet::all(game.program.codes.len()));
    assert_eq!(Vec::from_iter(&all - &elements(game, seen)), ["Bomb", "Can", "Human"]);
}

/// The median length of a life, in ticks, that starts in a world of this age.
fn median_life(game: &Game, age: usize, player: impl Fn(&World) -> u8) -> usize {
    const LONG_ENOUGH: usize = 4_000;
    let life = |seed| {
        let mut world = game.start(seed).unwrap();
        (0..age).for_each(|_| world.tick(0));
        for _ in 0..world.width() {
            world.tick(FIRE);
            if is_alive(&world) {
                break;
            }
            world.tick(RIGHT);
        }
        assert!(is_alive(&world), "there is no place to incarnate on seed {seed}");
        let lives_on = |_: &usize| {
            world.tick(player(&world));
            is_alive(&world)
        };
        (0..LONG_ENOUGH).take_while(lives_on).count()
    };
    let mut lives = Vec::from_iter((1..=21).map(life));
    lives.sort_unstable();
    lives[lives.len() / 2]
}

#[test]
fn a_forager_lives_twice_as_long_as_a_player_who_stands_still() {
    let game = game();
    let energy = game.variable("energy").unwrap();
    for age in [0, 5_000] {
        let still = median_life(&game, age, |_| 0);
        let forager = median_life(&game, age, |world| bot::forage(world, world.var(energy)));
        println!("in a world of {age} ticks: {still} standing still, {forager} foraging");
        assert!(forager >= 2 * still, "{forager} ticks against {still}, in a world of {age} ticks");
    }
}
