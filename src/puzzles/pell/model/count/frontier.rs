//! What a sweep must remember of the cells behind it, and how one more cell changes that.
//!
//! The sweep goes down each column in turn, and decides which sides of a cell link it to a neighbour. Linked cells
//! form pieces. A piece is open while a link leads from it to a cell that is still to come, and then it is a strip.

use crate::grid::Size;
use crate::puzzles::pell::model::outline::Outline;

/// The most places in a column.
pub const MOST_ROWS: usize = 7;

/// The number of no open piece. The others count from 1.
const CLOSED: u8 = 0;

/// In `Frontier::links`, the link down from the latest cell.
const DOWN: u8 = 1 << MOST_ROWS;

/// The number that the piece of the latest cell has, until the pieces are numbered afresh.
const NEWEST: usize = MOST_ROWS + 1;

// A key has 8 bits of links, and then a field for each index. The field has the piece at the row of that
// index. Then come the length of the piece that has that index, and a bit for each earlier one that it is apart from.
const LINK_BITS: usize = 8;
const PIECE_BITS: usize = 3;
const LENGTH_BITS: usize = 4;
const FIELD_BITS: usize = PIECE_BITS + LENGTH_BITS + MOST_ROWS - 1;

/// The place to come next, in a column of `rows`. The sweep visits the whole bounding box.
#[derive(Clone, Copy)]
pub struct Place {
    row: usize,
    rows: usize,
    pub(super) strips: u8,
    is_cell: bool,
    /// The links from it that would lead to no cell.
    off_board: u8,
    /// Whether it ends a column, and the columns to come are the same upside down.
    may_mirror: bool,
}

