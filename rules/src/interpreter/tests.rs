use super::*;

#[test]
fn the_generator_repeats_only_after_every_state() {
    let mut random = Random::from_state([1, 0, 0]);
    let period = (1..).find(|_| {
        random.draw();
        random.state()[..2] == [1, 0]
    });
    assert_eq!(period, Some(65_535));
}

#[test]
fn the_first_draws_are_as_specified() {
    // x = 1 becomes 0x81, then 0x81, then 0x8181; c becomes 1.
    let mut random = Random::from_state([1, 0, 0]);
    assert_eq!(random.draw(), 0x80);
    assert_eq!(random.state(), [0x81, 0x81, 1]);
}
