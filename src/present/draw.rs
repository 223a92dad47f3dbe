//! The public way to get a picture.

use super::picture::Picture;
use super::svg::write_svg;

/// Something that has a picture: a board, a solution, a step or a route.
///
/// ```
/// use polycensus::{Draw, pell};
///
/// let tiling: pell::Tiling = "333/221".parse()?;
/// assert!(tiling.to_svg().starts_with("<svg"));
/// # Ok::<(), polycensus::Error>(())
/// ```
pub trait Draw {
    /// A whole SVG document, as the command's `--svg` writes.
    fn to_svg(&self) -> String;
}

/// The pictures side by side.
pub fn svg_of(pictures: impl IntoIterator<Item = Picture>) -> String {
    let mut svg = Vec::new();
    write_svg(&[Vec::from_iter(pictures).into_iter()], &mut svg).expect("memory takes any write");
    String::from_utf8(svg).expect("it was written as text")
}
