//! What both back ends do with `together` rules before anything else.

use rockfall_rules::Blueprint;
use rockfall_rules::program::{Slot, Stmt};

/// A game's `together` rules, as code that changes no cell: it leaves what the cell becomes in a slot.
pub struct Deciding {
    /// One that no other code uses. It must hold the cell's own code beforehand.
    pub slot: Slot,
    /// By cell code.
    pub bodies: Vec<Vec<Stmt>>,
}

impl Deciding {
    pub fn of(program: &Blueprint) -> Option<Deciding> {
        let (pass, slot) = (program.additions().together?, Slot(program.slots));
        let bodies = program.passes[pass.0].bodies.iter().map(|body| hold_writes(body, slot)).collect();
        Some(Deciding { slot, bodies })
    }
}

/// The checker allows no write but to the cell itself, and so none inside `at` or a walk.
fn hold_writes(code: &[Stmt], slot: Slot) -> Vec<Stmt> {
    let mut code = code.to_vec();
    for stmt in &mut code {
        if let Stmt::Write(_, cell) = stmt {
            *stmt = Stmt::Hold(slot, cell.clone());
        } else if let Stmt::If { then: inner, .. } | Stmt::Block(_, inner) | Stmt::Loop(_, inner) = stmt {
            *inner = hold_writes(inner, slot);
        }
    }
    code
}
