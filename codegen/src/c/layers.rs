//! The C interface to cells. In a game with layers, it turns the spread world back into one code a cell.

use super::Generator;
use super::file::braces;
use rockfall_rules::blueprint::Layers;
use rockfall_rules::program::{CellSet, Code};

impl Generator<'_> {
    /// What layers add to the interface.
    pub(super) fn layer_interface(&self) -> String {
        let declare =
            |layers: &Layers| include_str!("layers.h").replace("COUNT", &layers.count().to_string());
        self.layers.map_or(String::new(), |layers| format!("\n{}", declare(layers)))
    }

    /// The functions that give the level's size and reach its cells.
    pub(super) fn cell_access(&mut self) -> String {
        let Some(layers) = self.layers else { return include_str!("cells.c").into() };
        let stack = |code: Code| braces(layers.stack(code).into_iter().map(|part| self.code(part)));
        let stacks: Vec<String> = CellSet::all(self.program.codes.len()).iter().map(stack).collect();
        let empties = braces((0..layers.count()).map(|layer| self.code(layers.empty(layer))));
        include_str!("layers.c")
            .replace("STACKS", &stacks.join(",\n    "))
            .replace("EMPTIES", &empties)
            .replace("    LEGENDS\n", &self.legends(layers))
    }

    /// A line for each stack that has a letter.
    fn legends(&mut self, layers: &Layers) -> String {
        let mut lines = String::new();
        for (code, parts) in layers.printed() {
            let mut tests = vec![format!("top <= {}", parts[0].0)];
            for (layer, cells) in parts {
                tests.push(format!("IN_CLASS_{}(stack[{layer}])", self.class(*cells)));
            }
            lines += &format!("    if ({}) return {};\n", tests.join(" && "), self.code(code));
        }
        lines
    }
}
