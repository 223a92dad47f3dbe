//! Bar charts. Their coordinates are percentages, so that their text keeps its size at any width.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;

use super::account::{DataTable, Exhibit};
pub use super::heat_map::HeatMap;
use crate::present::svg::escaped;
use crate::text::units::grouped;

const MOST_BARS: u64 = 140;
const MOST_TICKS: f64 = 6.0;

/// The ticks of a chart have room for about so many characters on a phone.
pub(super) const TICK_CHARACTERS: usize = 30;

/// A chart with fewer bars than this leaves room at its sides.
const LEAST_SLOTS: usize = 4;

/// The top of a bar is no lower than this, so that even the shortest shows.
const LOWEST_BAR_TOP: f64 = 99.6;

/// The table of a longer histogram has the chart's bins, and not every value.
const MOST_TABLE_ROWS: usize = 400;

/// Beyond this ratio of the tallest bar to the shortest, the scale is logarithmic.
const MOST_LINEAR_RATIO: f64 = 1e3;
const MOST_LINEAR_COUNT: f64 = 1e300;

type Histogram = BTreeMap<u64, BigUint>;

/// The least of 1, 2, 5, 10, 20, ... that is `least` or more.
fn round_step(least: f64) -> f64 {
    let unit = 10_f64.powf(least.max(1.0).log10().floor());
    for step in [unit, 2.0 * unit, 5.0 * unit] {
        if step >= least {
            return step;
        }
    }
    10.0 * unit
}

/// The number in a few characters, such as 250, 1.5k or 40M.
fn short(number: f64) -> String {
    // The logarithm of a power of 1,000 may fall just short of a whole number.
    let thousands = ((number.max(1.0).log10() + 1e-9) / 3.0) as usize;
    let scaled = number / 1000_f64.powi(thousands as i32);
    match ["", "k", "M", "B", "T"].get(thousands) {
        Some(unit) if scaled < 10.0 => format!("{}{unit}", (10.0 * scaled).round() / 10.0),
        Some(unit) => format!("{scaled:.0}{unit}"),
        None => format!("{number:.0e}"),
    }
}

/// Writes 1, 10 and 100 in full, and then 10³, 10⁴ and so on.
fn power_of_ten(exponent: usize) -> String {
    const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    if exponent < 3 {
        return 10_u32.pow(exponent as u32).to_string();
    }
    let mut text = "10".to_owned();
    for digit in exponent.to_string().bytes() {
        text.push(RAISED_DIGITS[usize::from(digit - b'0')]);
    }
    text
}

pub struct Bar {
    pub name: String,
    /// What the axis shows under it, if anything.
    pub tick: Option<String>,
    /// Whether it stands for a range of values, so that its tick is at its left edge.
    pub is_range: bool,
    pub count: BigUint,
}

impl Bar {
    fn rough_count(&self) -> f64 {
        self.count.to_string().parse().unwrap_or(0.0)
    }

    /// The logarithm of its count, which may be too large for a float.
    fn magnitude(&self) -> f64 {
        let digits = self.count.to_string();
        digits.len() as f64 + format!("0.{digits}").parse::<f64>().unwrap_or(0.0).log10()
    }
}

/// The vertical axis. A level on it is a count, or on a logarithmic scale the count's logarithm.
struct Scale {
    is_logarithmic: bool,
    /// The level at the foot of the chart.
    floor: f64,
    /// The rise in level from one grid line to the next.
    step: f64,
    /// The number of steps from level 0 to the top of the chart.
    steps: usize,
}

impl Scale {
    fn fitting(bars: &[Bar]) -> Self {
        let counts: Vec<f64> = bars.iter().map(Bar::rough_count).collect();
        let most = counts.iter().copied().fold(1.0, f64::max);
        let is_dwarfed = |&count: &f64| count > 0.0 && most / count > MOST_LINEAR_RATIO;
        let is_logarithmic = most > MOST_LINEAR_COUNT || counts.iter().any(is_dwarfed);
        let highest =
            if is_logarithmic { bars.iter().map(Bar::magnitude).fold(0.0, f64::max) } else { most };
        let step = round_step(highest / MOST_TICKS);
        // A logarithmic axis starts below 1, so that a count of 1 shows.
        let floor = if is_logarithmic { -0.05 * highest } else { 0.0 };
        Self { is_logarithmic, floor, step, steps: (highest / step).ceil() as usize }
    }

    fn level(&self, bar: &Bar) -> f64 {
        if self.is_logarithmic { bar.magnitude() } else { bar.rough_count() }
    }

    fn percent_from_top(&self, level: f64) -> f64 {
        let top = self.steps as f64 * self.step;
        100.0 * (top - level) / (top - self.floor)
    }

