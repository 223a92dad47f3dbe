//! The rows of a drawing of cubes, whose layers stand side by side with `|` between them.

use crate::text::rows::Row;
use crate::text::units::counted;

/// The part of a row that is in one layer.
pub struct Stretch<'a> {
    /// The characters before it in its line.
    pub start: usize,
    pub text: &'a str,
}

impl Stretch<'_> {
    fn width(&self) -> usize {
        self.text.chars().count()
    }

    fn end(&self) -> usize {
        self.start + self.width()
    }
}

/// The layers of a row, without the spaces around them.
fn stretches(row: &Row) -> Vec<Stretch<'_>> {
    let mut stretches = Vec::new();
    let mut before = 0;
    for padded in row.text.split('|') {
        let indent = padded.chars().take_while(|symbol| symbol.is_whitespace()).count();
        stretches.push(Stretch { start: before + indent, text: padded.trim() });
        before += padded.chars().count() + 1;
    }
    stretches
}

/// Spaces on only one side of a bar may have been meant as missing cells.
fn check_padding(row: &Row) -> Result<(), String> {
    let parts = Vec::from_iter(row.text.split('|'));
    let mut bar = 0;
    for pair in parts.windows(2) {
        bar += pair[0].chars().count() + 1;
        let before = pair[0].len() - pair[0].trim_end().len();
        let after = pair[1].len() - pair[1].trim_start().len();
        if before != after {
            return Err(format!(
                "{}, cell {bar}: the spaces around this | are uneven; in a layer, write . for a missing cell",
                row.place()
            ));
        }
    }
    Ok(())
}

/// The layers of each row. They must all be equally wide, and stand under each other.
pub fn split_layers(rows: &[Row]) -> Result<Vec<Vec<Stretch<'_>>>, String> {
    let top = stretches(&rows[0]);
    let mut split = Vec::new();
    for row in rows {
        let layers = stretches(row);
        let fault = |cell: usize, fault: String| {
            Err(format!("{}, cell {}: the layers are ragged: {fault}", row.place(), cell + 1))
        };
        for (number, layer) in (1..).zip(&layers) {
            let Some(above) = top.get(number - 1) else {
                let expected = counted(top.len() as u64, "layer");
                return fault(layer.start, format!("{} has only {expected}", rows[0].place()));
            };
            if layer.width() != top[0].width() {
                let width = counted(layer.width() as u64, "column");
                return fault(
                    layer.start + layer.width().min(top[0].width()),
                    format!(
                        "layer {number} has {width} here, and the first has {}; write . for a missing cell",
                        top[0].width()
                    ),
                );
            }
            if layer.start != above.start {
                return fault(
                    layer.start,
                    format!("layer {number} does not start where it does in {}", rows[0].place()),
                );
            }
        }
        if layers.len() < top.len() {
            let found = counted(layers.len() as u64, "layer");
            return fault(
                layers[layers.len() - 1].end(),
                format!("this row has {found}, and {} has {}", rows[0].place(), top.len()),
            );
        }
        check_padding(row)?;
        split.push(layers);
    }
    Ok(split)
}
