//! `rockfall play`: the real window under Xvfb, and VICE as `--vice` starts it.

use crate::support::{ROCKFALL, folder, have};
use std::process::Command;

#[cfg(all(feature = "window", target_os = "linux"))]
mod window {
    use crate::support::{Process, ROCKFALL, TempDir, folder, have, rockfall, x_server};
    use std::fs;
    use std::process::Command;
    use std::time::{Duration, Instant};

    const GAME: &str = r#"
element Space ' '
element Wall '#'
element Hero '@' { tick { let d = stick, d is Space -> move d } }
edge Wall
display { border green }
level "Row" {
    |@    |
    |     |
    |     |
}
"#;
    const GREEN: u32 = 0x56AC4D;
    const PURPLE: u32 = 0x8E3C97;
    const BLACK: u32 = 0;
    const ERROR_PAPER: u32 = 0x501418;
    const SCREEN: [usize; 2] = [800, 600];

    struct Desktop {
        display: String,
        _server: Process,
        home: TempDir,
    }

    impl Desktop {
        fn new() -> Desktop {
            let home = folder(&[("game.rules", GAME)]);
            let (server, display) = x_server(home.path());
            Desktop { display, _server: server, home }
        }

        fn command(&self, program: &str, arguments: &str) -> Command {
            let mut command = Command::new(program);
            command.args(arguments.split(' ')).current_dir(&self.home).env("DISPLAY", &self.display);
            command
        }

        fn xdotool(&self, arguments: &str) {
            assert!(self.command("xdotool", arguments).status().unwrap().success());
        }

        fn read(&self, name: &str) -> String {
            fs::read_to_string(self.home.path().join(name)).unwrap_or_default()
        }

        /// How many pixels above the panel have a colour. The server's file ends with the screen's pixels.
        fn count(&self, colour: u32) -> usize {
            let file = fs::read(self.home.path().join("Xvfb_screen0")).unwrap();
            let pixels = file[file.len() - 4 * SCREEN[0] * SCREEN[1]..].chunks(4).take(SCREEN[0] * 432);
            pixels.filter(|pixel| pixel[..3] == colour.to_le_bytes()[..3]).count()
        }

        #[track_caller]
        fn until(&self, mut holds: impl FnMut() -> bool) {
            let deadline = Instant::now() + Duration::from_secs(60);
            while !holds() {
                assert!(Instant::now() < deadline, "it never came about\n{}", self.read("stderr"));
                std::thread::sleep(Duration::from_millis(50));
            }
        }
    }