    fn grid_lines(&self) -> String {
        let mut markup = String::new();
        for line in 0..=self.steps {
            let level = line as f64 * self.step;
            let y = self.percent_from_top(level);
            let label =
                if self.is_logarithmic { power_of_ten(level as usize) } else { short(level) };
            markup += &format!(r#"<line x2="100%" y1="{y:.2}%" y2="{y:.2}%"/>"#);
            markup +=
                &format!(r#"<text x="-6" y="{y:.2}%" dy="4" text-anchor="end">{label}</text>"#);
        }
        markup
    }
}

fn bars_markup(bars: &[Bar], scale: &Scale) -> String {
    let slot = 100.0 / bars.len().max(LEAST_SLOTS) as f64;
    let mut markup = String::new();
    for (index, bar) in bars.iter().enumerate() {
        let left = 50.0 + slot * (index as f64 - bars.len() as f64 / 2.0);
        if bar.count > BigUint::ZERO {
            let x = left + 0.1 * slot;
            let y = scale.percent_from_top(scale.level(bar)).min(LOWEST_BAR_TOP);
            let width = 0.8 * slot;
            let height = 100.0 - y;
            let title = escaped(&format!("{}: {}", bar.name, grouped(&bar.count)));
            markup += &format!(
                r#"<rect x="{x:.2}%" y="{y:.2}%" width="{width:.2}%" height="{height:.2}%"><title>{title}</title></rect>"#
            );
        }
        if let Some(tick) = &bar.tick {
            let x = if bar.is_range { left } else { left + slot / 2.0 };
            let tick = escaped(tick);
            markup += &format!(
                r#"<text x="{x:.2}%" y="100%" dy="15" text-anchor="middle">{tick}</text>"#
            );
        }
    }
    markup
}

/// `axes` names what is along the bottom, and what is counted.
pub fn bar_chart(caption: &str, axes: [&str; 2], bars: &[Bar]) -> Exhibit {
    let scale = Scale::fitting(bars);
    let plot = scale.grid_lines() + &bars_markup(bars, &scale);
    let label = escaped(caption);
    let [across, mut up] = axes.map(escaped);
    if scale.is_logarithmic {
        up += " (log scale)";
    }
    let markup = format!(
        r#"<div class="chart"><span>{up}</span><div><svg role="img" aria-label="{label}">{plot}</svg></div><span>{across}</span></div>"#
    );
    let drawn_bars = bars.iter().filter(|bar| bar.count > BigUint::ZERO);
    let rows = drawn_bars.map(|bar| [bar.name.clone(), grouped(&bar.count)]);
    let table = Some(DataTable::new(axes, rows));
    Exhibit { caption: caption.to_owned(), markup, note: String::new(), table }
}

/// How many ticks have room, if the greatest is this number.
fn most_ticks(greatest: u64) -> f64 {
    ((TICK_CHARACTERS / (grouped(greatest).len() + 1)) as f64).clamp(1.0, MOST_TICKS)
}

/// One bar for all these values.
fn bin(histogram: &Histogram, values: Range<u64>, has_tick: bool) -> Bar {
    let first = values.start;
    let last = values.end - 1;
    let name = if first == last {
        grouped(first)
    } else {
        format!("{} to {}", grouped(first), grouped(last))
    };
    let tick = has_tick.then(|| grouped(first));
    Bar {
        name,
        tick,
        is_range: first < last,
        count: histogram.range(values).map(|(_, count)| count).sum(),
    }
}

/// A chart of the bins, over a table of every value unless there are too many.
fn chart_of_bins(caption: &str, axes: [&str; 2], bins: &[Bar], histogram: &Histogram) -> Exhibit {
    let mut chart = bar_chart(caption, axes, bins);
    if histogram.len() <= MOST_TABLE_ROWS {
        let rows = histogram.iter().map(|(value, count)| [grouped(value), grouped(count)]);
        chart.table = Some(DataTable::new(axes, rows));
    }
    chart
}

/// Draws a histogram in bins of equal width. An empty one has no chart.
pub fn histogram_chart(caption: &str, axes: [&str; 2], histogram: &Histogram) -> Option<Exhibit> {
    let (&least, _) = histogram.first_key_value()?;
    let (&most, _) = histogram.last_key_value()?;
    let width = round_step((most - least + 1) as f64 / MOST_BARS as f64) as u64;
    let tick_step = (round_step((most - least) as f64 / most_ticks(most)) as u64).max(width);
    let mut bins = Vec::new();
    for number in least / width..=most / width {
        let first = number * width;
        bins.push(bin(histogram, first..first + width, first.is_multiple_of(tick_step)));
    }
    let mut chart = chart_of_bins(caption, axes, &bins, histogram);
    if width > 1 {
        chart.note =
            format!("Each bar spans {} values, from the number at its left edge.", grouped(width));
    }
    Some(chart)
}

/// Draws a histogram of values from 1 up, in bins that double. An empty one has no chart.
pub fn doubling_chart(caption: &str, axes: [&str; 2], histogram: &Histogram) -> Option<Exhibit> {
    let (most, _) = histogram.last_key_value()?;
    let bin_count = most.checked_ilog2()? + 1;
    let tick_step = bin_count.div_ceil(most_ticks(*most) as u32);
    let mut bins = Vec::new();
    for exponent in 0..bin_count {
        let first = 1 << exponent;
        bins.push(Bar {
            is_range: true,
            ..bin(histogram, first..2 * first, exponent.is_multiple_of(tick_step))
        });
    }
    let mut chart = chart_of_bins(caption, axes, &bins, histogram);
    chart.note = "Each bar spans a doubling, from the number at its left edge.".to_owned();
    Some(chart)
}
