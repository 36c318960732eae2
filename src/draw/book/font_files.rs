//! Where DejaVu Sans comes from. The static page loads it apart, so as to start sooner.

#[cfg(all(target_family = "wasm", feature = "host-fonts"))]
static FILES: std::sync::OnceLock<[Vec<u8>; 2]> = std::sync::OnceLock::new();

/// Gives the regular and the bold DejaVu Sans, which must precede a PDF. Only the first call counts.
#[cfg(all(target_family = "wasm", feature = "host-fonts"))]
pub fn set_fonts(regular: &[u8], bold: &[u8]) {
    FILES.get_or_init(|| [regular.into(), bold.into()]);
}

#[cfg(all(target_family = "wasm", feature = "host-fonts"))]
pub(super) fn pair() -> [&'static [u8]; 2] {
    FILES.get().expect("the host has set the fonts").each_ref().map(Vec::as_slice)
}

#[cfg(not(all(target_family = "wasm", feature = "host-fonts")))]
pub(super) fn pair() -> [&'static [u8]; 2] {
    [dejavu::sans::regular(), dejavu::sans::bold()]
}
