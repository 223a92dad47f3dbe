//! Tables whose cells are coloured by their values.

use std::ops::Range;

use super::account::{DataTable, Exhibit};
use crate::present::svg::{escaped, even_parts};
use crate::text::units::grouped;

/// ColorBrewer's YlGnBu (Cynthia Brewer), which darkens steadily and so reads without colour.
const RAMP: [[f64; 3]; 5] =
    [[255., 255., 217.], [199., 233., 180.], [65., 182., 196.], [34., 94., 168.], [8., 29., 88.]];

/// Further along the ramp than this, white text reads better than black.
const DARK_SHARE: f64 = 0.64;

/// The room on a phone, and that of a character and of a cell's edges, in pixels.
const NARROWEST_ROOM: usize = 268;
const CHARACTER_WIDTH: usize = 7;
const CELL_PADDING: usize = 4;

/// The table under a map has so many more decimals than its cells.
const EXTRA_DECIMALS: usize = 3;

/// The colour at `share` of the way along the ramp, for CSS.
fn ramp_colour(share: f64) -> String {
    let place = share * (RAMP.len() - 1) as f64;
    let below = (place as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|part| {
        let from = RAMP[below][part];
        let to = RAMP[below + 1][part];
        (from + (to - from) * (place - below as f64)) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn in_digits(value: f64, decimals: usize) -> String {
    if decimals == 0 { grouped(value as u64) } else { format!("{value:.decimals$}") }
}

/// Each cell has its value in digits as well as in colour. The colours start from 0, so near values look alike.
pub struct HeatMap {
    pub caption: String,
    /// What the rows are, the columns, and the values.
    pub axes: [&'static str; 3],
    pub columns: Vec<String>,
    /// The heading and the values of each row. `None` leaves a cell blank.
    pub rows: Vec<(String, Vec<Option<f64>>)>,
    /// With none, the values are whole numbers.
    pub decimals: usize,
}

impl HeatMap {
    /// The map of one layer of a board, from the value of each place in its rows.
    pub fn of_board(
        caption: String,
        what: &'static str,
        width: usize,
        cells: &[Option<f64>],
        decimals: usize,
    ) -> Exhibit {
        let columns = (1..=width).map(grouped).collect();
        let rows = (1_usize..).map(grouped).zip(cells.chunks(width).map(<[_]>::to_vec)).collect();
        Self { caption, axes: ["Row", "Column", what], columns, rows, decimals }.exhibit()
    }

    pub fn exhibit(self) -> Exhibit {
        let values = self.rows.iter().flat_map(|(_, values)| values.iter().flatten().copied());
        let most = values.fold(0.0, f64::max);
        let texts = self.columns.iter().cloned().chain([in_digits(most, self.decimals)]);
        let column_width =
            CELL_PADDING + CHARACTER_WIDTH * texts.map(|text| text.len()).max().unwrap_or(1);
        let parts = even_parts(self.columns.len(), NARROWEST_ROOM / column_width);
        let tables = String::from_iter(
            parts.into_iter().map(|columns| self.part(columns, column_width, most)),
        );
        let [down, across, _] = self.axes;
        Exhibit {
            markup: format!(r#"<div class="heat-map">{tables}</div>{}"#, self.legend(most)),
            note: format!("{down} down, {} across.", across.to_lowercase()),
            table: Some(self.data()),
            caption: self.caption,
        }
    }

    fn data(&self) -> DataTable {
        let decimals = if self.decimals == 0 { 0 } else { self.decimals + EXTRA_DECIMALS };
        let mut rows = Vec::new();
        for (row, values) in &self.rows {
            for (column, value) in self.columns.iter().zip(values) {
                rows.extend(
                    value.map(|value| [row.clone(), column.clone(), in_digits(value, decimals)]),
                );
            }
        }
        DataTable::new(self.axes, rows.into_iter())
    }

    /// As many columns as a phone has room for.
    fn part(&self, columns: Range<usize>, column_width: usize, most: f64) -> String {
        let width = column_width * (columns.len() + 1);
        let mut markup =
            format!(r#"<table class="heat" style="flex-basis:{width}px"><tr><td></td>"#);
        for heading in &self.columns[columns.clone()] {
            markup += &format!(r#"<th scope="col">{}</th>"#, escaped(heading));
        }
        markup += "</tr>";
        for (heading, values) in &self.rows {
            markup += &format!(r#"<tr><th scope="row">{}</th>"#, escaped(heading));
            for &value in &values[columns.clone()] {
                markup += &self.cell(value, most);
            }
            markup += "</tr>\n";
        }
        markup + "</table>"
    }

    fn cell(&self, value: Option<f64>, most: f64) -> String {
        let Some(value) = value else { return "<td></td>".to_owned() };
        let share = if most > 0.0 { value / most } else { 0.0 };
        let background = ramp_colour(share);
        let ink = if share > DARK_SHARE { "#fff" } else { "#000" };
        let text = in_digits(value, self.decimals);
        format!(r#"<td style="background:{background};color:{ink}">{text}</td>"#)
    }

    fn legend(&self, most: f64) -> String {
        let stop_colour = |stop: usize| ramp_colour(stop as f64 / (RAMP.len() - 1) as f64);
        let stops: Vec<String> = (0..RAMP.len()).map(stop_colour).collect();
        format!(
            r#"<div class="scale">0<span style="background:linear-gradient(90deg,{})"></span>{}</div>"#,
            stops.join(","),
            in_digits(most, self.decimals),
        )
    }
}
