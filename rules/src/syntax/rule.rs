//! Rules, their conditions and their actions.

use super::ast::*;
use super::block::Lines;
use super::expr::{expr, required};
use super::music::after_music;
use super::token::*;
use super::words::ACTIONS;
use crate::Diagnostic;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::multi::{many0, separated_list1};
use nom::sequence::preceded;

/// rules = "{" { rule } "}", one a line
pub fn rules(input: Input) -> Parsed<Vec<Rule>> {
    let broken = |span| Some(Rule { clauses: Vec::new(), body: Body::Broken, span });
    let lines = Lines { separator: None, wanted: "a rule", broken };
    expect("`{`", |input| lines.braces(input, rule))(input)
}

/// rule = ("else" | clauses) "->" actions | clauses rules | actions | "let" clauses
fn rule(input: Input) -> Parsed<Rule> {
    let (rest, ((clauses, body), span)) = spanned(clauses_and_body)(input)?;
    Ok((rest, Rule { clauses, body, span }))
}

fn clauses_and_body(input: Input) -> Parsed<(Vec<Clause>, Body)> {
    let plain = |input| actions(input).map(|(rest, actions)| (rest, (Vec::new(), Body::Plain(actions))));
    if input.starts_with('{')
        || after_set(input).is_some()
        || after_music(input).is_some()
        || word(input).is_ok_and(|(_, word)| ACTIONS.contains(&word.text.as_str()))
    {
        return plain(input);
    }
    if let Ok((rest, ())) = keyword("else")(input) {
        let (rest, actions) = preceded(expect("`->`", joint("->")), actions).parse(rest)?;
        return Ok((rest, (Vec::new(), Body::Fire(actions))));
    }
    let (rest, first) = clause(input)?;
    let (rest, more) =
        opt(preceded(joint(","), separated_list1(joint(","), expect("a condition", clause)))).parse(rest)?;
    let clauses: Vec<Clause> = std::iter::once(first).chain(more.into_iter().flatten()).collect();
    if let Ok((rest, ())) = joint("->")(blank_lines(rest)) {
        let (rest, actions) = actions(rest)?;
        return Ok((rest, (clauses, Body::Fire(actions))));
    }
    if blank(rest).starts_with('{') {
        let (rest, rules) = rules(rest)?;
        return Ok((rest, (clauses, Body::Group(rules))));
    }
    match &clauses[..] {
        // It was the target of an assignment or a call; read it again as one.
        [Clause { kind: ClauseKind::Test(first), .. }]
            if matches!(first.kind, ExprKind::Call(..))
                || unreserved_action(first).is_some()
                || assignment(rest).is_ok() =>
        {
            plain(input)
        }
        _ if clauses.iter().all(|clause| matches!(clause.kind, ClauseKind::Let(..))) => {
            Ok((rest, (clauses, Body::Rest)))
        }
        _ => fail(unexpected(rest, "`->` and an action")),
    }
}

/// clause = ("first" | "each" | "any") name "in" expr | best | filter
fn clause(input: Input) -> Parsed<Clause> {
    let quantifier = alt((
        value(Quantifier::First, keyword("first")),
        value(Quantifier::Each, keyword("each")),
        value(Quantifier::Any, keyword("any")),
    ));
    let over = (quantifier, new_name, expect("`in`", keyword("in")), required)
        .map(|(quantifier, name, _, list)| ClauseKind::Over(quantifier, name, list));
    alt((spanned(alt((over, best))).map(|(kind, span)| Clause { kind, span }), filter)).parse(input)
}

/// filter = "let" name "=" expr | expr
fn filter(input: Input) -> Parsed<Clause> {
    let binding = (keyword("let"), new_name, expect("`=`", joint("=")), required)
        .map(|(_, name, _, value)| ClauseKind::Let(name, value));
    let (rest, (kind, span)) = spanned(alt((binding, expr.map(ClauseKind::Test))))(input)?;
    Ok((rest, Clause { kind, span }))
}

/// best = ("least" | "most") name "in" expr { "," filter } "by" expr
fn best(input: Input) -> Parsed<ClauseKind> {
    let end = alt((value(false, keyword("least")), value(true, keyword("most"))));
    let (rest, (most, name, ())) = (end, name, keyword("in")).parse(input)?;
    let (rest, list) = required(rest)?;
    let (rest, filters) = many0(preceded(joint(","), expect("a test or a `let`", filter))).parse(rest)?;
    let (rest, ()) =
        keyword("by")(blank_lines(rest)).or_else(|_| fail(unexpected(rest, "`by` and a number")))?;
    let (rest, by) = required(blank_lines(rest))?;
    Ok((rest, ClauseKind::Best(Box::new(Best { most, name, list, filters, by }))))
}

/// "->" actions, as a rule that only acts
pub fn arrow_actions(input: Input) -> Parsed<Rule> {
    let (rest, (actions, span)) = preceded(joint("->"), spanned(actions)).parse(blank_lines(input))?;
    Ok((rest, Rule { clauses: Vec::new(), body: Body::Plain(actions), span }))
}

/// actions = action { ";" action }
fn actions(input: Input) -> Parsed<Vec<Action>> {
    separated_list1(joint(";"), expect("an action", action)).parse(input)
}

pub fn action(input: Input) -> Parsed<Action> {
    let (rest, (kind, span)) = spanned(action_kind)(input)?;
    Ok((rest, Action { kind, span }))
}

