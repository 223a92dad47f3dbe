//! Rooms with a pattern that suits them, and the small changes by which a setter improves both.

use super::sketch::{Mark, Rulebook, Sketch};
use crate::grid::Size;
use crate::puzzles::dynasty::model::bound::Bound;
use crate::puzzles::dynasty::model::counting::BLOCK;
use crate::puzzles::dynasty::model::puzzle::Puzzle;
use crate::puzzles::dynasty::model::region::Region;
use crate::puzzles::dynasty::model::rooms::{Rectangle, numbered, unnumbered};
use crate::puzzles::dynasty::model::solve::Counting;
use crate::refutation::Deducer;
use crate::rng::Rng;

// To change these is to change the puzzle of every seed.
const GUESSES_FOR_EACH_CELL: usize = 8;
const GUESSES_FOR_A_CHANGE: usize = 60;
const LARGEST_JOINED_ROOM: usize = 16;
const LEAST_CORE_SIDE: usize = 5;
const GREATEST_CORE_SIDE: usize = 10;

#[derive(Clone)]
pub struct Draft {
    pub size: Size,
    pub rooms: Vec<Rectangle>,
    pub is_block: Vec<bool>,
    /// A corner of the board that has as many blocks as its ledger allows. Its pattern never changes.
    core: Option<Rectangle>,
}

/// Fills in the cells of `order` at random, and goes back where that fails.
fn filled<'a>(
    mut sketch: Sketch<'a>,
    order: &[usize],
    guesses_left: &mut usize,
    rng: &mut Rng,
) -> Option<Sketch<'a>> {
    if !sketch.follow(&mut Vec::new()) {
        return None;
    }
    let Some(next) = order.iter().position(|&cell| sketch.known[cell].is_none()) else {
        return Some(sketch);
    };
    let first = rng.below(3) == 0;
    for is_block in [first, !first] {
        *guesses_left = guesses_left.checked_sub(1)?;
        let mut trial = sketch.clone();
        trial.mark(Mark { cell: order[next], is_block });
        if let Some(full) = filled(trial, &order[next..], guesses_left, rng) {
            return Some(full);
        }
    }
    None
}

fn blocks_of(sketch: &Sketch) -> Vec<bool> {
    sketch.known.iter().map(|&known| known == BLOCK).collect()
}

/// The span of the core along a side of the board, and the span that is left.
fn core_span(side: usize, rng: &mut Rng) -> [std::ops::Range<usize>; 2] {
    let mut length = LEAST_CORE_SIDE + rng.below(GREATEST_CORE_SIDE - LEAST_CORE_SIDE + 1);
    if length + 1 >= side {
        length = side;
    }
    if rng.halves(1) { [0..length, length..side] } else { [side - length..side, 0..side - length] }
}

impl Draft {
    /// It gives up if no pattern is soon found for its rooms.
    pub fn random(size: Size, counting: Counting, rng: &mut Rng) -> Option<Self> {
        let mut rooms = Vec::new();
        let mut core = None;
        let mut rest = vec![Rectangle::whole(size)];
        if counting == Counting::On {
            let [rows, other_rows] = core_span(size.height, rng);
            let [columns, other_columns] = core_span(size.width, rng);
            rest = vec![
                Rectangle { rows: rows.clone(), columns: other_columns },
                Rectangle { rows: other_rows, columns: 0..size.width },
            ];
            core = Some(Rectangle { rows, columns });
        }
        rooms.extend(core.clone());
        for part in rest.into_iter().filter(|part| part.area() > 0) {
            part.cut(rng, &mut rooms);
        }
        let mut draft = Self { size, rooms, is_block: Vec::new(), core };

        let mut puzzle = unnumbered(size, &draft.rooms);
        let mut order = Vec::from_iter(0..size.area());
        order.sort_by_key(|&cell| !draft.is_in_core(cell));
        if draft.core.is_some() {
            let is_inside = (0..size.area()).map(|cell| draft.is_in_core(cell)).collect();
            let bound = Bound::new(&puzzle, Region { board: puzzle.board.clone(), is_inside });
            puzzle.clues[puzzle.rooms[order[0]]] = Some(bound.most_blocks as usize);
        }
        let book = Rulebook::new(&puzzle, counting);
        draft.is_block = blocks_of(&filled(
            Sketch::new(&book),
            &order,
            &mut (GUESSES_FOR_EACH_CELL * size.area()),
            rng,
        )?);
        Some(draft)
    }

    fn place_of(&self, cell: usize) -> (usize, usize) {
        (cell / self.size.width, cell % self.size.width)
    }

    fn is_in_core(&self, cell: usize) -> bool {
        self.core.as_ref().is_some_and(|core| core.contains(self.place_of(cell)))
    }

    /// Every room has its number.
    pub fn puzzle(&self) -> Puzzle {
        numbered(unnumbered(self.size, &self.rooms), &self.is_block)
    }

    /// The same with two of its rooms as one, if they make a rectangle. That breaks no rule, and the new room comes last.
    pub fn with_joined(&self, first: usize, second: usize) -> Option<Self> {
        let both = self.rooms[first].joined(&self.rooms[second]).filter(|_| first != second)?;
        let mut draft = self.clone();
        draft.rooms.swap_remove(first.max(second));
        draft.rooms.swap_remove(first.min(second));
        draft.rooms.push(both);
        Some(draft)
    }

    /// May join the room of `cell` to another, and may split it. Then it finds a new pattern for that room and round it.
    pub fn changed_at(&self, cell: usize, rng: &mut Rng) -> Option<Self> {
        let room = self.rooms.iter().position(|room| room.contains(self.place_of(cell)))?;
        let mut draft = self.clone();
        let last = draft.rooms.len() - 1;
        draft.rooms.swap(room, last);
        if rng.halves(1) {
            let mut joined =
                Vec::from_iter((0..last).filter_map(|other| draft.with_joined(last, other)));
            rng.shuffle(&mut joined);
            draft = joined.pop()?;
        }
        let changed = draft.rooms.pop()?;
        let is_between_rows = rng.halves(1);
        let length = if is_between_rows { changed.rows.len() } else { changed.columns.len() };
        let is_too_large = changed.area() > LARGEST_JOINED_ROOM;
        if length > 1 && (is_too_large || rng.halves(1)) {
            draft.rooms.extend(changed.clone().split(is_between_rows, rng));
        } else if is_too_large {
            return None;
        } else {
            draft.rooms.push(changed.clone());
        }

        let widened = |span: &std::ops::Range<usize>| span.start.saturating_sub(1)..span.end + 1;
        let around = Rectangle { rows: widened(&changed.rows), columns: widened(&changed.columns) };
        let puzzle = unnumbered(self.size, &draft.rooms);
        let book = Rulebook::new(&puzzle, Counting::Off);
        let mut sketch = Sketch::new(&book);
        let mut order = Vec::new();
        for (cell, &is_block) in self.is_block.iter().enumerate() {
            if around.contains(self.place_of(cell)) && !self.is_in_core(cell) {
                order.push(cell);
            } else {
                sketch.mark(Mark { cell, is_block });
            }
        }
        rng.shuffle(&mut order);
        let mut guesses_left = GUESSES_FOR_A_CHANGE;
        draft.is_block = blocks_of(&filled(sketch, &order, &mut guesses_left, rng)?);
        Some(draft)
    }
}
