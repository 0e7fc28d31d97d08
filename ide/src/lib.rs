//! What an editor needs of a game, as plain functions: files in, answers out. It knows no protocol and no disk.
//!
//! ```
//! let text = "element Rock 'o'\nedge Rock";
//! let game = rockfall_ide::Snapshot::new(&mut &[("game.rules", text)][..], "game.rules");
//! let declared = game.definition("game.rules", text.len()).unwrap();
//! assert_eq!(declared.bytes, 8..12);
//! ```

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod complete;
mod drawings;
mod format;
mod hover;
mod navigate;
mod snapshot;
mod tokens;

pub use complete::{Completion, CompletionKind};
pub use drawings::{Drawing, Edit};
pub use format::format;
pub use hover::{Hover, RuleCost};
pub use navigate::Heading;
pub use snapshot::{Place, Problem, Snapshot};
