use rockfall_ide::{Edit, Snapshot};

const GAME: &str = "element Space ' '
element Wall '#'
element Gem '*'
element Star 's'
legend 'é' = Gem
edge Wall
display { tiles 8 }
tile Wall {
  |1111| # top
  |1..1|
  |1..1|
  |1..1|
  |1..1|
  |1..1|
  |1..1|
  |1111|
} # the end
tile Gem like Wall colour red
level \"One\" {
    |#é| # a gem
    |# |
}
level \"Two\" { |*#| }
level \"Blank\" { size 3, 1 }
test \"pictures\" {
    |#*|       |#*|
    |# | -r2-> |# |

    |#*|
    |# |
}
test \"a level\" { level 2; ticks 1; expect silence }
";

fn open(text: &str) -> Snapshot {
    let game =
        Snapshot::new(&mut &[("game.rules", text), ("more.rle", "x = 2, y = 1\n2b!")][..], "game.rules");
    assert!(game.blueprint().is_some(), "{text}\n{:?}", game.problems());
    game
}

fn edited(mut edits: Vec<Edit>) -> String {
    let mut text = GAME.to_string();
    edits.sort_by_key(|edit| edit.place.bytes.start);
    edits.into_iter().rev().for_each(|edit| text.replace_range(edit.place.bytes, &edit.text));
    text
}

fn rows(rows: &[&str]) -> Vec<String> {
    rows.iter().map(|row| row.to_string()).collect()
}

#[test]
fn a_map_grows_and_keeps_its_comments() {
    let maps = open(GAME).maps();
    assert_eq!(maps[0].frames, [["#é", "# "]]);
    let text = edited(Vec::from_iter(maps[0].redraw(&[rows(&["***", "# #", "###"])])));
    assert!(text.contains("{\n    |***| # a gem\n    |# #|\n    |###|\n}\nlevel \"Two\""), "{text}");

    let taller = [rows(&["*#", "#*"])];
    assert_eq!(open(&edited(Vec::from_iter(maps[1].redraw(&taller)))).maps()[1].frames, taller);
    assert_eq!((maps[2].frames[0][0].as_str(), maps[2].redraw(&taller)), ("   ", None));
}

#[test]
fn every_tile_can_be_drawn_on_even_a_copy_or_one_that_is_missing() {
    let tiles = open(GAME).tiles();
    assert_eq!(tiles.iter().map(|tile| &tile.name).collect::<Vec<_>>(), ["Wall", "Gem", "Space", "Star"]);
    assert_eq!([1, 3].map(|tile| &tiles[tile].frames[0][1]), ["2..2", "...."]);
    let frames = [rows(&["3..."; 8]), rows(&[".3.."; 8])];
    for tile in &tiles {
        let text = edited(Vec::from_iter(tile.redraw(&frames)));
        assert!(text.contains("# top") && text.contains("} # the end"), "{text}");
        let after = open(&text).tiles();
        assert_eq!(after.iter().find(|it| it.name == tile.name).unwrap().frames, frames);
    }
}

#[test]
fn a_tile_comes_from_a_file() {
    let edit = |name| edited(Vec::from_iter(open(GAME).tile_from(name, "art.png", &[2, 1])));
    assert!(edit("Wall").contains("\ntile Wall from \"art.png\" at 2, 1 # the end\n"));
    assert!(edit("Star").contains("colour red\n\ntile Star from \"art.png\" at 2, 1\nlevel"));
}

#[test]
fn the_letters_of_maps_include_those_of_legends() {
    let letters = open(GAME).map_letters();
    assert_eq!(String::from_iter(letters.keys()), " #*sé");
    assert_eq!(letters[&'é'], letters[&'*']);
}

#[test]
fn a_level_is_added_or_all_are_replaced() {
    let maps = open(&edited(Vec::from_iter(open(GAME).new_level()))).maps();
    assert_eq!((maps[3].name.as_str(), maps[3].frames[0].len()), ("LEVEL 4", 24));
    assert_eq!(maps[3].frames[0][1], format!("#{:38}#", ""));

    let game = open(&edited(open(GAME).levels_from("more.rle")));
    assert_eq!((game.maps().len(), game.blueprint().unwrap().tests.len()), (1, 1));
}

#[test]
fn a_test_has_its_pictures_and_arrows() {
    let game = open(GAME);
    let pictures = game.test_pictures(&game.blueprint().unwrap().tests[0]);
    assert_eq!(pictures, ["", "-r2->", ""].map(|arrow| (arrow.to_string(), rows(&["#*", "# "]))));
}
