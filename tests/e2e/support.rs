//! What the end-to-end tests share: outside tools and data, scratch folders, and the `rockfall` command.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub use tempfile::TempDir;

/// Says that the running test lacks something that it needs. In CI that is a failure.
pub fn skip(missing: &str) {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "CI must have {missing}");
    let test = std::thread::current().name().unwrap_or("a test").to_string();
    // Unlike `eprintln!`, this is shown for a test that passes.
    let _ = writeln!(std::io::stderr(), "skipped {test}: it needs {missing}");
}

/// Whether all these programs are on the PATH. If not, the test is skipped and should return.
pub fn have(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_missing = |program: &&&str| {
        let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
        !std::env::split_paths(&path).any(|folder| folder.join(&file).is_file())
    };
    programs.iter().find(is_missing).inspect(|program| skip(program)).is_none()
}

/// A path inside the checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path inside `../shared`, which holds other people's caves. Without it, the test is skipped.
pub fn shared(path: &str) -> Option<PathBuf> {
    let found = Some(checkout("../shared").join(path)).filter(|path| path.exists());
    if found.is_none() {
        skip(&format!("../shared/{path}"));
    }
    found
}

/// A new folder that holds these files, and is removed when dropped.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// How a program ended.
#[derive(Debug)]
pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Its stdout, having checked that it succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Its stderr, having checked that it exited with 1.
    #[track_caller]
    pub fn failure(self) -> String {
        assert_eq!(self.code, Some(1), "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

/// Runs a program in a folder, to its end.
pub fn run<A: AsRef<OsStr>>(program: &str, folder: impl AsRef<Path>, arguments: &[A]) -> Output {
    // A temporary folder must outlive the run.
    let output = Command::new(program).current_dir(folder.as_ref()).args(arguments).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Output { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

/// The path of the `rockfall` command.
pub const ROCKFALL: &str = env!("CARGO_BIN_EXE_rockfall");

/// Runs `rockfall` in a folder.
pub fn rockfall<A: AsRef<OsStr>>(folder: impl AsRef<Path>, arguments: &[A]) -> Output {
    run(ROCKFALL, folder, arguments)
}

/// A child that is ended when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server of the test's own, and its name. It keeps its screen in `Xvfb_screen0` in the folder.
pub fn x_server(folder: &Path) -> (Process, String) {
    let mut command = Command::new("Xvfb");
    command.args("-displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24 -fbdir".split(' ')).arg(folder);
    let mut server = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}
