//! Puzzles on any grid as bodies in space: a cell is its centre, and a motion is a matrix and a shift.
//! A flat piece is flipped as a hand does it, by half a turn through the third dimension.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use super::packing::{PieceSet, with_one_more};

type Vector = [f64; 3];
type Matrix = [Vector; 3];

/// How each piece may turn, and a bit for each of its cells, by their order in the board. It is sorted.
pub type Configuration = Vec<(Rule, u64)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Free,
    OneSided,
    Fixed,
}

const IDENTITY: Matrix = [[1., 0., 0.], [0., 1., 0.], [0., 0., 1.]];

fn distance(first: Vector, second: Vector) -> f64 {
    (0..3).map(|axis| (first[axis] - second[axis]).powi(2)).sum::<f64>().sqrt()
}

fn is_near(first: Vector, second: Vector) -> bool {
    distance(first, second) < 1e-6
}

fn times(matrix: &Matrix, vector: Vector) -> Vector {
    matrix.map(|row| (0..3).map(|axis| row[axis] * vector[axis]).sum())
}

fn are_alike(first: &Matrix, second: &Matrix) -> bool {
    (0..3).all(|row| is_near(first[row], second[row]))
}

/// Every product of a turn about the upright axis, and one about a level axis.
fn rotations(grid: &str) -> Vec<Matrix> {
    let (sine, cosine) = (TAU / if matches!(grid, "hex" | "triangle") { 6. } else { 4. }).sin_cos();
    let upright = [[cosine, -sine, 0.], [sine, cosine, 0.], [0., 0., 1.]];
    let quarter_over = [[1., 0., 0.], [0., 0., -1.], [0., 1., 0.]];
    let half_over = [[1., 0., 0.], [0., -1., 0.], [0., 0., -1.]];
    let mut all = vec![IDENTITY];
    let mut next = 0;
    while let Some(&known) = all.get(next) {
        for step in [upright, if grid == "cube" { quarter_over } else { half_over }] {
            let product = known.map(|row| times(&step, row));
            if !all.iter().any(|other| are_alike(other, &product)) {
                all.push(product);
            }
        }
        next += 1;
    }
    all
}

/// The centre and the character of each cell of a drawing, layer by layer. A triangle must not be drawn as `+`
/// unless those that point up are on the even places.
fn centres(grid: &str, drawing: &str) -> Vec<(Vector, char)> {
    let height = 3_f64.sqrt() / 2.;
    let mut cells = Vec::new();
    for (row, line) in drawing.lines().enumerate() {
        for (layer, part) in line.split('|').enumerate() {
            for (column, symbol) in
                part.chars().enumerate().filter(|(_, symbol)| "#+^v".contains(*symbol))
            {
                let points_up = symbol == '^' || (symbol == '+' && (row + column) % 2 == 0);
                let [x, y, z] = [column, row, layer].map(|part| part as f64);
                let centre = match grid {
                    "hex" => [x / 2., y * height, 0.],
                    "triangle" => {
                        [x / 2., (y + if points_up { 2. / 3. } else { 1. / 3. }) * height, 0.]
                    }
                    _ => [x, y, z],
                };
                cells.push(([layer, row, column], centre, symbol));
            }
        }
    }
    cells.sort_by_key(|&(place, ..)| place);
    cells.into_iter().map(|(_, centre, symbol)| (centre, symbol)).collect()
}

pub struct Puzzle {
    rotations: Vec<Matrix>,
    /// The distance between the centres of two cells that touch.
    spacing: f64,
    board: Vec<Vector>,
    may_stay_open: u64,
    pieces: Vec<(Rule, Vec<Vector>)>,
}

impl Puzzle {
    /// `text` has a `grid` block, a board, and pieces that each have a heading. A lone triangle must be free.
    pub fn parse(text: &str) -> Self {
        let mut blocks = text.split("\n\n");
        let grid = blocks.next().unwrap().strip_prefix("grid ").unwrap();
        let (board, symbols): (Vec<Vector>, Vec<char>) =
            centres(grid, blocks.next().unwrap()).into_iter().unzip();
        let may_be_open = |&cell: &usize| symbols[cell] == '+' || !symbols.contains(&'+');
        let mut pieces = Vec::new();
        for block in blocks {
            let (heading, drawing) = block.split_once('\n').unwrap();
            let rule = match heading.split(' ').nth(2) {
                Some("one-sided") => Rule::OneSided,
                Some("fixed") => Rule::Fixed,
                _ => Rule::Free,
            };
            pieces.push((
                rule,
                centres(grid, drawing).into_iter().map(|(centre, _)| centre).collect(),
            ));
        }
        Self {
            rotations: rotations(grid),
            spacing: if grid == "triangle" { 3_f64.sqrt() / 3. } else { 1. },
            may_stay_open: (0..board.len()).filter(may_be_open).map(|cell| 1 << cell).sum(),
            board,
            pieces,
        }
    }

    fn all_cells(&self) -> u64 {
        u64::MAX >> (64 - self.board.len())
    }

    fn centres_of(&self, mask: u64) -> Vec<Vector> {
        (0..self.board.len())
            .filter(|cell| mask >> cell & 1 == 1)
            .map(|cell| self.board[cell])
            .collect()
    }