impl Place {
    /// `index` counts down each column in turn. The board has at most [`MOST_ROWS`].
    pub fn new(board: &Outline, index: usize) -> Self {
        let Size { width: columns, height: rows } = board.size();
        let row = index % rows;
        let column = index / rows;
        let is_cell = board.has_cell(row, column);
        let mut off_board = 0;
        if !is_cell || !board.has_cell(row, column + 1) {
            off_board |= 1 << row;
        }
        if !is_cell || !board.has_cell(row + 1, column) {
            off_board |= DOWN;
        }
        let is_symmetric = |column| {
            (0..rows)
                .all(|row| board.has_cell(row, column) == board.has_cell(rows - 1 - row, column))
        };
        let may_mirror = row + 1 == rows && (column + 1..columns).all(is_symmetric);
        Self { row, rows, strips: board.strips() as u8, is_cell, off_board, may_mirror }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Frontier {
    /// For the latest cell of each row, its piece.
    pieces: [u8; MOST_ROWS],
    /// A bit for each row whose latest cell links to the right, and [`DOWN`].
    links: u8,
    /// For each piece, its number of cells so far.
    lengths: [u8; MOST_ROWS + 2],
    /// For each piece, a bit for each other that it can never join.
    apart: [u16; MOST_ROWS + 2],
}

/// One way to link the next cell.
pub struct Transition {
    /// The key of the frontier that it leads to.
    pub key: u128,
    /// The length of the strip that it finishes, or 0.
    pub finished: u8,
    /// Some strips that must differ are at least so long: the longest first, and then zeros.
    pub least_lengths: [u8; MOST_ROWS],
}

/// A cell that is still to come.
#[derive(Clone, Copy, Default)]
struct Ahead {
    row: u8,
    /// This is 0 in the column of the latest cell, and 1 in the next.
    column: u8,
}

impl Ahead {
    /// The next cell of `row`, when the latest cell of all is at `latest_row`.
    fn in_row(row: usize, latest_row: usize) -> Self {
        Self { row: row as u8, column: u8::from(row <= latest_row) }
    }
}

/// The cells to which a piece's links lead. If there is only one, it stands twice.
#[derive(Clone, Copy, Default)]
struct Tips {
    cells: [Ahead; 2],
    count: u8,
}

impl Tips {
    /// The fewest cells of a path from one of them to `goal`.
    fn reach(&self, goal: Ahead) -> u8 {
        let cells = |tip: Ahead| 1 + tip.row.abs_diff(goal.row) + tip.column.abs_diff(goal.column);
        cells(self.cells[0]).min(cells(self.cells[1]))
    }
}

impl Frontier {
    /// A key takes 99 bits. That of the first and of the last frontier is 0.
    pub fn from_key(key: u128) -> Self {
        let mut frontier = Self { links: key as u8, ..Self::default() };
        for index in 0..MOST_ROWS {
            let field = (key >> (LINK_BITS + FIELD_BITS * index)) as u16;
            let piece = index + 1;
            frontier.pieces[index] = field as u8 & ((1 << PIECE_BITS) - 1);
            frontier.lengths[piece] = (field >> PIECE_BITS) as u8 & ((1 << LENGTH_BITS) - 1);
            for earlier in 1..piece {
                let is_apart = field >> (PIECE_BITS + LENGTH_BITS + earlier - 1) & 1;
                frontier.apart[piece] |= is_apart << earlier;
                frontier.apart[earlier] |= is_apart << piece;
            }
        }
        frontier
    }

    /// The key numbers the pieces afresh, as they are met along `rows`.
    fn key(&self, rows: impl Iterator<Item = usize>) -> u128 {
        let mut new_numbers = [CLOSED; MOST_ROWS + 2];
        let mut met = [0; MOST_ROWS];
        let mut met_count = 0;
        let mut key = u128::from(self.links & DOWN);
        for (index, row) in rows.enumerate() {
            let piece = usize::from(self.pieces[row]);
            if piece != usize::from(CLOSED) && new_numbers[piece] == CLOSED {
                let mut apart = 0;
                for (position, &earlier) in met.iter().take(met_count).enumerate() {
                    apart |= (self.apart[piece] >> earlier & 1) << position;
                }
                let description = apart << LENGTH_BITS | u16::from(self.lengths[piece]);
                key |= u128::from(description) << (LINK_BITS + FIELD_BITS * met_count + PIECE_BITS);
                met[met_count] = piece;
                met_count += 1;
                new_numbers[piece] = met_count as u8;
            }
            key |= u128::from(new_numbers[piece]) << (LINK_BITS + FIELD_BITS * index);
            key |= u128::from(self.links >> row & 1) << index;
        }
        key
    }

    /// Makes the piece [`NEWEST`] of the cell at `row` and the pieces that link to it. Says whether
    /// that is still an induced path.
    fn join(&mut self, row: usize) -> bool {
        let above = row.checked_sub(1).map_or(CLOSED, |above| self.pieces[above]);
        let mut joined = 0_u16;
        let mut apart = 0;
        let mut length = 1;
        for (piece, link) in [(self.pieces[row], 1 << row), (above, DOWN)] {
            if piece == CLOSED {
                continue;
            }
            if self.links & link == 0 {
                apart |= 1 << piece;
            } else if joined >> piece & 1 == 1 {
                // This would close a ring.
                return false;
            } else {
                joined |= 1 << piece;
                apart |= self.apart[usize::from(piece)];
                length += self.lengths[usize::from(piece)];
            }
        }
        if joined & apart != 0 {
            return false;
        }
        for piece in &mut self.pieces {
            *piece = if joined >> *piece & 1 == 1 { NEWEST as u8 } else { *piece };
        }
        for piece in 0..NEWEST {
            self.apart[piece] |= (apart >> piece & 1) << NEWEST;
        }
        self.pieces[row] = NEWEST as u8;
        self.lengths[NEWEST] = length;
        self.apart[NEWEST] = apart;
        self.links &= !(1 << row | DOWN);
        true
    }

    /// The tips of each piece, once the cell at `row` is the latest.
    fn tips(&self, row: usize) -> [Tips; MOST_ROWS + 2] {
        let mut tips = [Tips::default(); MOST_ROWS + 2];
        for link in (0..=MOST_ROWS).filter(|link| self.links >> link & 1 == 1) {
            let is_down = link == MOST_ROWS;
            let from_row = if is_down { row } else { link };
            let to_row = if is_down { row + 1 } else { link };
            let piece = &mut tips[usize::from(self.pieces[from_row])];
            piece.cells[usize::from(piece.count)..].fill(Ahead::in_row(to_row, row));
            piece.count += 1;
        }
        tips
    }

    /// Forgets what no strip is long enough to depend on, so that more frontiers are equal.
    fn simplify(&mut self, place: Place, tips: &[Tips], open: &[usize]) {
        for (index, &one) in open.iter().enumerate() {
            for &other in &open[..index] {
                let between = tips[one]
                    .reach(tips[other].cells[0])
                    .min(tips[one].reach(tips[other].cells[1]));
                let is_too_long =
                    u16::from(self.lengths[one] + self.lengths[other] + between > place.strips);
                self.apart[one] |= is_too_long << other;
                self.apart[other] |= is_too_long << one;
            }
        }
        // The latest cell has two neighbours to come, except at the foot of a column.
        for row in (0..place.rows).filter(|&row| row != place.row || row + 1 == place.rows) {
            let piece = usize::from(self.pieces[row]);
            let reach = tips[piece].reach(Ahead::in_row(row, place.row));
            if self.lengths[piece] + reach > place.strips {
                self.pieces[row] = CLOSED;
            }
        }
    }

    /// Gives the latest cell these `links`, unless that makes its piece too long.
    fn transition(mut self, place: Place, links: u8) -> Option<Transition> {
        self.links |= links;
        let tips = self.tips(place.row);
        let lengths = self.lengths;
        let least = |piece: usize| lengths[piece] + tips[piece].count;
        if least(NEWEST) > place.strips {
            return None;
        }
        let mut finished = 0;
        if tips[NEWEST].count == 0 {
            finished = self.lengths[NEWEST];
            for piece in &mut self.pieces {
                *piece = if usize::from(*piece) == NEWEST { CLOSED } else { *piece };
            }
        }
        let mut open = [0; MOST_ROWS + 1];
        let mut count = 0;
        for (piece, tips) in tips.iter().enumerate().skip(1) {
            open[count] = piece;
            count += usize::from(tips.count > 0);
        }
        let open = &mut open[..count];
        self.simplify(place, &tips, open);

        open.sort_unstable_by_key(|&piece| std::cmp::Reverse(least(piece)));
        let mut least_lengths = [0; MOST_ROWS];
        // No two pieces of this set can join, so each needs a length of its own.
        let mut distinct = 0_u16;
        for &piece in open.iter() {
            if distinct & !self.apart[piece] == 0 {
                least_lengths[distinct.count_ones() as usize] = least(piece);
                distinct |= 1 << piece;
            }
        }
        let mut key = self.key(0..place.rows);
        if place.may_mirror {
            // The frontier then has as many completions as its mirror image.
            key = key.min(self.key((0..place.rows).rev()));
        }
        Some(Transition { key, finished, least_lengths })
    }

    /// Every way to link the cell at `place`.
    pub fn transitions(mut self, place: Place) -> impl Iterator<Item = Transition> {
        let right = 1 << place.row;
        let spare_links = 2 - (self.links & (right | DOWN)).count_ones();
        let is_path = if place.is_cell {
            self.join(place.row)
        } else {
            // No link leads here. The newest piece stays empty, and so finishes no strip.
            self.pieces[place.row] = CLOSED;
            true
        };
        [0, right, DOWN, right | DOWN]
            .into_iter()
            .filter(move |links| {
                is_path && links & place.off_board == 0 && links.count_ones() <= spare_links
            })
            .filter_map(move |links| self.transition(place, links))
    }
}
