//! BDCFF's names for elements, and the letters that stand for them in maps.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Element {
    /// In capitals, and in today's spelling.
    Named(String),
    /// A letter of a map to which neither BDCFF nor the file gives a meaning.
    Letter(char),
}

impl Element {
    pub fn named(name: &str) -> Element {
        let name = name.to_ascii_uppercase();
        // `SCANN_` marks an element that has had its turn, which only a start map can show.
        let name = name.strip_prefix("SCANN_").unwrap_or(&name);
        Element::Named(match name.as_bytes() {
            b"FALLING_BOULDER" => "BOULDERF".into(),
            b"FALLING_DIAMOND" => "DIAMONDF".into(),
            b"HEXPANDING_WALL" => "HEXPANDINGWALL".into(),
            b"WALL2" => "STEELWALLDESTRUCTABLE".into(),
            [.., stage @ b'1'..=b'5', leaves @ (b'S' | b'D')] if name.starts_with("EXPLOSION") => {
                format!("{}{}", if *leaves == b'S' { "EXPLOSION" } else { "DIAMONDBIRTH" }, *stage as char)
            }
            _ if is_stage_0(name) => format!("{}1", &name[..name.len() - 1]),
            _ => name.into(),
        })
    }

    /// As [`Element::named`], but the marked form of an element stays apart, with `SCANN_` before its name.
    pub fn as_written(name: &str) -> Element {
        let (capitals, plain) = (name.to_ascii_uppercase(), Element::named(name));
        match capitals.starts_with("SCANN_") || is_stage_0(&capitals) {
            true => Element::Named(format!("SCANN_{plain}")),
            false => plain,
        }
    }

    /// The element of which this may be the marked form.
    pub fn plain(&self) -> Element {
        match self {
            Element::Named(name) => Element::named(name),
            Element::Letter(_) => self.clone(),
        }
    }

    /// Whether its name begins so, as those of all states of one thing do.
    pub(super) fn is_kind_of(&self, family: &str) -> bool {
        matches!(self, Element::Named(name) if name.starts_with(family))
    }
}

/// Stage 0 is the marked form of stage 1.
fn is_stage_0(name: &str) -> bool {
    ["BIRTH0", "EXPLOSION0", "NUTCRACK0"].iter().any(|ending| name.ends_with(ending))
}

impl std::fmt::Display for Element {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Element::Named(name) => f.write_str(name),
            Element::Letter(letter) => write!(f, "{letter:?}"),
        }
    }
}

/// What a letter means in a file without `[mapcodes]`.
pub fn standard_letter(letter: char) -> Option<Element> {
    Some(Element::named(match letter {
        ' ' => "SPACE",
        '.' => "DIRT",
        'w' => "WALL",
        'W' => "STEELWALL",
        'E' => "STEELWALLDESTRUCTABLE",
        'M' => "MAGICWALL",
        'x' => "HEXPANDINGWALL",
        'v' => "VEXPANDINGWALL",
        'e' => "EXPANDINGWALL",
        'r' => "BOULDER",
        'R' => "BOULDERf",
        'd' => "DIAMOND",
        'D' => "DIAMONDf",
        'Q' => "FIREFLYl",
        'o' => "FIREFLYu",
        'O' => "FIREFLYr",
        'q' => "FIREFLYd",
        'C' => "BUTTERFLYl",
        'b' => "BUTTERFLYu",
        'B' => "BUTTERFLYr",
        'c' => "BUTTERFLYd",
        'a' => "AMOEBA",
        's' => "SLIME",
        'P' => "INBOX",
        'X' => "OUTBOX",
        'H' => "HIDDENOUTBOX",
        'F' => "DUMMY",
        'G' => "GRAVESTONE",
        'g' => "GHOST",
        _ => return None,
    }))
}
