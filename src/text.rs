//! Bytes to text.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;

/// The most that one read gives. A block of puzzles this large keeps the vector lanes full, and
/// still stays in the cache.
pub(crate) const BLOCK_BYTES: usize = 256 << 10;

/// Decodes UTF-8, or UTF-16 that has its byte order mark. A byte that is neither becomes U+FFFD.
pub(crate) fn as_utf8<R: Read>(input: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(input, vec![0; BLOCK_BYTES])
        .expect("the buffer holds a character")
}

/// Decodes UTF-16 that has its byte order mark. Other bytes lose any such mark, and pass as they are.
pub(crate) fn without_mark<R: Read>(input: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}
