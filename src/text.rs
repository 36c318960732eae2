//! Turns a stream of text, in whichever Unicode encoding it was saved, into UTF-8.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Cursor, Read};

/// Drops a byte order mark and converts UTF-16. Other bytes pass through untouched.
pub(crate) fn as_utf8<'a>(input: impl Read + 'a) -> impl Read + 'a {
    let marked = Marked { head: None, input };
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked)
}

/// Supplies the byte order mark that some UTF-16 files lack.
struct Marked<R> {
    head: Option<Cursor<Vec<u8>>>,
    input: R,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let head = match &mut self.head {
            Some(head) => head,
            None => {
                let mut start = Vec::new();
                self.input.by_ref().take(2).read_to_end(&mut start)?;
                let mark: &[u8] = match start[..] {
                    [1..=127, 0] => &[0xff, 0xfe],
                    [0, 1..=127] => &[0xfe, 0xff],
                    _ => &[],
                };
                self.head.insert(Cursor::new([mark, &start].concat()))
            }
        };
        head.chain(&mut self.input).read(buffer)
    }
}
