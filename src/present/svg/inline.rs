//! A picture as an element of a page, whose text can be read at any width.
//!
//! `web/base.css` scales it to its room, but never below the scale at which its text is legible. A board that would
//! then be too long is cut into parts, which stand side by side if there is room, and otherwise under each other.

use std::ops::Range;

use super::marks::{escaped, reduced_font_size};
use super::squares::{self, SIDE};
use super::{slanted, solid};
use crate::grid::Grid;
use crate::present::picture::{Picture, Window};

/// The least size of text, in pixels.
const LEGIBLE: f64 = 11.2;

/// The room within a card on a phone, and the height of a printed page, in pixels.
const NARROWEST_ROOM: f64 = 285.0;
const PAGE_HEIGHT: f64 = 740.0;

/// A picture grows until it has this height in pixels, or this scale.
const USUAL_HEIGHT: f64 = 260.0;
const GREATEST_SCALE: f64 = 1.15;
const SOLID_SCALE: f64 = 0.72;
const LEAST_SCALE_WITHOUT_TEXT: f64 = 0.3;

/// Cuts `length` into the fewest even parts of at most `most`.
pub fn even_parts(length: usize, most: usize) -> Vec<Range<usize>> {
    let parts = length.div_ceil(most.max(1));
    (0..parts).map(|part| part * length / parts..(part + 1) * length / parts).collect()
}

fn element([x, y, width, height]: [i32; 4], markup: &str) -> String {
    format!(r#"<svg viewBox="{x} {y} {width} {height}" style="--part:{width}">{markup}</svg>"#)
}

impl Picture {
    fn font_size(&self) -> usize {
        match self.widest_text() {
            ..=1 if self.frame.grid == Grid::Square => 22,
            ..=2 => 19,
            3 => 16,
            _ => 14,
        }
    }

    /// The least scale at which its text is legible.
    pub fn least_scale(&self) -> f64 {
        match self.widest_text() {
            0 => LEAST_SCALE_WITHOUT_TEXT,
            columns => LEGIBLE / reduced_font_size(columns).unwrap_or(self.font_size()) as f64,
        }
    }

    /// The room in pixels that it needs to stand in one piece.
    pub fn least_width(&self) -> usize {
        let (width, _) = self.svg_size();
        (f64::from(width) * self.least_scale()).ceil() as usize
    }

    /// The board as an element of a page, which gives it its room and its caption.
    pub fn inline_svg(&self) -> String {
        let least = self.least_scale();
        let (mut width, height) = self.svg_size();
        let mut most = (USUAL_HEIGHT / f64::from(height)).min(GREATEST_SCALE);
        let (kind, parts) = if self.frame.grid == Grid::Cube {
            (width, _) = squares::size(self);
            most = SOLID_SCALE;
            ("solid", self.layers(least))
        } else {
            self.parts(least)
        };
        format!(
            r#"<span class="picture {kind}" role="img" aria-label="{}" style="--width:{width};--least:{least:.3};--most:{most:.3};--font:{}px">{parts}</span>"#,
            escaped(&self.line),
            self.font_size(),
        )
    }

    /// The parts of a flat board, after the CSS class that says how it is cut.
    fn parts(&self, scale: f64) -> (&'static str, String) {
        let is_square = self.frame.grid == Grid::Square;
        let (width, height) = self.svg_size();
        let (across, down) = match slanted::scale(self) {
            _ if is_square => (SIDE, SIDE),
            (across, third) => (across, 3 * third),
        };
        let cut = |length: usize, room: f64, pitch: i32| {
            let parts = even_parts(length, (room / scale / f64::from(pitch)) as usize);
            Vec::from_iter(parts.into_iter().map(|part| part.start as i32..part.end as i32))
        };
        let whole = self.whole();
        let columns = cut(self.frame.width, NARROWEST_ROOM, across);
        let rows = cut(self.frame.height, PAGE_HEIGHT, down);
        let (kind, windows): (_, Vec<Window>) = if columns.len() > 1 {
            (
                "long",
                columns.into_iter().map(|columns| Window { columns, ..self.whole() }).collect(),
            )
        } else {
            ("tall", rows.into_iter().map(|rows| Window { rows, ..self.whole() }).collect())
        };

        let mut markup = String::new();
        for window in &windows {
            let left = window.columns.start * across;
            let top = window.rows.start * down;
            // Slanted cells overhang, so that one part meshes with the next.
            let right = if window.columns.end == whole.columns.end {
                width
            } else {
                window.columns.end * across
            };
            let bottom =
                if window.rows.end == whole.rows.end { height } else { window.rows.end * down };
            let part =
                if is_square { squares::draw(self, window) } else { slanted::draw(self, window) };
            markup += &element([left, top, right - left, bottom - top], &part);
        }
        (kind, markup)
    }

    /// The plan of each layer of a solid, over the solid as far as it then reaches.
    fn layers(&self, scale: f64) -> String {
        let unlettered = self.clone().without_text();
        let mut markup = String::new();
        for layer in 0..self.frame.layers {
            let (_, plan) = self.plan(layer..layer + 1).parts(scale);
            markup += &format!("<span><span>{}</span><span>{plan}</span>", solid::title(layer));
            if let Some(mut stack) = solid::stack_up_to(self, layer) {
                let (width, height) = stack.size();
                // A stack cannot be cut, so a long one shrinks and does without its letters.
                if f64::from(width) * scale > NARROWEST_ROOM {
                    stack.picture = &unlettered;
                }
                markup += &element([0, 0, width, height], &stack.draw());
            }
            markup += "</span>";
        }
        markup
    }
}
