//! Names of places, compared without case, accents or punctuation: `cote daube` is `Côte d’Aube`.

/// The letters and digits of a name, as lower-case ASCII.
pub(super) fn letters(name: &str) -> impl Iterator<Item = u8> {
    let plain = deunicode::deunicode_with_tofu_cow(name, "");
    // Indexing lets the iterator own `plain`, which `plain.bytes()` would only borrow.
    (0..plain.len()).map(move |at| plain.as_bytes()[at].to_ascii_lowercase()).filter(u8::is_ascii_alphanumeric)
}

pub(super) fn is_same(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// Equal for names that are [the same](is_same). Among a quarter of a million worlds, comparing
/// these is far quicker than comparing the names.
pub(super) fn name_hash(name: &str) -> u32 {
    let mut hash: u32 = 0;
    for letter in letters(name) {
        hash = hash.wrapping_mul(37).wrapping_add(letter.into());
    }
    hash
}
