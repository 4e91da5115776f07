//! Files that are not as they were written.

use storydeck_engine::{Deck, FileError};

use crate::{CHECKED, HEADER, sample, sealed, section, source, without_index};

fn file(name: &str) -> Vec<u8> {
    source(&sample(name)).to_bytes()
}

fn refusal(bytes: &[u8]) -> FileError {
    Deck::from_bytes(bytes).unwrap_err()
}

fn with(file: &[u8], at: usize, byte: u8) -> Vec<u8> {
    [&file[..at], &[byte], &file[at + 1..]].concat()
}

#[test]
fn a_change_to_any_byte_is_noticed() {
    let file = file("road");
    for (at, flip) in (0..file.len()).flat_map(|at| [1, 0x80, 0xff].map(|flip| (at, flip))) {
        let error = refusal(&with(&file, at, file[at] ^ flip));
        let may_seem_short = (HEADER - 8..HEADER).contains(&at);
        let is_fair = may_seem_short && matches!(error, FileError::CutOff { .. });
        assert!(error == FileError::Damaged || is_fair, "byte {at}: {error}");
    }
    assert_eq!(refusal(&[&file[..], b"\n"].concat()), FileError::Damaged);
}

#[test]
fn a_file_that_ends_anywhere_too_soon_is_cut_off() {
    let file = file("road");
    for end in 1..file.len() {
        assert!(matches!(refusal(&file[..end]), FileError::CutOff { length, .. } if length == end));
    }
}

#[test]
fn other_files_are_foreign_and_a_copy_made_as_text_is_damaged() {
    for other in [&b""[..], b"cards: []", b"#storydeck\r\n\r\ncards: []", b"\x89PNG\r\n\x1a\n"] {
        assert_eq!(refusal(other), FileError::Foreign);
    }
    let as_text = Vec::from_iter(file("road").into_iter().filter(|&byte| byte != b'\r'));
    assert_eq!(refusal(&as_text), FileError::Damaged);
}

#[test]
fn a_later_format_or_dealing_is_named() {
    let file = file("road");
    let later = |at: usize| refusal(&sealed(with(&file, at, 200)));
    assert!(matches!(later(CHECKED), FileError::Newer { format: 200, .. }));
    assert!(matches!(later(CHECKED + 2), FileError::Newer { dealing: 200, .. }));
}

#[test]
fn an_unknown_section_is_passed_over_only_if_its_tag_allows_that() {
    let file = file("road");
    let added = |tag: &[u8]| sealed([&file[..], tag, &2u64.to_le_bytes(), b"hi"].concat());
    assert_eq!(Deck::from_bytes(&added(b"more")).unwrap().to_bytes(), file);
    assert_eq!(refusal(&added(b"MORE")), FileError::Inconsistent);
}

#[test]
fn an_index_of_another_layout_is_built_afresh() {
    let file = file("fair");
    // Its stream begins with the length of its text, and then the layout.
    let other = sealed(with(&file, section(&file, b"indx").start + 13, 0xff));
    assert_eq!(Deck::from_bytes(&other).unwrap().to_bytes(), file);
}

#[test]
fn a_wrong_byte_under_a_right_checksum_never_makes_loading_panic() {
    let files = [file("fair"), without_index(&file("street.tw")), without_index(&file("road"))];
    let mut refused = 0;
    for (file, at) in files.iter().flat_map(|file| (HEADER..file.len()).map(move |at| (file, at))) {
        // Numbers are doubled, so these make one that is a little off.
        let byte = file[at].wrapping_add([2, 254, 8][at % 3]);
        let error = Deck::from_bytes(&sealed(with(file, at, byte))).err();
        refused += usize::from(error == Some(FileError::Inconsistent));
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn an_index_that_points_outside_its_tables_is_refused() {
    let card = |n: usize| {
        let (pile, when) = match n {
            0..3 => ("side", "coin > 1 or debt > 1".into()),
            _ => ("main", format!("place == p{} and coin != debt", n % 2)),
        };
        format!("\n- {{id: c{n}, pile: {pile}, when: {when}, weight: {}}}", 1 + n / 250)
    };
    let head = "qualities: {coin: 4, debt: 0, place: {values: [p0, p1]}}\npiles: {side: {hand: 1}}";
    let yaml = format!("{head}\ncards:{}", String::from_iter((0..260).map(card)));
    let file = storydeck_formats::from_yaml("pool.yaml", &yaml).unwrap().deck().to_bytes();
    let is_refused = |at: usize, by: u8| {
        Deck::from_bytes(&sealed(with(&file, at, file[at].wrapping_add(by)))).is_err()
    };
    // A count that falls is a check that was lost.
    let refused =
        [2, 254].map(|by| section(&file, b"indx").filter(|&at| is_refused(at, by)).count());
    assert_eq!(refused, [1972, 1665]);
}