    /// The cells under `centres` after they are turned, and shifted so that `handle` is on `target`.
    fn landing(
        &self,
        centres: &[Vector],
        turn: &Matrix,
        handle: Vector,
        target: Vector,
    ) -> Option<u64> {
        let mut mask = 0;
        for centre in centres {
            let offset = times(turn, [0, 1, 2].map(|axis| centre[axis] - handle[axis]));
            let moved = [0, 1, 2].map(|axis| target[axis] + offset[axis]);
            mask |= 1 << self.board.iter().position(|&cell| is_near(cell, moved))?;
        }
        Some(mask)
    }

    /// Every way to put a rigid `body` of pieces down within `open`.
    fn landings(&self, body: &[(Rule, Vec<Vector>)], open: u64) -> BTreeSet<Configuration> {
        let mut found = BTreeSet::new();
        for turn in &self.rotations {
            let is_allowed = |(rule, _): &(Rule, Vec<Vector>)| match rule {
                Rule::Free => true,
                Rule::OneSided => turn[2][2] > 0.,
                Rule::Fixed => are_alike(turn, &IDENTITY),
            };
            if !body.iter().all(is_allowed) {
                continue;
            }
            for target in self.centres_of(open) {
                let land = |(rule, centres): &(Rule, Vec<Vector>)| {
                    let mask = self.landing(centres, turn, body[0].1[0], target)?;
                    (mask & !open == 0).then_some((*rule, mask))
                };
                found.extend(body.iter().map(land).collect::<Option<Configuration>>());
            }
        }
        found
    }

    fn open_cells(&self, placed: &Configuration) -> u64 {
        self.all_cells() - placed.iter().map(|(_, mask)| mask).sum::<u64>()
    }

    /// Every way to add all the `bodies` to the pieces that are `placed`.
    fn put_down(
        &self,
        placed: Configuration,
        bodies: &[Vec<(Rule, Vec<Vector>)>],
    ) -> BTreeSet<Configuration> {
        let mut boards = BTreeSet::from([placed]);
        for body in bodies {
            let mut fuller = BTreeSet::new();
            for placed in &boards {
                for mut board in self.landings(body, self.open_cells(placed)) {
                    board.extend(placed);
                    board.sort_unstable();
                    fuller.insert(board);
                }
            }
            boards = fuller;
        }
        boards.retain(|board| self.open_cells(board) & !self.may_stay_open == 0);
        boards
    }

    pub fn configurations(&self) -> BTreeSet<Configuration> {
        self.put_down(
            Vec::new(),
            &Vec::from_iter(self.pieces.iter().map(|piece| vec![piece.clone()])),
        )
    }

    fn is_connected(&self, centres: &[Vector]) -> bool {
        let mut reached = vec![centres[0]];
        let mut others = centres[1..].to_vec();
        let touch =
            |first: Vector, second: Vector| (distance(first, second) - self.spacing).abs() < 1e-6;
        while let Some(next) =
            others.iter().position(|&other| reached.iter().any(|&cell| touch(cell, other)))
        {
            reached.push(others.remove(next));
        }
        others.is_empty()
    }

    /// Every other configuration that a swap of at most `max_swap` composites gives, each with the fewest that do.
    pub fn swaps(&self, from: &Configuration, max_swap: u8) -> BTreeMap<Configuration, u8> {
        let pieces_in = |set: PieceSet| {
            (0..from.len()).filter(move |piece| set >> piece & 1 == 1).map(|piece| from[piece])
        };
        let cells_in = |set: PieceSet| self.centres_of(pieces_in(set).map(|(_, mask)| mask).sum());
        let body = |&set: &PieceSet| {
            Vec::from_iter(pieces_in(set).map(|(rule, mask)| (rule, self.centres_of(mask))))
        };
        let composites =
            Vec::from_iter((1..1 << from.len()).filter(|&set| self.is_connected(&cells_in(set))));
        let mut found = BTreeMap::new();
        let mut lifts = vec![Vec::new()];
        for k in 1..=max_swap {
            lifts = with_one_more(&lifts, &composites);
            for lift in &lifts {
                let staying = pieces_in(!lift.iter().sum::<PieceSet>()).collect();
                for board in self.put_down(staying, &Vec::from_iter(lift.iter().map(body))) {
                    found.entry(board).or_insert(k);
                }
            }
        }
        found.remove(from);
        found
    }

    /// The configurations that differ, if those that a turn or a mirror of the whole board makes alike do not.
    pub fn classes(&self, all: &BTreeSet<Configuration>) -> usize {
        let mirrors = self.rotations.iter().map(|turn| turn.map(|row| row.map(|entry| -entry)));
        let mut motions = Vec::new();
        for turn in self.rotations.iter().copied().chain(mirrors) {
            for &target in &self.board {
                let image =
                    |mask| self.landing(&self.centres_of(mask), &turn, self.board[0], target);
                if image(self.all_cells()).is_some()
                    && image(self.may_stay_open) == Some(self.may_stay_open)
                {
                    motions.push((turn, target));
                }
            }
        }
        let mut least_images = BTreeSet::new();
        for configuration in all {
            let mut images = BTreeSet::new();
            for (turn, target) in &motions {
                let moved = |&(rule, mask): &(Rule, u64)| {
                    (
                        rule,
                        self.landing(&self.centres_of(mask), turn, self.board[0], *target).unwrap(),
                    )
                };
                let mut image = Vec::from_iter(configuration.iter().map(moved));
                image.sort_unstable();
                images.insert(image);
            }
            least_images.extend(images.intersection(all).next().cloned());
        }
        least_images.len()
    }
}
