use rockfall_ide::format;
use rockfall_rules::Sources;

#[track_caller]
fn check(text: &str, expected: &str) {
    let tidy = |text| format("game.rules", text, &mut Sources::default()).unwrap();
    assert_eq!(tidy(text), expected, "\n{}", tidy(text));
    assert_eq!(tidy(expected), expected, "the second time");
}

#[test]
fn blocks_are_indented_and_blank_lines_thinned() {
    check(
        "\n\nelement A 'a' {\n\n\ttick {\nup is A,\ndown is A\n->move up   \n}\n\n}\n\n\n\nconst c=[\nleft,\nright\n]",
        "element A 'a' {\n    tick {\n        up is A,\n            down is A\n            -> move up\n    }\n}\n\n\
         const c = [\n    left,\n    right\n]\n",
    );
}

#[test]
fn a_continued_line_is_indented_and_its_block_is_not() {
    let text = "start {\n    a,\n        b {\n        n = if a then 1 else\n            2\n    }\n}\n";
    check(&text.replace("    ", ""), text);
}

#[test]
fn signs_get_their_spaces() {
    check(
        "var n :0 .. 9=3\nstart {n+=min( n ,2 )-1 ;move -d;n=n*2}\nclass C=A|B(x:1)\nsheet \"a\" { }",
        "var n: 0..9 = 3\nstart { n += min(n, 2) - 1; move -d; n = n * 2 }\nclass C = A | B(x: 1)\nsheet \"a\" {}\n",
    );
}

#[test]
fn arrows_and_comments_line_up() {
    check(
        "start {\n n == 1 -> play # one\n else  ->  nothing #two  \n\n a -> b = 1\n}",
        "start {\n    n == 1 -> play     # one\n    else   -> nothing  #two\n\n    a -> b = 1\n}\n",
    );
}

#[test]
fn an_arrow_far_out_does_not_drag_the_others_along() {
    let text = "start {\n    a -> play\n    b == 1, b == 2, b == 3, b == 4, b == 5, b == 6 -> play\n}\n";
    check(text, text);
}

#[test]
fn an_authors_columns_stay_and_stray_gaps_go() {
    let table = "tile A    from \"a.png\" at 0, 0\ntile Long from \"a.png\" at 1, 0\n";
    check(&format!("{table}\nedge    A"), &format!("{table}\nedge A\n"));
}

#[test]
fn pictures_letters_and_texts_keep_every_character() {
    check(
        "legend '#'=A\nlegend '''=A\ntest \"a  #b {\" {\n|#  {|      |\"' |\n|, ;#| -r2-> | }  | # c\n\n  -> |a|\n     |b|\n}",
        "legend '#' = A\nlegend ''' = A\ntest \"a  #b {\" {\n    |#  {|      |\"' |\n    |, ;#| -r2-> | }  |  # c\n\n    \
         -> |a|\n       |b|\n}\n",
    );
}

#[test]
fn a_syntax_error_refuses_the_file_and_other_errors_do_not() {
    assert!(format("game.rules", "var n 0..9", &mut Sources::default()).unwrap_err()[0].span.is_some());
    check("edge  Unknown", "edge Unknown\n");
}