/// action = a word of `ACTIONS` and its operands | rules | ["set"] expr ("=" | "+=" | "-=") expr | call
fn action_kind(input: Input) -> Parsed<ActionKind> {
    if input.starts_with('{') {
        return rules.map(ActionKind::Block).parse(input);
    }
    let Ok((rest, first)) = word(input) else { return assignment_or_call(input) };
    let renamed = || (required, opt(preceded(keyword("as"), required)));
    match first.text.as_str() {
        "become" => required.map(ActionKind::Become).parse(rest),
        "move" => renamed().map(|(to, cell)| ActionKind::Move { to, cell }).parse(rest),
        "swap" => renamed().map(|(with, cell)| ActionKind::Swap { with, cell }).parse(rest),
        "rotate" => (required, expect("`to`", keyword("to")), required)
            .map(|(along, _, to)| ActionKind::Rotate { along, to })
            .parse(rest),
        "at" => (required, visit).map(|(place, rules)| ActionKind::At(place, rules)).parse(rest),
        "walk" => (required, visit).map(|(along, rules)| ActionKind::Walk(along, rules)).parse(rest),
        "everywhere" => visit.map(ActionKind::Everywhere).parse(rest),
        "repeat" => (required, rules).map(|(count, rules)| ActionKind::Repeat(count, rules)).parse(rest),
        "run" => required.map(ActionKind::Run).parse(rest),
        "sound" => required.map(ActionKind::Sound).parse(rest),
        "music" if after_music(input).is_some() => required.map(ActionKind::Music).parse(rest),
        "say" => (expect("a text in double quotes", text), opt(preceded(keyword("for"), required)))
            .map(|(text, ticks)| ActionKind::Say { text, ticks })
            .parse(rest),
        "record" => record(rest),
        "show" => required.map(ActionKind::Show).parse(rest),
        "play" => Ok((rest, ActionKind::Play)),
        "resume" => Ok((rest, ActionKind::Resume)),
        "continue" => Ok((rest, ActionKind::Continue)),
        "break" => Ok((rest, ActionKind::Break)),
        "nothing" => Ok((rest, ActionKind::Nothing)),
        _ => assignment_or_call(input),
    }
}

/// visit = "running" expr | rules
fn visit(input: Input) -> Parsed<Vec<Rule>> {
    let Ok((rest, (_, start))) = spanned(keyword("running"))(input) else { return rules(input) };
    let (rest, pass) = required(rest)?;
    let span = start.to(pass.span);
    let body = Body::Plain(vec![Action { kind: ActionKind::Run(pass), span }]);
    Ok((rest, vec![Rule { clauses: Vec::new(), body, span }]))
}

fn assignment(input: Input) -> Parsed<Option<Binary>> {
    let add = value(Some(Binary::Add), joint("+="));
    alt((value(None, joint("=")), add, value(Some(Binary::Subtract), joint("-=")))).parse(input)
}

/// `set` is a word of the language only before a name.
fn after_set(input: Input) -> Option<Input> {
    let (rest, ()) = keyword("set")(input).ok()?;
    name(rest).is_ok().then_some(rest)
}

fn assignment_or_call(input: Input) -> Parsed<ActionKind> {
    let explicit = after_set(input);
    let (rest, target) = expr(explicit.unwrap_or(input))?;
    if let Ok((rest, operator)) = assignment(rest) {
        let (rest, value) = required(rest)?;
        return Ok((rest, ActionKind::Assign { target, explicit: explicit.is_some(), operator, value }));
    }
    if explicit.is_some() {
        return fail(unexpected(rest, "`=`"));
    }
    match target.kind {
        ExprKind::Call(name, arguments) => Ok((rest, ActionKind::Call { name, arguments })),
        _ if symbol("->")(rest).is_ok() => line_end(rest).and_then(|_| mismatch()),
        _ if let Some(kind) = unreserved_action(&target) => Ok((rest, kind)),
        _ => {
            let meant =
                word(input).ok().and_then(|(_, word)| crate::diagnostic::nearest(&word.text, ACTIONS));
            let hint = meant.map_or(
                "write an action such as `become X`, `move down`, `left = X` or `template()`".into(),
                |action| format!("did you mean `{action}`?"),
            );
            fail(Diagnostic::error(target.span, "this is not an action").hint(hint))
        }
    }
}

/// An action whose word a game may also use as a name, which could not stand alone.
fn unreserved_action(expr: &Expr) -> Option<ActionKind> {
    match &expr.kind {
        ExprKind::Name(name) if name == "checkpoint" => Some(ActionKind::Checkpoint),
        ExprKind::Name(name) if name == "undo" => Some(ActionKind::Undo),
        ExprKind::Name(name) if name == "save" => Some(ActionKind::Save),
        ExprKind::Name(name) if name == "load" => Some(ActionKind::Load),
        _ => None,
    }
}

/// record = entry [ "with" entry ]
fn record(input: Input) -> Parsed<ActionKind> {
    (entry, opt(preceded(keyword("with"), entry.map(Box::new))))
        .map(|((value, scores), with)| ActionKind::Record { value, scores, with })
        .parse(input)
}

/// entry = expr "in" expr
fn entry(input: Input) -> Parsed<(Expr, Expr)> {
    let (rest, both) = required(input)?;
    split_at_in(both).map_or_else(|| give_up(unexpected(rest, "`in`")), |parts| Ok((rest, parts)))
}

/// Takes apart what has been read as the condition `a in b`, which may be the end of an `else`.
fn split_at_in(expr: Expr) -> Option<(Expr, Expr)> {
    if let ExprKind::Binary(Binary::In, value, scores) = expr.kind {
        return Some((*value, *scores));
    }
    let ExprKind::If(parts) = expr.kind else { return None };
    let [condition, yes, last] = *parts;
    let (no, scores) = split_at_in(last)?;
    let span = expr.span.to(no.span);
    Some((Expr { kind: ExprKind::If(Box::new([condition, yes, no])), span, depth: expr.depth }, scores))
}
