//! Writes in a game with layers: a cell goes to the layer of its element, and `Nothing` to that of the place.

use super::Lowering;
use crate::Span;
use crate::check::value::Checked;
use crate::check::{build, layers};
use crate::program::*;

impl Lowering<'_, '_> {
    /// An action's write to a place.
    pub(super) fn put(&mut self, place: Place, cell: Cell, span: Span) -> Checked<Vec<Stmt>> {
        let (named, targets) = (self.eval.layer_of_place(&place), self.layers_of(&cell));
        if let Some(other) = targets.iter().find(|layer| **layer != named && layers::pinned(&place).is_some())
        {
            let (named, other) = (self.eval.layer_name(named), self.eval.layer_name(*other));
            let hint = "leave the layer out of the place; to move what is on another layer, use `at here.layer { … }`";
            return self.eval.error(span, format!("this puts something of {other} on {named}"), hint);
        }
        let Cell::Pick(key, table) = &cell else {
            return self.put_on(place, targets.first().copied().unwrap_or(named), cell, span);
        };
        if let [only] = targets[..] {
            return self.put_on(place, only, cell, span);
        }
        // A cell that is picked at run time, of several layers.
        let layer_of = |code: Code| self.eval.layers_among(CellSet::of(code)).pop().unwrap_or(named);
        let entries: Vec<Option<usize>> = table.iter().map(|entry| entry.map(layer_of)).collect();
        let (done, mut code) = (self.eval.new_label(), Vec::new());
        for layer in entries.iter().flatten().copied().collect::<std::collections::BTreeSet<_>>() {
            let chosen: Vec<_> = entries.iter().map(|entry| entry.map(|entry| entry == layer)).collect();
            let part =
                table.iter().zip(&chosen).map(|(entry, chosen)| entry.filter(|_| *chosen == Some(true)));
            let write = self.put_on(place.clone(), layer, Cell::Pick(key.clone(), part.collect()), span)?;
            let then = write.into_iter().chain([Stmt::Leave(done)]).collect();
            code.extend(build::guarded(vec![build::key_in(key.clone(), &chosen)], then, None));
        }
        Ok(build::block(done, code))
    }

    /// Refuses a `swap` that would leave its layer.
    pub(super) fn allow_swap(&mut self, with: &Place, cell: &Cell, span: Span) -> Checked<()> {
        let own = self.eval.own_layer();
        match self.layers_of(cell).into_iter().chain(layers::pinned(with)).find(|layer| *layer != own) {
            None => Ok(()),
            Some(other) => {
                let (own, other) = (self.eval.layer_name(own), self.eval.layer_name(other));
                let hint = "things change places within their layer; for another, use `at here.layer { … }`";
                self.eval.error(span, format!("this swaps between {own} and {other}"), hint)
            }
        }
    }

    /// The layers that a cell can be of. `Nothing` is of none, and so is any cell in a game without layers.
    fn layers_of(&self, cell: &Cell) -> Vec<usize> {
        self.eval.layers_among(match cell {
            Cell::Const(code) => CellSet::of(*code),
            Cell::Pick(_, table) => table.iter().flatten().copied().collect(),
            Cell::Copy(Source::At(place)) => self.eval.possible_at(place),
            Cell::Copy(Source::Held(_)) => CellSet::EMPTY,
        })
    }

    fn put_on(&mut self, place: Place, layer: usize, cell: Cell, span: Span) -> Checked<Vec<Stmt>> {
        let place =
            if layer == self.eval.layer_of_place(&place) { place } else { layers::pin(&place, layer) };
        self.allow_write(&place, span)?;
        let Some(layers) = self.eval.layers() else { return Ok(self.write(place, cell)) };
        let settle = |code: Code| if code == layers.nothing { layers.empty(layer) } else { code };
        let cell = match cell {
            Cell::Const(code) => Cell::Const(settle(code)),
            Cell::Pick(key, table) => {
                build::picked_cell(key, table.into_iter().map(|it| it.map(settle)).collect())
            }
            copy @ Cell::Copy(_) => copy,
        };
        Ok(self.write(place, cell))
    }
}
