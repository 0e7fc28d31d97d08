//! What a cave can come to hold in play, by GDash's rules and the cave's own attributes.
//!
//! It may name more than can really appear, but never less.

use super::attributes::{ATTRIBUTES, Attribute};
use super::{Element, Settings, Token};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Prospects {
    /// Those of the start map, and all that they can lead to. Of an element's states, at least one is listed.
    pub possible: Vec<Element>,
    /// Those of them that an attribute makes in place of its default.
    pub by_effect: Vec<Element>,
}

/// What elements lead to whatever the attributes say, by how their names begin.
const PRODUCTS: [(&str, &str); 17] = [
    ("INBOX", "GUY"),
    ("GUY", "GUY EXPLOSION1"),
    ("GUYBOMB", "BOMB"),
    ("BOMB", "GUYBOMB IGNITEDBOMB1"),
    ("IGNITEDBOMB", "BOMBEXPLOSION1"),
    ("BOULDERBIRTH", "BOULDER"),
    ("CLOCKBIRTH", "CLOCK"),
    ("CLOCK", "DIRT"),
    ("TRAPPEDDIAMOND", "DIAMOND"),
    ("NUTCRACK", "DIAMOND"),
    ("BLADDER", "BLADDER CLOCKBIRTH1"),
    ("WAITINGBOULDER", "CHASINGBOULDER"),
    ("FALLINGWALL", "EXPLOSION1"),
    ("NITRO", "NITROEXPLOSION1"),
    ("AMOEBA2", "AMOEBA2EXPLOSION1"),
    ("POT", "GUYSTIRRING"),
    ("GHOST", "DIRT CLOCK BOMB OUTBOX GUY GHOST BLADDER DIAMOND SWEET WAITINGBOULDER BITERu"),
];

impl Settings<'_> {
    /// For a cave that starts with these elements.
    pub fn prospects(&self, held: &[Element]) -> Prospects {
        let mut found = Prospects { possible: held.to_vec(), by_effect: Vec::new() };
        let mut known = 0;
        while known < found.possible.len() {
            known = found.possible.len();
            for (family, products) in PRODUCTS {
                if found.has(family) {
                    products.split(' ').for_each(|name| add(&mut found.possible, Element::named(name)));
                }
            }
            for attribute in ATTRIBUTES.iter().filter(|attribute| makes_elements(attribute)) {
                if attribute.concerns.split_whitespace().any(|family| found.has(family)) {
                    self.add_products(attribute, &mut found);
                }
            }
        }
        found
    }

    fn add_products(&self, attribute: &Attribute, found: &mut Prospects) {
        let word = |position| self.value(attribute.name, 0, Some(position)).ok().map(Token::element);
        for (position, default) in attribute.default.split(' ').enumerate() {
            // Slime has pairs: what it takes, and what it gives for that.
            let is_made = attribute.name != "SlimeProperties"
                || position % 2 == 1 && word(position - 1).is_some_and(|taken| found.may_have(&taken));
            if let Some(element) = word(position).filter(|_| is_made) {
                if element != Element::named(default) {
                    add(&mut found.by_effect, element.clone());
                }
                add(&mut found.possible, element);
            }
        }
    }
}

impl Prospects {
    fn has(&self, family: &str) -> bool {
        self.possible.iter().any(|element| element.is_kind_of(family))
    }

    /// Only nuts, which slime takes by default, are worth ruling out.
    fn may_have(&self, element: &Element) -> bool {
        !element.is_kind_of("NUT") || self.has("NUT")
    }
}

/// Its default is an element, and not one that is only eaten or touched.
fn makes_elements(attribute: &Attribute) -> bool {
    attribute.default.starts_with(char::is_uppercase)
        && !matches!(attribute.name, "AcidProperties" | "BladderProperties")
}

fn add(elements: &mut Vec<Element>, element: Element) {
    if !elements.contains(&element) {
        elements.push(element);
    }
}
