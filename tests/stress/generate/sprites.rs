//! Random `glide` and `sprite` declarations.

use super::{Game, block};

impl Game {
    /// `shared` is empty in a hires game. `tiled` are the elements that have a tile.
    pub(super) fn sprites(
        &self,
        shared: &[usize],
        ink: usize,
        tiled: &[&String],
        may_change: bool,
    ) -> Vec<String> {
        let mut out = Vec::new();
        // Sprites with colours of their own cannot go with moving tiles.
        let others = Vec::from_iter(shared.iter().map(|_| self.dice.below(16)));
        let shared = if tiled.is_empty() { &others } else { shared };
        let mut model = None;
        for element in self.elements.iter().skip(1).rev().take(4).filter(|_| self.dice.percent(70)) {
            let (name, ticks) = (&element.name, self.dice.pick(&[1, 1, 2, 3]));
            let over =
                if self.layers == 0 { format!(" over {}", self.elements[0].name) } else { String::new() };
            out.push(format!("«glide»glide {name}{over} every {ticks}"));
            let own = self.dice.pick(&[ink, self.dice.below(16)]);
            if tiled.contains(&name) && self.dice.percent(60) {
                continue;
            } else if let Some(model) = model.filter(|_| self.dice.percent(30)) {
                out.push(format!("«sprite like»sprite {name} like {model}"));
                continue;
            }
            let ways = ["", " going left", " going up", " going right", " going down"];
            for going in self.dice.some(&ways, self.dice.between(1, 3)) {
                out.push(format!("«sprite»sprite {name}{going} {}", self.sprite_art(shared, own)));
            }
            for _ in 0..if may_change { self.dice.below(3) } else { 0 } {
                let art = self.sprite_art(shared, self.dice.below(16));
                // A number of its own keeps two conditions from being the same.
                let condition = format!("{} and clock != {}", self.shown_when(), out.len());
                out.push(format!("«sprite on a condition»sprite {name} if {condition} {art}"));
            }
            model = Some(name);
        }
        out
    }

    fn sprite_art(&self, shared: &[usize], own: usize) -> String {
        let colours = [&[own], shared].concat();
        let pixel = || match self.dice.percent(30) {
            true => ".".into(),
            false => format!("{:x}", self.dice.pick(&colours)),
        };
        let width = self.dice.between(1, if shared.is_empty() { 24 } else { 12 });
        let row = || format!("|{}|", self.several(width, width, "", pixel));
        let frames = self.dice.pick(&[1, 1, 2, 3]);
        block(&self.several(1, 21, "\n", || self.several(frames, frames, " ", row)))
    }
}
