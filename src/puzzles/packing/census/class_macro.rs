//! The SQL macro that gives a configuration's class.

use crate::puzzles::packing::model::Packings;
use crate::stage_kit::painter::position_in_line;

/// Each symmetry is a list of positions in a board's text. Numbering the pieces by their first cells then makes
/// the letters unimportant, and the least of those lists is the class.
pub fn class_macro(packings: &Packings) -> String {
    let indices = packings.cell_indices();
    let position = |&cell: &usize| position_in_line(packings.frame, indices[cell]) + 1;
    let mut orders = Vec::new();
    for motion in packings.motions() {
        orders.push(format!("{:?}", Vec::from_iter(motion.cells.iter().map(position))));
    }
    format!(
        "\n-- Text that is the same for two boards exactly if a symmetry of the puzzle takes one to the other.\n\
         CREATE OR REPLACE TEMP MACRO configuration_class(drawn) AS array_to_string(list_min(\n  \
         [[if(_symbol = '*', 0, list_position(_image, _symbol)) FOR _symbol IN _image]\n   \
         FOR _image IN [[drawn[_at] FOR _at IN _order] FOR _order IN [\n    {}]]]), ' ');\n",
        orders.join(",\n    ")
    )
}
