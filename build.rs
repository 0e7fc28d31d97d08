//! Compiles every game in `games/`, so that a broken one fails the build, and embeds its files, so that an
//! installed `rockfall` needs none of the checkout.

use rockfall_rules::{Blueprint, Compiled, Diagnostic, Sources};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=games");
    // The tests of the C back end ask the cc crate for this machine's compiler.
    println!("cargo::rustc-env=ROCKFALL_TARGET={}", std::env::var("TARGET")?);
    let games = Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("games");
    let mut table = String::from("&[\n");
    for folder in entries(&games)?.into_iter().filter(|path| path.is_dir()) {
        let name = folder.strip_prefix(&games)?.display().to_string();
        writeln!(table, "Bundled {{ name: {name:?}, files: &[")?;
        let mut contents = Vec::new();
        for path in files(&folder)? {
            let relative = path.strip_prefix(&folder)?.display().to_string().replace('\\', "/");
            writeln!(table, "({relative:?}, include_bytes!({path:?})),")?;
            contents.push((relative, std::fs::read(path)?));
        }
        if let Err(errors) = compile(&contents) {
            eprintln!("{errors}");
            return Err(format!("games/{name} does not compile").into());
        }
        table.push_str("] },\n");
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("games.rs"), table + "]\n")?)
}

/// Takes a game, as pairs of path and content, through the checker and the 6502 back end.
fn compile(files: &[(String, Vec<u8>)]) -> Result<(), String> {
    let files: Vec<_> = files.iter().map(|(path, content)| (path.as_str(), content)).collect();
    let mut sources = Sources::default();
    let Compiled { program, diagnostics } =
        rockfall_rules::compile(&mut &files[..], "game.rules", &mut sources);
    let blueprint = program.map(|program| Blueprint::new(program, &sources)).ok_or(diagnostics);
    let built = blueprint.and_then(|it| rockfall_codegen::build_blueprint(&it, &Default::default()));
    let render = |diagnostic: &Diagnostic| diagnostic.render(&sources, false) + "\n";
    built.map(drop).map_err(|diagnostics| diagnostics.iter().map(render).collect())
}

/// All the files under a folder.
fn files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in entries(folder)? {
        if path.is_dir() { found.extend(files(&path)?) } else { found.push(path) }
    }
    Ok(found)
}

/// What a folder holds that is not hidden, in order of name.
fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.to_string_lossy().starts_with('.')));
    paths.sort();
    Ok(paths)
}
