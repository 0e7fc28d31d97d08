use rockfall_ide::{Place, RuleCost, Snapshot};

const MAIN: &str = "include \"more.rules\"\r
element Space ' '\r
# Falls, é.\r
element Gem(resting | falling) \"dD\" {\r
    tick { let way = down, way is Space -> move way as Gem(falling); score += 1 }\r
}\r
level \"One\" { |d| }\r
";
const MORE: &str =
    "keep score: 0..99\nsound ping { pulse 440 for 20 }\nclass Soft = Space\nelement Fly(left | right) 'f'\n";

fn open(main: &str) -> Snapshot {
    Snapshot::new(&mut &[("game.rules", main), ("more.rules", MORE)][..], "game.rules")
}

fn at(text: &str) -> usize {
    MAIN.find(text).unwrap()
}

fn shown(places: &[Place]) -> Vec<String> {
    let text = |place: &Place| if place.path == "game.rules" { MAIN } else { MORE };
    places.iter().map(|place| format!("{} {}", place.path, &text(place)[place.bytes.clone()])).collect()
}

#[test]
fn names_lead_across_files_to_the_bytes_as_saved() {
    let game = open(MAIN);
    assert_eq!(shown(&[game.definition("game.rules", at("score")).unwrap()]), ["more.rules score"]);
    let uses = game.references("game.rules", at("Space ->"));
    assert_eq!(shown(&uses), ["game.rules Space", "game.rules Space", "more.rules Space"]);
    assert_eq!(game.definition("game.rules", at("way as")).unwrap().bytes.start, at("way ="));
    assert_eq!(game.definition("game.rules", at("down")), None);
}

#[test]
fn a_rename_that_would_change_the_game_is_refused() {
    let game = open(MAIN);
    let rename = |text, name| game.rename("game.rules", at(text), name);
    assert_eq!(shown(&rename("falling", "dropping").unwrap()), ["game.rules falling"; 2]);
    assert_eq!(rename("way", "sides").unwrap().len(), 3);
    for (text, name, why) in [
        ("score", "ping", "already"),
        ("score", "down", "already"),
        ("score", "way", "already"),
        ("way", "score", "already"),
        ("score", "move", "cannot be"),
        ("score", "a = 0 #", "cannot be"),
        ("down", "below", "the language"),
    ] {
        assert!(rename(text, name).unwrap_err().contains(why), "{text} to {name}");
    }
    assert!(open(&format!("{MAIN}var (")).rename("game.rules", at("score"), "points").is_err());
}

#[test]
fn hover_gives_an_elements_states_and_a_rules_cost() {
    let game = open(MAIN);
    let element = game.hover("game.rules", at("Gem(resting"), |_| None).unwrap();
    assert_eq!(element.code.as_deref(), Some("element Gem(resting | falling) \"dD\""));
    assert_eq!(element.notes, ["Falls, é.", "2 states: Gem(resting) 'd', Gem(falling) 'D'"]);
    let rule = game.hover("game.rules", at("-> move"), |_| Some(RuleCost::new(500, 3, 40, 10))).unwrap();
    assert!(rule.notes[0].starts_with("This rule: 50 cycles a tick and 40 bytes. It fired 3 times"));
    assert_eq!(game.hover("game.rules", 0, |_| panic!("no rule is here")), None);
}

#[test]
fn the_outline_lists_a_files_declarations() {
    let titles: Vec<String> = open(MAIN).outline("game.rules").into_iter().map(|it| it.title).collect();
    assert_eq!(titles, ["Space", "Gem", "level \"One\""]);
}

#[test]
fn problems_include_those_of_the_build() {
    assert!(open(MAIN).problems().is_empty());
    let text = format!("{MAIN}display {{ status \"Ж\" }}");
    let problems = open(&text).problems();
    assert!(problems[0].is_error && text[problems[0].place.bytes.clone()].contains('Ж'), "{problems:?}");
}

#[test]
fn completion_offers_what_fits_a_line_that_is_half_typed() {
    for (line, offered, withheld) in [
        ("el‸", "element", "move"),
        ("element A 'a' {\n    ‸\n}", "tick", "element"),
        ("start {\n    up is S‸\n}", "Soft Space Gem", "score ping"),
        ("start {\n    up is Gem(‸\n}", "resting falling", "left Space"),
        ("start {\n    up is Fly(‸\n}", "left right", "falling up"),
        ("start {\n    fire -> ‸\n}", "move score", "Space chance"),
        ("start {\n    fire -> sound ‸\n}", "ping", "score"),
        ("start {\n    up ‸\n}", "is has", "score"),
        ("rules go(far) {\n    fire -> move ‸\n}", "far left", "way ping"),
        ("display { rate 5; ‸ }", "follow", "move"),
        ("display { border ‸ }", "cyan", "Space"),
        ("display { status \"A {‸\" }", "score", "Space"),
        ("# up is ‸", "", "Space element"),
    ] {
        let text = format!("{MAIN}{line}");
        let words = open(&text.replace('‸', "")).complete("game.rules", text.find('‸').unwrap());
        let has = |word: &str| words.iter().any(|it| it.word == word);
        assert!(
            offered.split_whitespace().all(has) && !withheld.split_whitespace().any(has),
            "{line}: {words:?}"
        );
    }
}

#[test]
fn no_place_in_a_faulty_text_panics() {
    let text = format!("{MAIN}test \"é {{\n |a -> |é '\n)] }} }} ( \"");
    let game = open(&text);
    let answered = (0..text.len() + 2).filter(|&at| {
        let _ = (game.hover("game.rules", at, |_| None), game.rename("game.rules", at, "é"));
        !game.complete("game.rules", at).is_empty()
    });
    assert!(answered.count() > 100);
}
