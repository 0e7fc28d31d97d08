use super::*;

fn file(game: &str, cave: &str) -> String {
    format!("[BDCFF]\nVersion=0.5\n[game]\n{game}\n[cave]\n{cave}\n[/cave]\n[/game]\n[/BDCFF]\n")
}

/// The first cave's rows, joined by `|`, in standard letters; or the fault and the text that it points at.
fn drawn(text: &str, level: usize) -> String {
    let letter = |element: &Element| (' '..='~').find(|&c| standard_letter(c).as_ref() == Some(element));
    match read(text).and_then(|file| file.caves[0].draw(level, 1, &mut Budget::default())) {
        Ok(map) => {
            let row = |row: &[Cell]| {
                row.iter().map(|cell| letter(&map.elements[cell.element]).unwrap_or('?')).collect()
            };
            map.cells.chunks(map.width).map(row).collect::<Vec<String>>().join("|")
        }
        Err(fault) => format!("{} @ {}", fault.message, &text[fault.at.start..fault.at.end]),
    }
}

fn objects(lines: &str) -> String {
    drawn(&file("", &format!("Size=5 3\nInitialBorder=DIRT\n[objects]\n{lines}\n[/objects]")), 0)
}

#[test]
fn each_object_is_drawn() {
    for (lines, expected) in [
        ("point=1 1 wall\nPoint=1 1 NONE\nPoint=9 9 WALL", ".....|.w...|....."),
        ("Line=4 0 0 2 WALL", "...ww|.ww..|w...."),
        ("Line=1 2 2 0 WALL", "..w..|.w...|.w..."),
        ("Rectangle=3 2 1 0 WALL", ".www.|.w.w.|.www."),
        ("FillRect=0 0 3 2 WALL SPACE", "wwww.|w  w.|wwww."),
        ("Raster=0 0 3 2 2 2 DIAMOND", "d.d.d|.....|d.d.d"),
        ("Raster=3 2 0 -1 2 1 DIAMOND", ".d.d.|.d.d.|.d.d."),
        ("Raster=4 1 2 1 -3 0 DIAMOND", ".....|.dddd|....."),
        ("Point=1 1 WALL\nFloodFill=1 1 SPACE DIRT", ".....|.w...|....."),
        ("Point=1 1 WALL\nBoundaryFill=1 1 SPACE WALL", ".....|.w...|....."),
        ("Point=1 1 WALL\nAdd=1 0 WALL WALL", ".....|.wwww|....."),
        ("Point=1 1 WALL\nAddBackward=1 0 WALL WALL", ".....|.ww..|....."),
        ("Line=2 0 2 2 WALL\nFloodFill=0 0 SPACE DIRT", "  w..|  w..|  w.."),
        ("Line=2 0 2 2 WALL\nPoint=4 2 SLIME\nBoundaryFill=3 0 AMOEBA WALL", "..waa|..waa|..waa"),
        ("Point=0 0 WALL\nCopyPaste=0 0 1 1 3 1 mirror flip", "w....|.....|....w"),
        ("Point=1 1 WALL\nRandomFillC64=0 0 4 2 1 1 1 1 1 NONE BOULDER 256 WALL", ".....|.r...|....."),
        ("[Level=2,3]\nPoint=0 0 WALL\n[/Level]\n[level=1]\nPoint=1 0 WALL", ".w...|.....|....."),
    ] {
        assert_eq!(objects(lines), expected, "{lines}");
    }
}

#[test]
fn objects_past_the_edge_wrap_as_the_cave_asks() {
    let cave = "Size=3 3\n[objects]\nPoint=4 0 DIAMOND\n[/objects]";
    assert_eq!(drawn(&file("", cave), 0), "WWW|W.W|WWW");
    assert_eq!(drawn(&file("BorderProperties.objectwraparound=true", cave), 0), "WdW|W.W|WWW");
    assert_eq!(drawn(&file("Engine=BD1", cave), 0), "WWW|WdW|WWW");
}

#[test]
fn maps_survive_editors() {
    for rows in ["w. \n   \n.d ", "w.\n\n.d", "w.    \n \n.d\t", "\nw. \n\n   \n\n.d \n", "\nw.\n\n.d\n"] {
        assert_eq!(
            drawn(&file("", &format!("Size=3 3\n[map]\n{rows}\n[/map]")), 0),
            "w. |   |.d ",
            "{rows:?}"
        );
    }
    assert_eq!(drawn(&file("[mapcodes]\nLength=1\n==slime\n[/mapcodes]", "[MAP]\n=%\n[/Map]"), 0), "s?");
    assert_eq!(drawn(&file("", "Intermission=true\nSize=3 2\n[map]\n..\n[/map]"), 0), "..W|WWW");
}

