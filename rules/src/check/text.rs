//! Lines of text with `{values}` in them.

use super::build;
use super::eval::{Context, Evaluator, Nesting, Scope};
use super::look::initials;
use super::value::{Checked, Const, Stop, Value};
use crate::blueprint::pages::Piece;
use crate::interpreter::pages::number;
use crate::limits::COLUMNS;
use crate::program::*;
use crate::syntax::{self, ast};
use crate::{Diagnostic, Span};

pub const WHITE: u8 = 1;

pub type Pieces = Vec<Piece<Num>>;

/// A line, before it is known whether a [`Text`] will do for it and for those around it.
#[derive(Clone, Debug)]
pub struct Draft {
    /// What its numbers need. If one fails, the line is hidden.
    pub guards: Vec<Cond>,
    /// The first is a colour.
    pub pieces: Pieces,
    pub span: Span,
}

impl Draft {
    /// Gives `make` a scope in which only what a text can know is allowed.
    pub fn new(
        eval: &mut Evaluator,
        span: Span,
        make: impl FnOnce(&mut Evaluator) -> Checked<Pieces>,
    ) -> Checked<Draft> {
        let Scope { locals, me, calls, .. } = eval.scope.clone();
        let scope = Scope { locals, me, calls, ..Scope::of(Context::Text) };
        let (mut guards, pieces) = eval.within(scope, |eval| eval.collecting(make));
        guards.retain(|guard| *guard != Cond::Const(true));
        match pieces {
            Ok(pieces) => Ok(Draft { guards, pieces, span }),
            Err(Stop::Absent) => {
                Ok(Draft { guards: vec![Cond::Const(false)], pieces: vec![Piece::Colour(WHITE)], span })
            }
            Err(Stop::Failed) => Err(Stop::Failed),
        }
    }

    /// A line that has a whole row.
    pub fn of_line(eval: &mut Evaluator, line: &ast::Line) -> Checked<Draft> {
        let mut draft = Draft::new(eval, line.text.span, |eval| {
            let colour = line.colour.as_ref().map_or(Ok(Piece::Colour(WHITE)), |it| colour(eval, it))?;
            pieces(eval, &line.text, colour)
        })?;
        draft.fit(eval, COLUMNS, 1).map(|()| draft)
    }

    /// The most columns that it takes, besides those of a level's name and texts.
    pub fn width(&self, scale: usize) -> usize {
        let width = |piece: &Piece<Num>| match piece {
            Piece::Colour(_) | Piece::ChosenColour { .. } | Piece::OfLevel { .. } => 0,
            Piece::Literal(text) => text.chars().count(),
            Piece::Number { digits, .. } => *digits,
            Piece::Letter { .. } => 1,
            Piece::Word { words, .. } => words.iter().map(|word| word.chars().count()).max().unwrap_or(0),
            Piece::Tiles(codes) => codes.len() * scale,
            Piece::ChosenTile { .. } => scale,
        };
        self.pieces.iter().map(width).sum()
    }

    /// Sees that it always fits in so many columns, and shares what is left among the level's name and texts.
    pub fn fit(&mut self, eval: &mut Evaluator, columns: usize, scale: usize) -> Checked<()> {
        let width = self.width(scale);
        let holder = if columns == COLUMNS { "a line" } else { "this part of the row" };
        if width > columns {
            let message = format!("this text is {width} characters long");
            return eval.error(self.span, message, format!("{holder} holds {columns}"));
        }
        let mut rooms = Vec::new();
        for piece in &mut self.pieces {
            if let Piece::OfLevel { room, text, .. } = piece {
                if width == columns && text.is_none() {
                    let hint = format!("{holder} holds {columns} characters: shorten the rest of it");
                    eval.report.warning(self.span, "this text leaves no room for `{name}`", hint);
                }
                rooms.push(room);
            }
        }
        let share = (columns - width) / rooms.len().max(1);
        rooms.into_iter().for_each(|room| *room = share);
        Ok(())
    }

    pub fn has_tiles(&self) -> bool {
        self.pieces.iter().any(|piece| !piece.codes().is_empty())
    }

    /// Its first colour, unless that is chosen at run time.
    pub fn colour(&self) -> u8 {
        if let Some(Piece::Colour(colour)) = self.pieces.first() { *colour } else { WHITE }
    }

    /// The same as a [`Text`], if one can say it.
    pub fn plain(&self) -> Option<Text> {
        let [Piece::Colour(colour), pieces @ ..] = &self.pieces[..] else { return None };
        let part = |piece: &Piece<Num>| match piece {
            Piece::Literal(text) => Some(TextPart::Literal(text.clone())),
            Piece::Number { value: Num::Var(var), digits, padding: Some('0') } => {
                Some(TextPart::Number { var: *var, digits: *digits })
            }
            Piece::OfLevel { text: None, .. } => Some(TextPart::LevelName),
            _ => None,
        };
        let parts = pieces.iter().map(part).collect::<Option<_>>().filter(|_| self.guards.is_empty())?;
        Some(Text { parts, colour: *colour, span: self.span })
    }

