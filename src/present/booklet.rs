//! Puzzles to print, on numbered pages, with their solutions at the back.

use std::io::{self, Write};

use askama::Template;

use super::picture::Picture;
use super::report::BASE_STYLE;

const STYLE: &str = include_str!("../../web/booklet.css");

/// What A4 and Letter both have within their margins, below the rules and above the page's number. It is in pixels.
const ROOM: (f64, f64) = (676.0, 760.0);
/// What a board needs beside it and over it, for its caption.
const GAP: (f64, f64) = (24.0, 50.0);
const NARROWEST_CAPTION: f64 = 140.0;

/// A page has as many boards as fit at the least scale, and they then grow to fill it.
const PUZZLE_SCALES: [f64; 2] = [0.85, 1.4];
const SOLUTION_SCALES: [f64; 2] = [0.55, 0.8];

pub struct Booklet {
    pub title: &'static str,
    pub rules: String,
}

#[derive(Template)]
#[template(path = "head.html")]
struct Head<'a> {
    title: &'a str,
    style: String,
}

#[derive(Template)]
#[template(path = "booklet.html")]
struct Sheet<'a> {
    heading: &'a str,
    rules: &'a str,
    layout: Layout,
    /// Each has the number of its puzzle.
    boards: Vec<(usize, Picture)>,
    number: usize,
    sheets: usize,
}

/// How boards of one size stand on a page.
#[derive(Clone, Copy)]
struct Layout {
    columns: usize,
    rows: usize,
    scale: f64,
}

impl Layout {
    fn new(board: &Picture, [least_scale, most_scale]: [f64; 2]) -> Self {
        let least_scale = least_scale.max(board.least_scale());
        let (width, height) = board.svg_size();
        let (width, height) = (f64::from(width), f64::from(height));
        let columns =
            (ROOM.0 / ((width * least_scale).max(NARROWEST_CAPTION) + GAP.0)).floor().max(1.0);
        let rows = (ROOM.1 / (height * least_scale + GAP.1)).floor().max(1.0);
        let scale = most_scale
            .min((ROOM.0 / columns - GAP.0) / width)
            .min((ROOM.1 / rows - GAP.1) / height);
        // A board that is too long for a page is cut into parts, which need the page to themselves.
        if scale < board.least_scale() {
            return Self { columns: 1, rows: 1, scale };
        }
        Self { columns: columns as usize, rows: rows as usize, scale }
    }

    fn boards(self) -> usize {
        self.columns * self.rows
    }
}

impl Booklet {
    /// There are `count` puzzles of one size, and at least one. Both functions draw the one at an index.
    pub fn write(
        &self,
        count: usize,
        puzzle: &dyn Fn(usize) -> Picture,
        solution: &dyn Fn(usize) -> Picture,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        Head { title: self.title, style: [BASE_STYLE, STYLE].concat() }.write_into(out)?;
        let parts = [
            (self.title, self.rules.as_str(), puzzle, Layout::new(&puzzle(0), PUZZLE_SCALES)),
            ("Solutions", "", solution, Layout::new(&solution(0), SOLUTION_SCALES)),
        ];
        let sheets = parts.iter().map(|(.., layout)| count.div_ceil(layout.boards())).sum();
        let mut number = 0;
        for (heading, rules, draw, layout) in parts {
            for first in (0..count).step_by(layout.boards()) {
                let indices = first..count.min(first + layout.boards());
                let boards = indices.map(|index| (index + 1, draw(index))).collect();
                let (heading, rules) = if first == 0 { (heading, rules) } else { ("", "") };
                number += 1;
                Sheet { heading, rules, layout, boards, number, sheets }.write_into(out)?;
            }
        }
        writeln!(out, "\n</html>")
    }
}
