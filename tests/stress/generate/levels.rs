//! Random sizes and maps.

use super::{Dice, Game, block};

/// Mostly small, for speed; now and then as narrow, as wide or as large as a level can be.
pub fn sizes(dice: &Dice) -> Vec<(usize, usize)> {
    let first = match dice.below(200) {
        0 => dice.pick(&[(128, 128), (127, 129), (256, 64), (1024, 16), (16, 1024), (4096, 1), (1, 1500)]),
        1..=5 => (dice.between(240, 270), dice.between(1, 4)),
        6..=10 => (dice.between(1, 4), dice.between(240, 270)),
        11..=17 => (dice.between(110, 135), dice.between(1, 5)),
        18..=29 | 46..=57 => (dice.between(15, 70), dice.between(5, 30)),
        30..=37 => (1, dice.between(1, 12)),
        38..=45 => (dice.between(1, 20), 1),
        _ => (dice.between(2, 18), dice.between(2, 10)),
    };
    let others = (0..dice.pick(&[0, 0, 1, 2])).map(|_| match dice.below(3) {
        0 => first,
        _ => (dice.between(1, first.0), dice.between(1, first.1)),
    });
    let sizes: Vec<_> = others.chain([first]).collect();
    dice.some(&sizes, sizes.len())
}

impl Game {
    pub(super) fn levels(&self) -> Vec<String> {
        // A border that every level shares lets a back end prove that the edge is out of reach.
        let border =
            self.dice.percent(30).then(|| self.dice.pick(&[self.letters[1], self.dice.pick(&self.letters)]));
        let level = |(index, &(width, height)): (usize, &(usize, usize))| {
            let vars = self.vars.iter().filter(|var| var.name.starts_with("var") && self.dice.percent(20));
            let mut lines: Vec<_> = vars
                .map(|var| format!("«level value»{} = {}", var.name, self.fixed_value(var.kind)))
                .collect();
            lines.extend(self.wrap_line());
            match self.dice.percent(4) {
                true => lines.push(format!("«size»size {width}, {height}")),
                false => lines.extend(self.map(width, height, border)),
            }
            let shape = match (width, height) {
                _ if width * height > 16_000 => "«world of over 16,000 cells»",
                (1, _) | (_, 1) => "«world one cell wide or high»",
                (256.., _) => "«world over 255 wide»",
                (_, 256..) => "«world over 255 high»",
                _ => "",
            };
            let edges = if border.is_some() { "«closed border»" } else { "«open edges»" };
            format!("{shape}{edges}level \"L{index}\" {}", block(&lines.join("\n")))
        };
        self.sizes.iter().enumerate().map(level).chain(self.restarts()).collect()
    }

    /// Now and then, a `start` that passes over the first few loads.
    fn restarts(&self) -> Vec<String> {
        if !self.dice.percent(10) {
            return Vec::new();
        }
        let rule = format!("restarts < {} -> restarts += 1; level += 1; play", self.dice.pick(&[1, 3, 20]));
        vec!["keep restarts: 0..99".into(), format!("«start that asks for play»start {}", block(&rule))]
    }

    /// A rule test, which has a world of its own and sets a variable while cells sleep.
    pub(super) fn test(&self) -> String {
        let (width, height) = self.dice.pick(&self.sizes);
        let picture = self.map(self.dice.between(1, width.min(9)), self.dice.between(1, height.min(6)), None);
        let picture: Vec<_> = self.wrap_line().into_iter().chain(picture).collect();
        let var = self.dice.pick(&self.vars);
        let past_the_last = self.dice.pick(&["", "", "; level = 9", "; difficulty = 3"]);
        let set = format!("{} = {}{past_the_last}", var.name, self.fixed_value(var.kind));
        format!(
            "«test»test \"T\" {}",
            block(&format!("{}\nticks 5\n{set}\nmoves \"r2 U .3\"\nexpect true", picture.join("\n")))
        )
    }

    fn map(&self, width: usize, height: usize, border: Option<char>) -> Vec<String> {
        let density = if width * height > 2000 { 3 } else { self.dice.pick(&[10, 30, 50, 50, 70, 100]) };
        let letter = |x: usize, y: usize| match border {
            Some(border) if x == 0 || y == 0 || x + 1 == width || y + 1 == height => border,
            _ if self.dice.percent(density) => self.dice.pick(&self.letters),
            _ => self.letters[0],
        };
        (0..height).map(|y| format!("|{}|", (0..width).map(|x| letter(x, y)).collect::<String>())).collect()
    }
}
