use super::promises;
use std::collections::BTreeSet;
use std::process::Command;

const RELEASED: &str = "
    mod inner { pub struct Span(pub u32); }
    pub use inner::Span;
    #[derive(Clone)] pub struct Open { pub size: u8 }
    pub struct Sealed { secret: u8 }
    pub enum Kind { Plain, Boxed { size: u8 } }
    pub trait Files { fn read(&self); }
    pub mod deep { pub fn locate(at: u8) -> crate::Span { crate::Span(0) } }
";

fn api(source: &str) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sample.rs"), source).unwrap();
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.args("sample.rs --edition 2024 -Z unstable-options --output-format json -o .".split(' '));
    assert!(rustdoc.env("RUSTC_BOOTSTRAP", "1").current_dir(&folder).status().unwrap().success());
    promises(&folder.path().join("sample.json")).unwrap()
}

fn is_kept_after(from: &str, to: &str) -> bool {
    assert!(RELEASED.contains(from), "{from}");
    api(RELEASED).is_subset(&api(&RELEASED.replace(from, to)))
}

#[test]
fn each_kind_of_break_is_found() {
    for (from, to) in [
        ("pub fn locate", "fn locate"),
        ("pub mod deep", "pub mod deeper"),
        ("at: u8", "at: u16"),
        ("Plain,", "Plain, Fancy,"),
        ("Boxed { size: u8 }", "Boxed { size: u8, more: u8 }"),
        ("pub size: u8", "pub size: u8, pub more: u8"),
        ("pub size: u8", "pub size: u8, more: u8"),
        ("pub enum", "#[non_exhaustive] pub enum"),
        ("#[derive(Clone)]", ""),
        ("secret: u8", "secret: std::rc::Rc<u8>"),
        ("fn read(&self);", "fn read(&self); fn write(&self);"),
    ] {
        assert!(!is_kept_after(from, to), "{from} -> {to}");
    }
}

#[test]
fn growth_and_private_changes_pass() {
    for (from, to) in [
        ("pub trait", "pub fn more() {} pub trait"),
        ("inner", "elsewhere"),
        ("at: u8", "place: u8"),
        ("secret: u8", "secret: u8, more: u8"),
        ("fn read(&self);", "fn read(&self); fn write(&self) {}"),
    ] {
        assert!(is_kept_after(from, to), "{from} -> {to}");
    }
}
