//! The plain capitals that stand for letters where a C64 has no others: in the font, and on a disk.

/// Each plain character, then those that are shown as it.
const FOLDS: [&str; 24] = [
    "AÀÁÂÃÄÅĀĂĄÆ",
    "CÇĆĈĊČ",
    "DÐĎĐ",
    "EÈÉÊËĒĔĖĘĚ",
    "GĜĞĠĢ",
    "HĤĦ",
    "IÌÍÎÏĨĪĬĮİ",
    "JĴ",
    "KĶ",
    "LĹĻĽĿŁ",
    "NÑŃŅŇ",
    "OÒÓÔÕÖØŌŎŐŒ",
    "RŔŖŘ",
    "SŚŜŞŠȘ",
    "TŢŤŦȚÞ",
    "UÙÚÛÜŨŪŬŮŰŲ",
    "WŴ",
    "YÝŶŸ",
    "ZŹŻŽ",
    "X×",
    "'‘’´",
    "\"“”„",
    "-–—",
    " \u{a0}\t",
];

/// A character as capitals without accents. `ß` gives two; one that has no plainer form stays as it is.
pub fn plain(character: char) -> impl Iterator<Item = char> {
    character.to_uppercase().map(|capital| {
        let fold = FOLDS.iter().find(|fold| fold.contains(capital));
        fold.and_then(|fold| fold.chars().next()).unwrap_or(capital)
    })
}
