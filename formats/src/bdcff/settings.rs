//! A cave's attributes. Its own lines override its `Engine`, which overrides the lines of `[game]`, then that
//! section's `Engine`, then BDCFF's defaults.

use super::{Element, Fault, Place, Token, attributes, colours};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Settings<'a> {
    /// By name in lower case.
    given: BTreeMap<String, Setting<'a>>,
    /// Where to report a default.
    at: Place,
}

#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    /// For `Effect=X E`, this is `X`.
    pub name: Token<'a>,
    pub value: Token<'a>,
    /// The line that gives or implies it.
    pub at: Place,
    is_effect: bool,
}

/// What a setting means for one cave at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// It is cosmetic, at its default, or about elements that are not there.
    None,
    ChangesPlay,
    /// It is no attribute that we know of.
    Unknown,
}

impl<'a> Settings<'a> {
    /// Every attribute that the file gives or implies, by name.
    pub fn all(&self) -> impl Iterator<Item = &Setting<'a>> {
        self.given.values()
    }

    pub fn get(&self, name: &str) -> Option<&Setting<'a>> {
        self.given.get(&name.to_ascii_lowercase())
    }

    /// The whole value of an attribute such as `Name`.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.get(name).map(|setting| setting.value.text).filter(|text| !text.is_empty())
    }

    /// One word of an attribute, or of its default: that at `position`, or else the one for the level if it
    /// has one for each, or else the first. Both count from 0.
    pub fn value(&self, name: &str, level: usize, position: Option<usize>) -> Result<Token<'a>, Fault> {
        let known = attributes::find(name);
        let by_level = position.is_none() && known.is_none_or(|attribute| attribute.per_level);
        let pick = |value: Token<'a>| match by_level {
            true => value.words().take(level + 1).last(),
            false => value.words().nth(position.unwrap_or(0)),
        };
        let given = self.get(name);
        if let Some(blank) = given.filter(|setting| setting.value.text.is_empty()) {
            return Err(Fault::new(blank.at, format!("`{name}` has no value")));
        }
        let default = || pick(Token::implied(known?.default, self.at));
        let found = given.and_then(|setting| pick(setting.value)).or_else(default);
        let at = given.map_or(self.at, |setting| setting.at);
        found.ok_or_else(|| {
            Fault::new(at, format!("a value of `{name}` is missing, and BDCFF has no default"))
        })
    }

    pub(super) fn flag(&self, name: &str) -> Result<bool, Fault> {
        self.value(name, 0, None)?.flag()
    }

    /// The C64 colours for border, background, three for most things, amoeba and slime.
    pub fn colours(&self) -> Result<[u8; 7], Fault> {
        let (colours, fault) = self.readable_colours();
        fault.map_or(Ok(colours), Err)
    }

    /// The same with the default for each that cannot be read, and the first such fault.
    pub fn readable_colours(&self) -> ([u8; 7], Option<Fault>) {
        self.get("Colors").map_or((Self::DEFAULT_COLOURS, None), |setting| colours::parse(setting.value))
    }

    pub const DEFAULT_COLOURS: [u8; 7] = [0, 0, 8, 11, 1, 5, 6];

    /// Refuses an `Engine` whose defaults we do not know.
    pub fn check_engine(&self) -> Result<(), Fault> {
        match self.get("Engine").filter(|engine| attributes::engine(engine.value.text).is_none()) {
            Some(engine) => {
                Err(Fault::unsupported(engine.at, format!("the engine `{}`", engine.value.shown())))
            }
            None => Ok(()),
        }
    }

    /// These settings under those of a section.
    pub(super) fn with(&self, lines: &[Token<'a>], at: Place) -> Settings<'a> {
        let mut settings = Settings { at, ..self.clone() };
        let pairs =
            || lines.iter().map(|&line| (line, line.pair().unwrap_or((line, line.part(&line.text[..0])))));
        for (line, (_, engine)) in pairs().filter(|(_, (name, _))| name.is("Engine")) {
            let groups = attributes::engine(engine.text).unwrap_or_default().iter();
            let implied = groups.flat_map(|group| group.split(',')).map(|text| Token::implied(text, line.at));
            implied
                .filter_map(Token::pair)
                .for_each(|(name, value)| settings.set(name, value, line.at, false));
        }
        for (line, (name, value)) in pairs() {
            settings.add_line(line.at, name, value);
        }
        settings.settle_scheduling();
        settings
    }

    pub(super) fn without(&self, name: &str) -> Settings<'a> {
        let mut settings = self.clone();
        settings.given.remove(&name.to_ascii_lowercase());
        settings
    }

    fn add_line(&mut self, at: Place, name: Token<'a>, value: Token<'a>) {
        let mut words = value.words();
        match (words.next(), words.next()) {
            (Some(effect), Some(element)) if name.is("Effect") => {
                let name = attributes::effect_name(effect.text).map_or(effect, |new| Token::implied(new, at));
                self.set(name, element, at, true);
            }
            // GDash writes these for pictures that are no element's, and skips them when it reads.
            (Some(effect), None) if name.is("Effect") && attributes::is_cosmetic(effect.text) => {}
            (Some(too_big), Some(enclosed)) if name.is("AmoebaProperties") => {
                self.set(Token::implied("AMOEBABOULDEReffect", at), too_big, at, true);
                self.set(Token::implied("AMOEBADIAMONDeffect", at), enclosed, at, true);
            }
            _ => self.set(name, value, at, name.is("Effect")),
        }
    }

    fn set(&mut self, name: Token<'a>, value: Token<'a>, at: Place, is_effect: bool) {
        self.given.insert(name.text.to_ascii_lowercase(), Setting { name, value, at, is_effect });
    }

    /// Without a line of its own, `CaveScheduling` follows from which kind of speed the cave gives.
    fn settle_scheduling(&mut self) {
        let (scheduling, at) = match ["CaveScheduling", "FrameTime", "CaveDelay"].map(|name| self.get(name)) {
            [Some(given), ..] if given.value.written => return,
            [_, Some(frame_time), _] => ("ms", frame_time.at),
            [None, None, Some(delay)] if self.flag("BD1Scheduling") == Ok(true) => ("bd1", delay.at),
            [None, None, Some(delay)] => ("plck", delay.at),
            _ => return,
        };
        self.set(Token::implied("CaveScheduling", at), Token::implied(scheduling, at), at, false);
    }

    /// What a setting means at a level, for a cave that holds these elements.
    pub fn bearing(&self, setting: &Setting, level: usize, held: &[Element]) -> Bearing {
        if attributes::is_cosmetic(setting.name.text) {
            return Bearing::None;
        }
        let Some(attribute) = attributes::find(setting.name.text) else {
            return if setting.is_effect { Bearing::ChangesPlay } else { Bearing::Unknown };
        };
        let holds = |family| family == attributes::ANY || held.iter().any(|held| held.is_kind_of(family));
        let defaults = Token::whole(attribute.default).words();
        let is_default = match attribute.per_level {
            true => setting
                .value
                .words()
                .take(level + 1)
                .last()
                .zip(defaults.take(level + 1).last())
                .is_some_and(same),
            false => setting.value.words().zip(defaults).all(same),
        };
        match !is_default && attribute.concerns.split_whitespace().any(holds) {
            true => Bearing::ChangesPlay,
            false => Bearing::None,
        }
    }
}

/// Editors write four decimals.
fn same((given, default): (Token, Token)) -> bool {
    match (given.number(), default.number()) {
        (Ok(given), Ok(default)) => (given - default).abs() < 0.0001,
        _ if default.flag().is_ok() => given.flag() == default.flag(),
        _ => given.element() == default.element(),
    }
}
