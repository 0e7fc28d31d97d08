//! Tells which ways the compiler chose for a game's `together` rules.

use crate::codegen::Build;
use serde_json::Value;
use std::fmt::Write;

/// How a build's statistics begin the name of each way.
const PREFIX: &str = "cell codes that step by ";

/// Each way, and how many cell codes go it.
pub struct Ways(Vec<(&'static str, usize)>);

impl Ways {
    pub fn of(build: &Build) -> Ways {
        let way = |(name, codes): (&&'static str, &usize)| Some((name.strip_prefix(PREFIX)?, *codes));
        Ways(build.statistics.iter().filter_map(way).collect())
    }

    pub fn text(&self) -> String {
        let mut text = String::from(if self.0.is_empty() { "" } else { "\nThe `together` rules step:\n" });
        for (way, codes) in &self.0 {
            let _ = writeln!(text, "  by {way}, for {codes} cell code{}", if *codes == 1 { "" } else { "s" });
        }
        text
    }

    pub fn json(&self) -> Value {
        self.0.iter().map(|(way, codes)| (way.replace(' ', "_"), *codes)).collect()
    }
}
