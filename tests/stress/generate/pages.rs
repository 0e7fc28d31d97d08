//! Random text that needs a page: placed, coloured, conditional, with menus, initials and glyphs of its own.

use super::{Game, block};

impl Game {
    /// Declarations that the lines use.
    pub(super) fn page_declarations(&self) -> Vec<String> {
        let glyph = |_| {
            let row = || format!("|{}|", self.several(8, 8, "", || self.dice.pick(&[".", "#"]).into()));
            self.several(7, 8, "\n", row)
        };
        let font = self.dice.percent(20).then(|| {
            format!("«font»font \"ö1e\" {}", block(&Vec::from_iter((0..3).map(glyph)).join("\n\n")))
        });
        ["const phrases = [\"\", \"one\", \"two & 3\"]".into(), "keep signer: initials = \"Z.A\"".into()]
            .into_iter()
            .chain(font)
            .collect()
    }

    /// Lines for some of the first `rows` rows. Each leaves room for a large tile under it.
    pub(super) fn page_lines(&self, rows: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for row in (0..rows).step_by(2).filter(|row| *row == 0 || self.dice.percent(40)) {
            let places: &[&str] =
                self.dice.pick(&[&[""][..], &["from 0"], &["to 39"], &["from 1 to 19", "from 20"]]);
            for place in places {
                lines.push(format!("row {row} {place} {}", self.page_line()));
            }
            if self.dice.percent(30) {
                let (from, line) = (self.dice.below(20), self.page_text());
                lines.push(format!("row {row} from {from} {line} if {}", self.shown_when()));
            }
        }
        lines
    }

    /// A `menu` or an `enter` for the last rows of a screen, which leads on.
    pub(super) fn page_control(&self) -> String {
        if self.dice.percent(40) {
            return "row 22 enter signer -> play".into();
        }
        let items = [
            format!("row 18 {} -> play", self.page_line()),
            format!("row 20 {} {{ pressed(left) -> signer += 33 }}", self.page_line()),
            "row 22 \"GO\" -> resume".into(),
        ];
        format!("menu {} {}", self.dice.between(1, 7), block(&items.join("\n")))
    }

    /// A condition that a text or a tile can follow.
    pub(super) fn shown_when(&self) -> String {
        let var = self.dice.pick(&["clock".into(), "signer".into(), self.number_var().name]);
        format!("{var} mod {} < {}", self.dice.between(3, 7), self.dice.between(1, 2))
    }

    fn page_line(&self) -> String {
        let line = self.page_text();
        if self.dice.percent(30) { format!("{line} if {}", self.shown_when()) } else { line }
    }

    /// At most 19 characters, and a colour.
    fn page_text(&self) -> String {
        let var = self.number_var().name;
        let element = || &self.elements[self.dice.below(self.elements.len())].name;
        let colour = || match self.dice.percent(50) {
            true => self.dice.between(1, 7).to_string(),
            false => format!("if {} then 1 else {}", self.shown_when(), self.dice.between(2, 7)),
        };
        let part = || match self.dice.below(10) {
            0 => format!("{{{var}:_}}"),
            1 => format!("{{{var} / 3 + 1:_{}}}", self.dice.between(1, 8)),
            2 => format!("{{{var} mod 1000:{}}}", self.dice.between(1, 4)),
            3 => "{phrases[clock mod 4]}".into(),
            4 => format!("{{tile {}}}", element()),
            5 => format!("{{tile if {} then {} else {}}}", self.shown_when(), element(), element()),
            6 => format!("{{colour {}}}x", colour()),
            _ => self.dice.pick(&["{signer}", "Höhle", "{width:_} {height:_}", "{clock mod 2 == 0}"]).into(),
        };
        format!("\"{}\" {}", self.several(1, 2, " ", part), colour())
    }
}