    #[test]
    fn it_is_audible_and_without_a_sound_server_says_so_once() {
        if !have(&["Xvfb", "pulseaudio", "parec"]) {
            return;
        }
        let desktop = Desktop::new();
        let game = format!("{GAME}sound hum {{ pulse 440 for 5000 }}\nafter tick {{ sound hum }}\n");
        fs::write(desktop.home.path().join("game.rules"), &game).unwrap();
        let socket = desktop.home.path().join("socket");
        let client = |program: &str, arguments: &str, output: &str| {
            let mut command = desktop.command(program, arguments);
            command.env("PULSE_SERVER", format!("unix:{}", socket.display()));
            command.env("HOME", desktop.home.path()).env("XDG_RUNTIME_DIR", desktop.home.path());
            command.stdout(fs::File::create(desktop.home.path().join(output)).unwrap());
            command.stderr(fs::File::create(desktop.home.path().join("stderr")).unwrap());
            command
        };

        let play = Process(client(ROCKFALL, "play .", "out").spawn().unwrap());
        desktop.until(|| desktop.count(GREEN) > 0);
        fs::write(desktop.home.path().join("game.rules"), game.replace("green", "purple")).unwrap();
        desktop.until(|| desktop.count(PURPLE) > 0);
        assert_eq!(desktop.read("stderr").matches("playing without sound").count(), 1);
        drop(play);

        let mut server =
            client("pulseaudio", "-n --disable-shm --exit-idle-time=-1 -L module-null-sink -L", "out");
        server.arg(format!("module-native-protocol-unix socket={} auth-anonymous=1", socket.display()));
        let _server = Process(server.spawn().unwrap());
        desktop.until(|| socket.exists());
        let recorder = "-d null.monitor --latency-msec=50 --format=s16le --rate=44100 --channels=1";
        let _recorder = Process(client("parec", recorder, "heard").spawn().unwrap());
        let _play = Process(client(ROCKFALL, "play .", "out").spawn().unwrap());
        // A busy machine leaves gaps, so this looks for 25 ms with the 11 periods of the note.
        desktop.until(|| {
            let heard = fs::read(desktop.home.path().join("heard")).unwrap();
            let samples = Vec::from_iter(heard.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)));
            let rises =
                |part: &[i16]| part.windows(2).filter(|pair| pair[0] < 2000 && pair[1] >= 2000).count();
            samples.chunks(1102).filter(|part| rises(part) == 11).count() > 5
        });
    }

    #[test]
    fn it_plays_records_reloads_and_paints() {
        if !have(&["Xvfb", "xdotool"]) {
            return;
        }
        let desktop = Desktop::new();
        let save = |text: &str| fs::write(desktop.home.path().join("game.rules"), text).unwrap();
        let stderr = fs::File::create(desktop.home.path().join("stderr")).unwrap();
        let mut play =
            Process(desktop.command(ROCKFALL, "play . --record moves").stderr(stderr).spawn().unwrap());
        desktop.until(|| desktop.count(GREEN) > 0);
        desktop.xdotool("search --name Rockfall windowfocus --sync");

        desktop.xdotool("key p key Right key period key period key d key period key Down key period key comma key Left key period");
        desktop.until(|| desktop.read("moves").ends_with("r . r l\n"));

        save(&GAME.replace("move d", "mvoe d"));
        desktop.until(|| desktop.count(ERROR_PAPER) > 0 && desktop.read("stderr").contains("game.rules:4"));
        assert!(desktop.read("stderr").contains("did you mean `move`?"));
        assert!(desktop.count(GREEN) > 0);
        save(&GAME.replace("green", "purple"));
        desktop.until(|| desktop.count(PURPLE) > 0 && desktop.count(ERROR_PAPER) == 0);

        let before = desktop.count(BLACK);
        desktop.xdotool("mousemove 336 216 click 1");
        desktop.until(|| desktop.count(BLACK) < before);

        desktop.xdotool("key ctrl+q");
        desktop.until(|| play.0.try_wait().unwrap().is_some());
        assert!(play.0.wait().unwrap().success());
        assert!(desktop.read("stderr").ends_with("rockfall run . --moves moves\n"));
        assert!(
            rockfall(&desktop.home, &["run", ".", "--moves", "moves"])
                .success()
                .ends_with("\n @   \n     \n     \n")
        );
    }

    /// Weston shows its output in the X server, where the pixels can be counted and the keys pressed.
    #[test]
    fn on_wayland_a_key_that_the_game_names_wins_and_the_window_takes_ctrl() {
        if !have(&["Xvfb", "xdotool", "weston"]) {
            return;
        }
        let desktop = Desktop::new();
        let home = desktop.home.path();
        let more = "after tick { key(\"P\") or fire(2) -> border_colour = purple }";
        fs::write(home.join("game.rules"), format!("{GAME}{more}")).unwrap();
        let options = "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config --socket=wayland-0 \
                       --width=800 --height=600 --log=weston.log";
        let _weston =
            Process(desktop.command("weston", options).env("XDG_RUNTIME_DIR", home).spawn().unwrap());
        desktop.until(|| home.join("wayland-0").exists());
        let mut play = desktop.command(ROCKFALL, "play . --record moves");
        play.env_remove("DISPLAY").env("XDG_RUNTIME_DIR", home).env("WAYLAND_DISPLAY", "wayland-0");
        let _play = Process(play.stderr(fs::File::create(home.join("stderr")).unwrap()).spawn().unwrap());
        desktop.until(|| desktop.count(GREEN) > 0);
        desktop.xdotool("mousemove 400 300 click 3");

        desktop.xdotool("key ctrl+p key p key ctrl+period key l key Right key ctrl+period");
        desktop.until(|| desktop.read("moves").ends_with("[P] r/u\n") && desktop.count(PURPLE) > 0);
    }

    #[test]
    fn a_library_that_cannot_be_loaded_is_named() {
        for (display, file, package) in [
            ("DISPLAY", "libXcursor.so", "libxcursor1"),
            ("DISPLAY", "libxkbcommon-x11.so", "libxkbcommon-x11-0"),
            ("WAYLAND_DISPLAY", "libwayland-client.so", "libwayland-client0"),
        ] {
            // The loader finds these empty files first.
            let names = ["", ".0", ".1"].map(|version| format!("{file}{version}"));
            let home = folder(&names.each_ref().map(|name| (name.as_str(), "")));
            let mut play = Command::new(ROCKFALL);
            play.args(["play", "starter"]).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
            let ended = play
                .env(display, home.path().join("none"))
                .env("LD_LIBRARY_PATH", home.path())
                .output()
                .unwrap();
            let message = String::from_utf8(ended.stderr).unwrap();
            assert!(ended.status.code() == Some(1) && message.contains(package), "{message}");
        }
    }

    #[test]
    fn with_no_display_it_points_to_run_and_leaves_the_recording() {
        let home = folder(&[("moves", "r3")]);
        let mut play = Command::new(ROCKFALL);
        play.args(["play", "starter", "--record", "moves"]).current_dir(&home);
        let ended = play.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let message = String::from_utf8(ended.stderr).unwrap();
        assert!(
            ended.status.code() == Some(1)
                && message.contains("no display")
                && message.contains("rockfall run")
        );
        assert_eq!(fs::read_to_string(home.path().join("moves")).unwrap(), "r3");
    }
}

#[test]
fn without_vice_it_says_how_to_get_it() {
    let ended = Command::new(ROCKFALL)
        .args(["play", "starter", "--vice"])
        .env("PATH", "")
        .env_remove("VICE")
        .output();
    let ended = ended.unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("apt install vice"));
}

#[test]
fn vice_boots_the_game() {
    if !have(&["x64sc"]) {
        return;
    }
    let home = folder(&[]);
    let options = "-console +sound -warp -limitcycles 9000000 -exitscreenshot shot.png";
    let mut play = Command::new(ROCKFALL);
    play.args(["play", "wires", "--vice", "--"]).args(options.split(' ')).current_dir(&home);
    // VICE calls reaching its cycle limit a failure, so only the picture tells.
    let ended = play.env("XDG_CONFIG_HOME", home.path()).env_remove("VICE").output().unwrap();
    let shot = std::fs::read(home.path().join("shot.png")).unwrap_or_else(|_| panic!("{ended:?}"));
    let shot = rockfall::formats::sheet::decode(&shot).unwrap();
    // The title is on black inside a green border; BASIC would be blue.
    assert_eq!([shot.pixels[0], shot.pixels[40 * shot.width + 40]], [Some(5), Some(0)]);
}
