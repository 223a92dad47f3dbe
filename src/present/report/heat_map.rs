//! Tables whose cells are coloured by their values.

use super::account::Exhibit;
use crate::grid::Frame;
use crate::present::svg::escaped;
use crate::text::units::grouped;

/// ColorBrewer's YlGnBu (Cynthia Brewer), which darkens steadily and so reads without colour.
const RAMP: [[f64; 3]; 5] =
    [[255., 255., 217.], [199., 233., 180.], [65., 182., 196.], [34., 94., 168.], [8., 29., 88.]];

/// Further along the ramp than this, white text reads better than black.
const DARK_SHARE: f64 = 0.64;

const LEAST_COLUMN_REMS: f64 = 1.4;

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

/// A heat map is its own table: each cell has its value in words as well as in colour.
pub struct HeatMap<'a> {
    pub caption: String,
    /// What the rows and columns are.
    pub axes: &'a str,
    pub columns: Vec<String>,
    /// The heading and the values of each row. `None` leaves a cell blank.
    pub rows: Vec<(String, Vec<Option<f64>>)>,
    /// Writes a value for people.
    pub text: &'a dyn Fn(f64) -> String,
}

impl HeatMap<'_> {
    /// The map of a board, from the value of each place in its frame. Layers stand side by side.
    pub fn of_board(
        caption: String,
        frame: Frame,
        cells: &[Option<f64>],
        text: &dyn Fn(f64) -> String,
    ) -> Exhibit {
        let headings =
            Vec::from_iter((0..frame.area()).map(|index| grouped(index % frame.width + 1)));
        let columns = frame.rows(&headings, String::new()).swap_remove(0);
        let rows = (1..).map(|row: usize| row.to_string()).zip(frame.rows(cells, None)).collect();
        let axes = match frame.layers {
            1 => "Row down, column across",
            _ => "Row down, column across, and the layers side by side from the bottom",
        };
        HeatMap { caption, axes, columns, rows, text }.exhibit()
    }

    pub fn exhibit(self) -> Exhibit {
        let least = self.values().reduce(f64::min).unwrap_or(0.0);
        let most = self.values().reduce(f64::max).unwrap_or(0.0);
        let markup = self.table(least, most) + &self.legend(least, most);
        Exhibit { caption: self.caption, markup, note: String::new(), table: None }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().flat_map(|(_, values)| values.iter().flatten().copied())
    }

    fn table(&self, least: f64, most: f64) -> String {
        let rems = LEAST_COLUMN_REMS * (self.columns.len() + 1) as f64;
        let mut markup =
            format!(r#"<div class="wide"><table class="heat" style="min-width:{rems}rem">"#);
        markup += &format!("<caption>{}</caption><tr><td></td>", escaped(self.axes));
        for heading in &self.columns {
            markup += &format!(r#"<th scope="col">{}</th>"#, escaped(heading));
        }
        markup += "</tr>";
        for (heading, values) in &self.rows {
            markup += &format!(r#"<tr><th scope="row">{}</th>"#, escaped(heading));
            for &value in values {
                markup += &self.cell(value, least, most);
            }
            markup += "</tr>\n";
        }
        markup + "</table></div>"
    }

    fn cell(&self, value: Option<f64>, least: f64, most: f64) -> String {
        let Some(value) = value else { return "<td></td>".to_owned() };
        let share = if most > least { (value - least) / (most - least) } else { 0.0 };
        let background = ramp_colour(share);
        let ink = if share > DARK_SHARE { "#fff" } else { "#000" };
        let text = (self.text)(value);
        format!(r#"<td style="background:{background};color:{ink}">{text}</td>"#)
    }

    fn legend(&self, least: f64, most: f64) -> String {
        let stop_colour = |stop: usize| ramp_colour(stop as f64 / (RAMP.len() - 1) as f64);
        let stops: Vec<String> = (0..RAMP.len()).map(stop_colour).collect();
        format!(
            r#"<div class="scale">{}<span style="background:linear-gradient(90deg,{})"></span>{}</div>"#,
            (self.text)(least),
            stops.join(","),
            (self.text)(most),
        )
    }
}
