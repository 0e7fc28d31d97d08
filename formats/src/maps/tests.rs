use super::*;
use crate::moves::{DOWN, LEFT, RIGHT, UP};

/// Each map's name, then its rows or its fault and the text at fault. A number shows as its digit, no mark as `_`.
fn shown(format: Format, text: &str) -> Vec<String> {
    let show = |map: Map| match map.grid {
        Ok(grid) => {
            let mut rows = vec![vec!['_'; grid.width]; grid.height];
            for mark in grid.marks {
                rows[mark.y][mark.x] = mark.letter.or_else(|| char::from_digit(mark.number?, 36)).unwrap();
            }
            format!("{}: {}", map.name, rows.into_iter().map(String::from_iter).collect::<Vec<_>>().join("/"))
        }
        Err(fault) => format!("{}: {} at `{}`", map.name, fault.message, &text[fault.at]),
    };
    format.read(text).unwrap().into_iter().map(show).collect()
}

const ROOM: &str = "#####\n#@$.#\n#####\n";
const ROWS: &str = "#####/#@$.#/#####";

#[test]
fn a_title_is_found_wherever_collections_put_it() {
    for (text, titles) in [
        (format!("; 1\n\n{ROOM}\n; 2\n\n{ROOM}"), ["1", "2"]),
        (format!("Notes: on the set\n\nOne\n{ROOM}\n'Two'\n{ROOM}"), ["One", "Two"]),
        (format!("Title: Set\n\n{ROOM}Title: One\nAuthor: A\n\n{ROOM}Title: Two\n"), ["One", "Two"]),
        (format!("Title: One\n{ROOM}\nTitle: Two\nAuthor: A\n{ROOM}"), ["One", "Two"]),
        (format!(":: ### a comment\n\n{ROOM}\nSolution: 1 push\nR\n\n{ROOM}"), ["", ""]),
        (format!("#1\n{ROOM}\n#2\n{ROOM}"), ["#1", "#2"]),
    ] {
        assert_eq!(shown(Format::Sokoban, &text), titles.map(|title| format!("{title}: {ROWS}")), "{text}");
    }
}

#[test]
fn a_board_is_read_however_it_is_spelt() {
    for text in ["5#|#@$.#|5#", "5#\n#pb.#\n2(2#)#\n", "  #####  \n  #@$.#\n  #####"] {
        assert_eq!(shown(Format::Sokoban, text), [format!(": {ROWS}")], "{text}");
    }
    let ragged = "--###\n###_#\n#+*$#\n####\n";
    assert_eq!(shown(Format::Sokoban, ragged), [":   ###/### #/#+*$#/#### "]);
}

#[test]
fn a_bad_board_spoils_no_other() {
    for (board, fault) in [
        ("#####\n#@$x#\n#####", "'x' is not a letter of Sokoban at `x`"),
        ("#####\n#@\t.#\n#####", "'\\t' is not a letter of Sokoban at `\t`"),
        ("#####\n# $.#\n#####", "it has no player at `#####`"),
        ("#####\n#@$$#\n#####", "it has more boxes than goals: 2 and 0 at `#####`"),
        ("5#|#@$.#|99999999999999999999999#", "this run passes the limit of 65536 at `#`"),
        ("5#|#@$.#|2(#", "this `(` has no `)` at `(`"),
    ] {
        let maps = shown(Format::Sokoban, &format!("{ROOM}\n{board}\n\n{ROOM}"));
        assert_eq!(maps, [format!(": {ROWS}"), format!(": {fault}"), format!(": {ROWS}")]);
    }
    assert!(Format::Sokoban.read("no board\n").unwrap_err().message.contains("no Sokoban board"));
}

#[test]
fn a_solution_is_one_step_a_tick() {
    assert_eq!(solution("lU 2\nr2(Dl)\n"), Ok(vec![LEFT, UP, RIGHT, RIGHT, DOWN, LEFT, DOWN, LEFT]));
    assert_eq!(solution("lux").unwrap_err().at, 2..3);
    assert_eq!(solution("r3\n").unwrap_err().at, 1..2);
}

#[test]
fn patterns_of_two_states_and_of_many() {
    let life = |text| shown(Format::Life, text).remove(0);
    assert_eq!(
        life("#N Arrow\n#C note\nx = 3, y = 4, rule = B3/S23\nbo$\n2$3\no!ignored"),
        "Arrow: _o_/___/___/ooo"
    );
    assert_eq!(life("x=4,y=1\n.A2B!"), ": _o22");
    assert_eq!(life("pAX"), ": po");
    assert_eq!(life("x = 1, y = 1, rule = B3/S23:T3,3\no!"), ": ___/_o_/___");
    assert_eq!(life("x = 1, y = 1\no?!"), ": '?' is not a state here at `?`");
    assert_eq!(life("x = 1, y = 1\n9999$9999o!"), ": a world of 9999 by 10000 is too large at `o`");
    assert!(
        Format::Life.read("x = 1, y = 1, rule = B3/S23:K4,4\no!").unwrap_err().message.contains("`K4,4`")
    );
}

fn tmx(inner: &str) -> String {
    format!(r#"<?xml version="1.0"?><map width="3" height="1" tilewidth="8" tileheight="8">{inner}</map>"#)
}

#[test]
fn every_encoding_of_a_tiled_layer_gives_the_same_tiles() {
    for data in [
        r#"<data encoding="csv">&#10;1,0,2147483651&#10;</data>"#,
        r#"<data><tile gid="1"/><tile/><tile gid="3"/></data>"#,
        r#"<data encoding="base64"> AQAAAAAAAAADAAAA </data>"#,
        r#"<data encoding="base64" compression="zlib">eJxjZIAAZiAGAAAkAAU=</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkgABmIAYA7iXF8gwAAAA=</data>"#,
    ] {
        assert_eq!(shown(Format::Tiled, &tmx(&format!("<layer>{data}</layer>"))), [": 0_2"], "{data}");
    }
}

#[test]
fn visible_layers_and_tile_objects_lie_on_one_another() {
    let text = tmx(
        r#"<properties><property name="name" value="A &amp; B"/><property name="par" value="4"/></properties>
        <layer><data encoding="csv">1,1,1</data></layer>
        <group><layer><data encoding="csv">0,2,0</data></layer></group>
        <group visible="0"><layer><data encoding="csv">9,9,9</data></layer></group>
        <objectgroup><object gid="6" x="15" y="8"/><object x="0" y="0"/></objectgroup>"#,
    );
    assert_eq!(shown(Format::Tiled, &text), ["A & B: 015"]);
    let map = Format::Tiled.read(&text).unwrap().remove(0);
    assert_eq!((map.properties[0].name.as_str(), map.properties[0].value.as_str()), ("par", "4"));
    assert_eq!(map.warnings[0].message, "this object is left out: it is no tile");
}

#[test]
fn a_tiled_map_that_cannot_be_played_says_why() {
    for (inner, fault) in [
        (r#"<layer><data encoding="csv">1,1</data></layer>"#, "the map's 3 cells"),
        (r#"<layer><data encoding="base64" compression="zstd"/></layer>"#, "packed with zstd"),
        (r#"<layer><data encoding="base64" compression="zlib">AAAA</data></layer>"#, "damaged"),
    ] {
        assert!(shown(Format::Tiled, &tmx(inner))[0].contains(fault), "{inner}");
    }
    assert!(Format::Tiled.read(&tmx("<layer>")).unwrap_err().message.contains("not a whole Tiled map"));
}
