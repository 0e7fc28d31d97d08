//! Warns of rules that nothing leads to.

use crate::analysis::Symbol;
use crate::check::names::{Meaning, Names};
use crate::check::report::Report;
use crate::check::value::Piece;
use crate::syntax::Tree;
use crate::syntax::ast::{Decl, Element};
use std::collections::BTreeSet;

/// The symbols begin with the game's own names.
pub fn unused(tree: &Tree, names: &Names, symbols: &[Symbol], report: &mut Report) {
    let mut heads = BTreeSet::new();
    for declaration in &tree.declarations {
        if let Decl::Element(Element { blocks, .. }) | Decl::For { blocks, .. } = &declaration.decl {
            heads.extend(blocks.iter().map(|block| block.kind.span));
        }
    }
    for (global, symbol) in names.globals.iter().zip(symbols) {
        let name = global.name;
        let is_used = symbol.mentions.iter().any(|span| *span != global.span && !heads.contains(span));
        let first_block = symbol.mentions.iter().find(|span| heads.contains(span));
        if is_used {
            continue;
        }
        if let (Meaning::Pass(_), Some(block)) = (global.meaning, first_block) {
            let hint =
                format!("write `run {name}` in a rule, or `after tick {{ everywhere running {name} }}`");
            report.warning(
                *block,
                format!("these rules can never fire: nothing runs the pass `{name}`"),
                hint,
            );
        }
        if let Meaning::Music(Piece::Tune, _) = global.meaning {
            let hint = format!("write `music {name}` in a rule or a screen");
            report.warning(global.span, "nothing plays this tune", hint);
        }
        if let Meaning::Screen(1..) = global.meaning {
            let hint = format!("write `show {name}` in a rule; only the first screen shows at power-on");
            report.warning(global.span, "nothing shows this screen", hint);
        }
    }
}
