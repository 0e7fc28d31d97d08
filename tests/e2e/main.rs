//! End-to-end tests. They are modules of one binary, because linking is slow.

mod listing;
mod support;