    /// The same, or else an empty one.
    pub fn text(&self) -> Text {
        self.plain().unwrap_or(Text { parts: Vec::new(), colour: self.colour(), span: self.span })
    }
}

/// A colour, which may be chosen at run time.
pub fn colour(eval: &mut Evaluator, expr: &ast::Expr) -> Checked<Piece<Num>> {
    let is_named = matches!(&expr.kind, ast::ExprKind::Name(name) if super::built_in::colour(name).is_some());
    let value = if is_named { Num::Const(0) } else { eval.num_of(expr)? };
    if let Num::Const(_) = value {
        return eval.colour(expr).map(Piece::Colour);
    }
    let most = eval.storage.most(&value);
    if most > 15 {
        return eval.error(expr.span, format!("this can be {most}"), "a colour is from 0 to 15");
    }
    Ok(Piece::ChosenColour { value: eval.plain(value), most: most as u8 })
}

/// A text that starts in this colour.
pub fn pieces(eval: &mut Evaluator, text: &ast::Word, colour: Piece<Num>) -> Checked<Pieces> {
    eval.spend(text.span, text.text.len() / 4)?;
    let (mut pieces, mut rest) = (vec![colour], text.text.as_str());
    while let Some((before, after)) = rest.split_once('{') {
        let start = text.span.end - after.len();
        let Some((inner, after)) = after.split_once('}') else {
            return eval.error(
                Span { start: start - 1, end: start, ..text.span },
                "this `{` is never closed",
                "add a `}`",
            );
        };
        pieces.push(Piece::Literal(before.into()));
        pieces.extend(placeholder(eval, inner, Span { start, end: start + inner.len(), ..text.span })?);
        rest = after;
    }
    pieces.push(Piece::Literal(rest.into()));
    pieces.retain(|piece| *piece != Piece::Literal(String::new()));
    Ok(pieces)
}

/// For a text that is itself a value: nothing is put into it.
pub fn warn_of_braces(eval: &mut Evaluator, text: &str, span: Span) {
    if text.split_once('{').is_some_and(|(_, after)| after.contains('}')) {
        let hint = "only a `row`, `status`, `say` or `pause` fills in values: write it there";
        eval.report.warning(span, "this text shows its `{…}` as it stands", hint);
    }
}

/// How a number is written: its padding, and its digits if they are given.
type Format = (Option<char>, Option<usize>);

/// placeholder = "colour" expr | "tile" expr | "name" | "text" [ "[" expr "]" ] | expr [ ":" [ "_" ] [ digits ] ]
fn placeholder(eval: &mut Evaluator, inner: &str, span: Span) -> Checked<Pieces> {
    let (source, format) = match inner.rsplit_once(':').filter(|(_, format)| !format.contains(')')) {
        Some((source, format)) => (source, Some(read_format(eval, format.trim(), span)?)),
        None => (inner, None),
    };
    let span = Span { end: span.start + source.len(), ..span };
    let (keyword, expr) = syntax::placeholder(eval.names.sources.text(span.file), span).map_err(|error| {
        eval.tell(Diagnostic { message: error.message.replace("the end of the file", "`}`"), ..*error });
        Stop::Failed
    })?;
    lasts(eval, &expr)?;
    let pieces = match keyword {
        Some("colour") => vec![colour(eval, &expr)?],
        Some(_) => vec![tile(eval, &expr)?],
        None => match of_level(eval, &expr)? {
            Some(piece) => vec![piece],
            None => return shown_value(eval, &expr, format),
        },
    };
    if format.is_some() { no_number(eval, span) } else { Ok(pieces) }
}

fn read_format(eval: &mut Evaluator, format: &str, span: Span) -> Checked<Format> {
    let (padding, digits) = format.strip_prefix('_').map_or(('0', format), |digits| (' ', digits));
    match digits.parse() {
        _ if format == "_" => Ok((None, None)),
        Ok(digits @ 1..=8) => Ok((Some(padding), Some(digits))),
        _ => eval.error(
            span,
            "a text cannot show this",
            "write `{score:4}` for 1 to 8 digits, `{score:_4}` to fill them with spaces, or `{score:_}` for no filling",
        ),
    }
}

fn no_number<T>(eval: &mut Evaluator, span: Span) -> Checked<T> {
    eval.error(span, "only a number has digits to count", "remove the `:` and what follows it")
}

