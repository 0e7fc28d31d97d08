//! The language server, driven by Neovim's own client.

use crate::support::{ROCKFALL, checkout, folder, have};
use serde_json::{Value, json};
use std::process::{Command, Stdio};

const GAME: &str = "include \"parts/rock.rules\"
element Space ' '
var falls: 0..9
level \"💎\" { falls = 1; |o| }
level \"Two\" { size 2, 2 }
";
const ROCK: &str =
    "element Rock(resting | falling) 'o' {\ntick { down is Space -> move down; falls += 1 }\n}\n";

#[test]
fn neovim_gets_its_answers_across_included_and_unsaved_files() {
    if !have(&["nvim"]) {
        return;
    }
    let home = folder(&[("my game/game.rules", GAME), ("my game/parts/rock.rules", ROCK)]);
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", "my game/parts/rock.rules"]).current_dir(&home);
    neovim.args(["-c", "lua dofile(vim.env.SCRIPT)", "-c", "qa!"]).env("ROCKFALL", ROCKFALL);
    neovim.env("SCRIPT", checkout("tests/e2e/editor/client.lua")).env("XDG_CACHE_HOME", home.path());
    let output = neovim.stdin(Stdio::null()).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    let seen: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{complaint}"));

    assert_eq!(seen["definition"], json!("game.rules:2:4"));
    assert_eq!(seen["references"], json!(["game.rules:2:4", "game.rules:3:13", "rock.rules:1:35"]));
    assert!(seen["element"].as_str().unwrap().contains("2 states: Rock(resting) 'o', Rock(falling) 'o'"));
    assert!(seen["rule"].as_str().unwrap().contains("cycles a tick"), "{seen}");
    assert_eq!(seen["completion"], json!(["Any", "Rock", "Space", "me", "not"]));
    assert_eq!(seen["outline"], json!(["Rock"]));
    assert_eq!(seen["renamed"], json!("level \"💎\" { drops = 1; |o| }"));
    assert_eq!(seen["formatted"], json!("    tick { down is Space -> move down; drops += 1 }"));
    assert!(seen["error"].as_str().unwrap().starts_with("1:19 "), "{seen}");
    assert!(seen["error"].as_str().unwrap().contains("did you mean `Space`"), "{seen}");
    assert_eq!(seen["mended"], json!(true));
    assert_eq!(std::fs::read_to_string(home.path().join("my game/game.rules")).unwrap(), GAME);
}