#[test]
fn faults_are_located() {
    let cave = |lines: &str| drawn(&file("", lines), 0);
    assert_eq!(cave("Size=2 1\n[map]\nwww\n[/map]"), "this row has a width of 3, but `Size` says 2 @ www");
    assert_eq!(cave("Size=2 2\n[map]\nww\n[/map]"), "this map has a height of 1, but `Size` says 2 @ [map]");
    assert_eq!(cave("[map]\nww"), "this `[map]` has no `[/map]` @ [map]");
    assert_eq!(cave("Size=40 x"), "`x` is not a whole number of up to five digits @ x");
    assert_eq!(
        cave("Size=999 999"),
        "999×999 passes the limit of 16384 cells, or 4096 a side @ Size=999 999"
    );
    assert_eq!(objects("Line=1 1 WALL"), "`Line` takes `x1 y1 x2 y2 E` @ Line=1 1 WALL");
    assert_eq!(objects("Maze=1 1"), "the object `Maze` @ Maze");
    assert!(objects("FillRect=-99999 -99999 99999 99999 WALL").contains("limit of 6000000 cells"));
    assert_eq!(drawn("[cave]\nName=x\n", 0), "this `[cave]` has no `[/cave]` @ [cave]");
    assert_eq!(drawn("hello", 0), "this file has no `[cave]` @ ");
}

#[test]
fn misspelt_sections_are_doubted() {
    let doubted = |text: &str| -> Vec<String> {
        let doubts = read(text).unwrap().caves.into_iter().flat_map(|cave| cave.doubts);
        doubts.map(|doubt| text[doubt.at.start..doubt.at.end].into()).collect()
    };
    assert_eq!(doubted(&file("", "[mpa]\nww\n[/mpa]")), ["[mpa]"]);
    assert_eq!(doubted(&file("", "ww\n[/map]")), ["[/map]"]);
    assert_eq!(doubted("[cave]\n[/cave]\n[caev]\nName=Lost\n[/cave]\n"), ["[/cave]"]);
    assert!(
        doubted(&format!("[a mail header]\n{}", file("[Highscore]\n[/Highscore]", "[replay]\n[/replay]")))
            .is_empty()
    );
}

#[test]
fn attributes_come_from_the_nearest_layer() {
    let value = |game, cave, name, level| {
        let text = file(game, cave);
        read(&text).unwrap().caves[0].settings.value(name, level, None).unwrap().text.to_string()
    };
    assert_eq!(value("", "", "CaveTime", 0), "999");
    assert_eq!(value("CaveTime=9 8", "", "cavetime", 4), "8");
    assert_eq!(
        value("CaveTime=9 8", "[highscore]\nCaveTime=1\n[/highscore]\nCAVETIME = 7", "CaveTime", 1),
        "7"
    );
    assert_eq!(value("", "PALTiming=false\nEngine=BD1", "PALTiming", 0), "false");
    assert_eq!(value("Engine=BD1", "", "CaveDelay", 1), "6");
    assert_eq!(value("Engine=BD1", "", "CaveScheduling", 0), "bd1");
    assert_eq!(value("Engine=BD1", "FrameTime=100", "CaveScheduling", 0), "ms");
    assert_eq!(value("", "CaveDelay=3", "CaveScheduling", 0), "plck");
    assert_eq!(value("", "FrameTime=100\nCaveScheduling=bd2", "CaveScheduling", 0), "bd2");
    assert_eq!(value("", "Effect=AMOEBADIAMONDeffect DIRT", "AMOEBADIAMONDeffect", 0), "DIRT");
}

#[test]
fn an_attribute_bears_only_on_the_elements_that_it_concerns() {
    let bearing = |line: &str, name: &str, held: &str| {
        let text = file("", line);
        let settings = &read(&text).unwrap().caves[0].settings;
        settings.bearing(settings.get(name).unwrap(), 0, &[Element::named(held)])
    };
    assert_eq!(bearing("FireflyExplodeTo=WALL", "FireflyExplodeTo", "FIREFLYl"), Bearing::ChangesPlay);
    assert_eq!(bearing("FireflyExplodeTo=WALL", "FireflyExplodeTo", "BUTTERFLYl"), Bearing::None);
    assert_eq!(bearing("FireflyExplodeTo=explosion1s", "FireflyExplodeTo", "FIREFLYl"), Bearing::None);
    assert_eq!(bearing("AcidProperties=DIRT 0.0313", "AcidProperties", "ACID"), Bearing::None);
    assert_eq!(bearing("Effect=DIRTLOOKSLIKEeffect WALL", "DIRTLOOKSLIKEeffect", "DIRT"), Bearing::None);
    assert_eq!(bearing("Effect=NOVEL WALL", "NOVEL", "DIRT"), Bearing::ChangesPlay);
    assert_eq!(bearing("Novel=1", "Novel", "DIRT"), Bearing::Unknown);
}