/// Refuses the names whose values are gone when the tick ends.
fn lasts(eval: &mut Evaluator, expr: &ast::Expr) -> Checked<()> {
    fn is_lasting(value: &Value) -> bool {
        match value {
            Value::List(items) => items.iter().all(is_lasting),
            other => matches!(other, Value::Const(_) | Value::Var(_) | Value::Range(..) | Value::Table(_)),
        }
    }
    if let ast::ExprKind::Name(name) = &expr.kind
        && eval.scope.local(name).is_some_and(|value| !is_lasting(value))
    {
        let message = format!("`{name}` is gone by the time this text shows");
        return eval.error(expr.span, message, "put it in a variable, and show that");
    }
    expr.kind.parts().into_iter().try_for_each(|part| lasts(eval, part))
}

fn of_level(eval: &mut Evaluator, expr: &ast::Expr) -> Checked<Option<Piece<Num>>> {
    let text = match &expr.kind {
        _ if eval.is_built_in(expr, "name") => None,
        _ if eval.is_built_in(expr, "text") => Some(0),
        ast::ExprKind::Binary(ast::Binary::Index, list, index) if eval.is_built_in(list, "text") => {
            Some(eval.constant_in(index, 1..=crate::limits::ROWS as u32)? as usize - 1)
        }
        _ => return Ok(None),
    };
    Ok(Some(Piece::OfLevel { value: Num::Var(VarId::LEVEL), text, room: 0 }))
}

fn tile(eval: &mut Evaluator, expr: &ast::Expr) -> Checked<Piece<Num>> {
    let cells = eval.cells_of(expr)?;
    let mut code = |option: Option<&Const>| match option.or(cells.sample()) {
        Some(Const::Cells(cells)) => eval.one_cell(*cells, expr.span),
        _ => Err(Stop::Failed),
    };
    Ok(match &cells {
        Value::Choice(Key::Var(key), options) => Piece::ChosenTile {
            value: Num::Var(*key),
            codes: options.iter().map(|option| code(option.as_ref())).collect::<Checked<_>>()?,
        },
        _ => Piece::Tiles(vec![code(None)?]),
    })
}

fn shown_value(eval: &mut Evaluator, expr: &ast::Expr, format: Option<Format>) -> Checked<Pieces> {
    let value = eval.value_of(expr)?;
    let is_initials = value.model().is_some_and(|var| eval.storage.drafts.initials.contains(&var));
    let value = eval.read(value, expr.span)?;
    if value.is_number() {
        let value = eval.num(value, expr.span)?;
        if is_initials && format.is_none() {
            let value = eval.plain(value);
            return Ok((0..initials::LETTERS).map(|at| initials::letter(&value, at)).collect());
        }
        let (padding, digits) = format.unwrap_or((Some('0'), None));
        let digits = digits.unwrap_or(eval.storage.most(&value).to_string().len());
        return Ok(vec![match value {
            Num::Const(value) => Piece::Literal(number(value, digits, padding)),
            value => Piece::Number { value: eval.plain(value), digits, padding },
        }]);
    }
    let value = eval.choice(value, expr.span)?;
    let word = |option: &Const| match option {
        Const::Text(text) => text.to_string(),
        other => eval.show(other).replace('_', " "),
    };
    let piece = match &value {
        Value::Const(only) => Piece::Literal(word(only)),
        Value::Choice(Key::Var(key), options) => Piece::Word {
            value: Num::Var(*key),
            words: options.iter().map(|option| option.as_ref().map_or(String::new(), word)).collect(),
        },
        other => {
            let message = format!("a text cannot show {}", other.kind());
            return eval.error(
                expr.span,
                message,
                "write a number or a word, as in `{score}` or `{best[1]}`",
            );
        }
    };
    if format.is_some() { no_number(eval, expr.span) } else { Ok(vec![piece]) }
}

/// The colour `chosen` while a condition holds, and else `other`.
pub fn highlight(eval: &mut Evaluator, when: Cond, chosen: &Piece<Num>, other: &Piece<Num>) -> Piece<Num> {
    let number = |piece: &Piece<Num>| match piece {
        Piece::Colour(colour) => (Num::Const((*colour).into()), *colour),
        Piece::ChosenColour { value, most } => (value.clone(), *most),
        _ => (Num::Const(WHITE.into()), WHITE),
    };
    let ((chosen, most), (other, most_other)) = (number(chosen), number(other));
    let var = eval.scratch_var(15);
    eval.prepare(vec![Stmt::Set(var, other), build::when(when, vec![Stmt::Set(var, chosen)])]);
    Piece::ChosenColour { value: Num::Var(var), most: most.max(most_other) }
}
