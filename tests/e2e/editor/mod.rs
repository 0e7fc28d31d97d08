//! `rockfall fmt` and `rockfall lsp`.

mod fmt;
mod lsp;
