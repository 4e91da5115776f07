//! JSON as programs write it: no comments, escapes or trailing commas, and whole numbers only.
//!
//! A card like that is passed over quickly while its file is parsed, and made a tree only when it
//! is read. Anything else, and so every fault, is left to the full parser.

use super::{Node, Shape, Style, take_entries};

/// A card that nests deeper is left to the full parser too.
const MAX_DEPTH: usize = 32;

/// One past the end of the map at byte `at`, if there is one and it is plain.
pub(super) fn end_of_map(text: &str, at: usize) -> Option<usize> {
    let mut walk = Walk::<false> { text, at, nodes: &mut Vec::new() };
    walk.peek().filter(|&byte| byte == b'{').and_then(|_| walk.value(0)).map(|()| walk.at)
}

/// The tree of a map that [`end_of_map`] has found. `nodes` is only room to work in.
pub(super) fn tree<'a>(text: &'a str, at: usize, nodes: &mut Vec<Node<'a>>) -> Option<Node<'a>> {
    Walk::<true> { text, at, nodes }.value(0)?;
    nodes.pop()
}

struct Walk<'a, 'b, const BUILDS: bool> {
    text: &'a str,
    at: usize,
    nodes: &'b mut Vec<Node<'a>>,
}

impl<'a, const BUILDS: bool> Walk<'a, '_, BUILDS> {
    /// Passes over white space, and gives what follows.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> Option<()> {
        (self.peek()? == byte).then(|| self.at += 1)
    }

    #[inline(always)]
    fn value(&mut self, depth: usize) -> Option<()> {
        match self.peek()? {
            b'"' => self.string(),
            b'{' => self.collection(b'}', depth),
            b'[' => self.collection(b']', depth),
            _ => self.word(),
        }
    }

    fn collection(&mut self, close: u8, depth: usize) -> Option<()> {
        let (start, first) = (self.at, self.nodes.len());
        (depth < MAX_DEPTH).then(|| self.at += 1)?;
        let mut is_open = self.eat(close).is_none();
        while is_open {
            if close == b'}' {
                self.peek().filter(|&byte| byte == b'"')?;
                self.string()?;
                self.eat(b':')?;
            }
            self.value(depth + 1)?;
            if self.eat(b',').is_none() {
                is_open = self.eat(close).map(|()| false)?;
            }
        }
        if BUILDS {
            let shape = match close {
                b'}' => Shape::Map(take_entries(self.nodes, first).into()),
                _ => Shape::List(self.nodes.split_off(first).into()),
            };
            self.nodes.push(Node::new(start..self.at, shape));
        }
        Some(())
    }

    #[inline(always)]
    fn string(&mut self) -> Option<()> {
        let (start, inside) = (self.at, &self.text.as_bytes()[self.at + 1..]);
        let length = plain_length(inside)?;
        (inside[length] == b'"').then(|| self.at += length + 2)?;
        if BUILDS {
            let shape = Shape::Written(Style::Escaped, &self.text[start + 1..self.at - 1]);
            self.nodes.push(Node::new(start..self.at, shape));
        }
        Some(())
    }

    /// Whatever else follows it, such as a point, is then out of place in its collection.
    fn word(&mut self) -> Option<()> {
        let (start, rest) = (self.at, &self.text.as_bytes()[self.at..]);
        let sign = usize::from(rest.starts_with(b"-"));
        self.at += match &rest[sign..] {
            [b'0', ..] => sign + 1,
            digits @ [b'1'..=b'9', ..] => {
                sign + digits.iter().position(|it| !it.is_ascii_digit())?
            }
            _ if rest.starts_with(b"true") => 4,
            _ if rest.starts_with(b"false") => 5,
            _ => return None,
        };
        if BUILDS {
            let shape = Shape::Written(Style::Plain, &self.text[start..self.at]);
            self.nodes.push(Node::new(start..self.at, shape));
        }
        Some(())
    }
}

/// The place of the first quotation mark, backslash or control character, eight bytes at a time.
/// `None` near the end of the file too, which only leaves one card to the full parser.
#[inline(always)]
fn plain_length(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    // A borrow can mark a byte wrongly, but only one after a byte that is rightly marked.
    let below =
        |word: u64, byte: u8| word.wrapping_sub(ONES * u64::from(byte)) & !word & (ONES << 7);
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    bytes.as_chunks().0.iter().enumerate().find_map(|(at, &chunk)| {
        let word = u64::from_le_bytes(chunk);
        let marks = equal(word, b'"') | equal(word, b'\\') | below(word, b' ');
        (marks != 0).then(|| 8 * at + marks.trailing_zeros() as usize / 8)
    })
}
