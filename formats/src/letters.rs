//! The plain capitals that stand for letters where a C64 has no others: in the font, and on a disk.

/// A character as capitals without accents. `ß` gives two; one that has no plainer form stays as it is.
pub fn plain(character: char) -> impl Iterator<Item = char> {
    character.to_uppercase().map(|capital| match capital {
        '\t' => ' ',
        '„' => '"',
        // Latin letters, spaces, dashes and quotes. One letter could not stand for those of other scripts.
        '\u{A0}' | '´' | 'À'..='ɏ' | 'Ḁ'..='ỿ' | '\u{2000}'..='”' => first_in_ascii(capital),
        _ => capital,
    })
}

fn first_in_ascii(character: char) -> char {
    let ascii = deunicode::deunicode_char(character).and_then(|text| text.chars().next());
    ascii.unwrap_or(character).to_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plainly(text: &str) -> String {
        text.chars().flat_map(plain).collect()
    }

    #[test]
    fn latin_letters_and_typeset_signs_become_ascii() {
        assert_eq!(plainly("àÅæçðĐęğħıİĵķŀłñøœřșþŧůŵÿžßệ"), "AAACDDEGHIIJKLLNOORSTTUWYZSSE");
        assert_eq!(plainly("×‘’´“”„–—\u{a0}\t"), "X'''\"\"\"--  ");
    }

    #[test]
    fn other_scripts_and_signs_stay() {
        assert_eq!(plainly("Ж©£♥←"), "Ж©£♥←");
    }
}
