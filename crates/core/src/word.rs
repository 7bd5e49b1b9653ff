//! The letters that names and numbers are made of, in both languages.

#[inline]
pub const fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

#[inline]
pub fn is_word_letter(letter: char) -> bool {
    u8::try_from(letter).is_ok_and(is_word_byte)
}

pub fn is_identifier(text: &str) -> bool {
    text.bytes().all(is_word_byte) && text.starts_with(|first: char| !first.is_ascii_digit())
}
