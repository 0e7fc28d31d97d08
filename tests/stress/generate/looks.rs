//! Random displays, tiles and screens.

use super::{Game, Scope, block};

impl Game {
    pub(super) fn looks(&self) -> Vec<String> {
        // Each letter is a tile, and there can be only 63 large ones.
        let size = if self.letters.len() < 56 { self.dice.pick(&[8, 16]) } else { 8 };
        let hires = self.dice.percent(30);
        let [background, one, two, ink] = [16, 16, 16, 8].map(|colours| self.dice.below(colours));
        let mut settings = vec![format!("tiles {size}\nbackground {background}\nshared {one}, {two}")];
        let is_large = self.sizes.iter().any(|(width, height)| width * size > 320 || height * size > 192);
        let mut maybe =
            |chance, setting: String| settings.extend(self.dice.percent(chance).then_some(setting));
        maybe(if hires { 100 } else { 0 }, "«hires»hires".into());
        maybe(if is_large { 85 } else { 25 }, format!("«follow»follow {}", self.followed()));
        maybe(40, format!("«ink»ink {ink}"));
        maybe(70, format!("«rate»rate {}", self.dice.pick(&[5, 12, 25, 50])));
        let has_pages = self.dice.percent(35);
        match has_pages && self.dice.percent(70) {
            true => maybe(100, format!("«status»status {}", block(&self.page_lines(3).join("\n")))),
            false => maybe(30, format!("«status»status {} {}", self.text(), self.dice.between(1, 15))),
        }
        maybe(10, "«pause»pause \"WAIT\"".into());
        let mut out = vec![format!("display {}", block(&settings.join("\n")))];
        out.extend(self.page_declarations().into_iter().filter(|_| has_pages));

        let (width, shared) = if hires { (size, vec![]) } else { (size / 2, vec![one, two]) };
        let (mut model, mut tiled, glides) = (None, Vec::new(), self.dice.percent(40));
        for element in
            self.elements.iter().take(6).filter(|_| self.dice.percent(if self.layers > 0 { 75 } else { 35 }))
        {
            tiled.push(&element.name);
            let own = self.dice.pick(&[ink, self.dice.below(if hires { 16 } else { 8 })]);
            if let Some(model) = model.filter(|_| self.dice.percent(30)) {
                out.push(format!("«like»tile {} like {model} colour {own}", element.name));
                continue;
            }
            let colours = [&[background, own], &shared[..]].concat();
            let pixel = || match self.layers > 0 && self.dice.percent(50) {
                true => ".".into(),
                false => format!("{:x}", self.dice.pick(&colours)),
            };
            let row = || format!("|{}|", self.several(width, width, "", pixel));
            // Each look of the ground makes one more for all that stands on it.
            let (joins, ways): (_, usize) = match self.dice.below(if self.layers > 0 { 16 } else { 12 }) {
                0 => (format!("«joins»joins {} along [down]", element.name), 2),
                1 if self.layers == 0 => (format!("«joins»joins {} | {}", element.name, self.followed()), 16),
                _ => (String::new(), 1),
            };
            let art = |frames: usize| {
                block(
                    &self.several(size, size, "\n", || self.several(ways * frames, ways * frames, " ", row)),
                )
            };
            let changes = has_pages && self.dice.percent(40);
            // A tile that changes cannot have 3 frames, even from a layer under it, nor 4 beside sprites.
            let most = if !has_pages {
                3
            } else if glides {
                2
            } else {
                4
            };
            let frames = self.dice.pick(&[1, 1, 2, most]);
            let mark = if frames > 1 { "«animated tile»" } else { "«tile»" };
            out.push(format!("{mark}tile {} {joins} {}", element.name, art(frames)));
            if changes {
                let other = art(self.dice.pick(&[1, 2]));
                out.push(format!(
                    "«tile on a condition»tile {} if {} {other}",
                    element.name,
                    self.shown_when()
                ));
            }
            model = Some(&element.name);
        }
        out.extend((0..self.screens).map(|index| self.screen(index, has_pages)));
        if glides {
            out.extend(self.sprites(&shared, ink, &tiled, has_pages));
        }
        out
    }

    /// An element that is written often enough for the view to move.
    fn followed(&self) -> &str {
        &self.elements[self.elements.len() - 1].name
    }

    /// Lines for `before tick` that move the view and change colours.
    pub(super) fn changes_of_look(&self) -> Vec<String> {
        let (width, height) = self.dice.pick(&self.sizes);
        let vars = [
            ("view_left", width),
            ("view_top", height),
            ("view_width", width),
            ("view_height", height),
            ("ink_colour", 16),
            ("background_colour", 16),
            ("shared_colour_1", 16),
        ];
        let vars = self.dice.some(&vars, self.dice.pick(&[0, 0, 0, 1, 2, 4]));
        let change = |(name, bound): (&str, usize)| {
            let period = self.dice.between(3, 15);
            format!("«change of view or colour»every {period} -> {name} = clock mod {}; continue", bound + 1)
        };
        let (across, down) = (self.dice.pick(&[1, 2, 3]), self.dice.pick(&[1, 2, 3]));
        let walk = format!(
            "trail += 1; cell(trail * 2 / {across} mod width, trail * 2 / {down} mod height) = {}",
            self.followed()
        );
        let walks = self.dice.percent(if self.longest_side() > 12 { 50 } else { 5 });
        vars.into_iter().map(change).chain(walks.then_some(walk)).collect()
    }

    fn text(&self) -> String {
        let var = self.number_var().name;
        let part =
            || self.dice.pick(&["{clock}", "{name}", "Höhle", "{level:1}", &format!("{{{var}}}")]).into();
        format!("\"{}\"", self.several(1, 4, " ", part))
    }

    fn screen(&self, index: usize, has_pages: bool) -> String {
        if has_pages && self.dice.percent(70) {
            let lines = [self.page_lines(16), vec![self.page_control()]].concat();
            return format!("«page»screen Page{index} {}", block(&lines.join("\n")));
        }
        let mut lines = vec![format!("row {} {} {}", self.dice.below(12), self.text(), self.dice.below(8))];
        if self.dice.percent(50) {
            let letters = self.several(1, 20, "", || self.dice.pick(&self.letters).into());
            lines.push(format!("row {} tiles \"{letters}\"", self.dice.between(12, 23)));
        }
        if self.dice.percent(80) {
            let scope = Scope { screen: true, wild: true, budget: 20, depth: 1, ..Scope::default() };
            let leave = self.dice.pick(&["play", "resume"]);
            let rules = self.rules(&scope, 3).replacen('{', &format!("{{\n    pressed(fire) -> {leave}"), 1);
            lines.push(format!("tick {rules}"));
        }
        format!("«screen»screen Page{index} {}", block(&lines.join("\n")))
    }
}