#[test]
fn colours_go_to_the_nearest_of_the_c64() {
    let colours = |line: &str| {
        read(&file("", line)).unwrap().caves[0].settings.colours().map_err(|fault| fault.message)
    };
    assert_eq!(colours("Colors=lightred Gray1 #00c000"), Ok([0, 0, 10, 11, 5, 5, 10]));
    assert_eq!(colours("Colors=Atari00 Atari0f Atari32 Atari82 Atari1e"), Ok([0, 1, 2, 6, 7, 7, 2]));
    assert_eq!(colours("Colors=Red Mauve Red"), Err("`Mauve` is not a colour".into()));
    assert_eq!(colours("Colors=Red Blue Green White"), Ok([0, 2, 6, 5, 1, 1, 6]));
    assert_eq!(colours("Colors=Black Black Lt.Blue Pink White"), Ok([0, 0, 14, 10, 1, 1, 14]));
    assert_eq!(
        colours("Colors=Dk. Grey light green Red Cyan Violet Light_Red"),
        Ok([11, 13, 2, 3, 4, 10, 2])
    );
}

#[test]
fn a_colour_that_cannot_be_read_costs_only_itself() {
    let text = file("", "Colors=Red Mauve Green");
    let (colours, fault) = read(&text).unwrap().caves[0].settings.readable_colours();
    assert_eq!(
        (colours, fault.unwrap().message.as_str()),
        ([0, 0, 2, 11, 5, 5, 2], "`Mauve` is not a colour")
    );
}

#[test]
fn a_short_row_is_doubted_where_gdash_would_end_it_otherwise() {
    let short = |cave: &str| {
        let text = file("", cave);
        read(&text).unwrap().caves[0].short_row().map(|fault| text[fault.at.start..fault.at.end].to_string())
    };
    assert_eq!(short("Size=3 2\n[map]\nWWW\nWP\n[/map]").as_deref(), Some("WP"));
    assert_eq!(short("Size=3 2\n[map]\nWWW\nWP \n[/map]"), None);
    assert_eq!(short("Size=3 2\nInitialBorder=SPACE\n[map]\nWWW\nWP\n[/map]"), None);
    assert_eq!(short("Intermission=true\nSize=9 9\n[map]\nWP\n[/map]"), None);
}

#[test]
fn a_cave_may_come_to_hold_what_its_elements_and_effects_make() {
    let prospects = |lines: &str, held: &str| {
        read(&file("", lines)).unwrap().caves[0].settings.prospects(&[Element::named(held)])
    };
    let may_hold = |lines, held, name| prospects(lines, held).possible.contains(&Element::named(name));
    assert!(may_hold("", "BUTTERFLYl", "DIAMOND") && may_hold("", "GHOST", "CHASINGBOULDER"));
    assert!(!may_hold("", "SLIME", "NUTf") && !may_hold("Effect=ACIDEffect ACID", "INBOX", "ACID"));
    let chain = "Effect=EXPLOSIONEffect MAGICWALL\nMagicWallProperties=AMOEBA";
    assert_eq!(prospects(chain, "FIREFLYu").by_effect, ["MAGICWALL", "AMOEBA"].map(Element::named));
}

#[test]
fn a_fill_left_to_chance_can_be_made_again_unless_an_object_depends_on_it() {
    let drawing = |lines: &str| {
        let text = file(
            "",
            &format!("Size=4 3\nRandSeed=-1\nRandomFill=BOULDER 99\n[objects]\n{lines}\n[/objects]"),
        );
        read(&text).unwrap().caves[0].drawing(0, 1, &mut Budget::default()).unwrap()
    };
    let free = drawing("Point=1 1 INBOX\nAdd=0 1 INBOX SCANN_DIAMOND");
    assert_eq!(free.refill.unwrap()[4..8], [false, false, true, false]);
    assert!(
        free.fixed_chance.is_none() && free.map.elements.contains(&Element::Named("SCANN_DIAMOND".into()))
    );
    let bound = drawing("Add=0 1 BOULDER WALL");
    assert!(bound.refill.is_none() && bound.fixed_chance.is_some());
}
