//! Dynasty boards, ledgers, budgets and deductions, for people and as JSON.

use serde_json::{Value, json};

use super::picture::{Cell, Picture};
use super::text::table;
use crate::families::dynasty::{Board, Budget, Cause, Deduction, Ledger, Puzzle, Region, Shading};
use crate::units::counted;

/// The grey of the pictures' colours.
const BLOCK_COLOUR: usize = 7;

/// A room's number is on its first unshaded cell, or else on its first.
pub fn shading_picture(shading: &Shading, puzzle: Option<&Puzzle>, caption: String) -> Picture {
    let (board, room) = (&shading.board, |cell: usize| puzzle.map_or(0, |own| own.rooms[cell]));
    let mut cells = vec![None; board.area()];
    for cell in board.cells() {
        let (colour, text) =
            if shading.is_block[cell] { (Some(BLOCK_COLOUR), "###") } else { (None, ".") };
        cells[cell] = Some(Cell { region: room(cell), colour, text: text.to_owned() });
    }
    for (own, clue) in puzzle.iter().flat_map(|puzzle| puzzle.clues.iter().enumerate()) {
        let first = board
            .cells()
            .filter(|&cell| room(cell) == own)
            .min_by_key(|&cell| shading.is_block[cell]);
        if let Some((Some(cell), clue)) = first.map(|cell| &mut cells[cell]).zip(*clue) {
            cell.text = if cell.colour.is_some() { format!("#{clue}#") } else { clue.to_string() };
        }
    }
    Picture { width: board.width, cells, lines: Vec::new(), line: shading.to_string(), caption }
}

fn account(heading: &str, total: i64, items: &[(&str, i64)]) -> String {
    let rows = items.iter().map(|(label, points)| [points.to_string(), (*label).to_owned()]);
    format!("{heading}: {total}\n{}", table(&Vec::from_iter(rows), 1))
}

const EARNINGS: [&str; 3] = [
    "I, cycles before shading",
    "B, the loan for blocks on closed sides",
    "components of the outside, past the first",
];

pub fn ledger_answer(ledger: Ledger) -> (String, Value) {
    let Ledger { shape, loan, blocks, closed_sides, final_cycles, cycles, half_loops } = ledger;
    // The last lines are for regions alone.
    let hidden = usize::from(shape.outside_components == 0);
    let earned = Vec::from_iter(EARNINGS.into_iter().zip([
        shape.initial_cycles,
        loan,
        shape.outside_components - 1,
    ]));
    let (three_n, shortfall) = (
        format!("3n, for n = {}", counted(blocks as u64, "block")),
        format!("B - b, for b = {closed_sides} closed sides of blocks"),
    );
    let spent = [
        (three_n.as_str(), 3 * blocks),
        (shortfall.as_str(), loan - closed_sides),
        (if hidden == 1 { "F, cycles that are left" } else { "cycles within the region" }, cycles),
        ("half-loops", half_loops),
        ("cycles of the outside", shape.outside_cycles),
    ];
    let is_balanced = ledger.earned() == ledger.spent();
    let text = account("Earned", ledger.earned(), &earned[..3 - hidden])
        + &account("Spent", ledger.spent(), &spent[..5 - 2 * hidden])
        + if is_balanced {
            "The ledger balances.\n"
        } else {
            "A board of one shaded cell is exempt: it has no unshaded graph.\n"
        };
    let json = json!({
        "I": shape.initial_cycles, "B": loan, "b": closed_sides, "n": blocks, "F": final_cycles,
        "cycles": cycles, "half_loops": half_loops,
        "outside_components": shape.outside_components, "outside_cycles": shape.outside_cycles,
        "earned": ledger.earned(), "spent": ledger.spent(), "balanced": is_balanced,
    });
    (text, json)
}

fn region_line(board: &Board, region: &Region) -> String {
    board.line(|cell| if region.0[cell] { '#' } else { '.' })
}

pub fn budget_answer(board: &Board, budget: &Budget) -> (String, Value) {
    let (shape, loan, spare) = (budget.shape, budget.loan(), budget.spare());
    let hidden = usize::from(shape.outside_components == 0);
    let earned = Vec::from_iter(EARNINGS.into_iter().zip([
        shape.initial_cycles,
        loan,
        shape.outside_components - 1,
    ]));
    let three_n =
        format!("3n, for the {} that the numbers ask for", counted(budget.blocks as u64, "block"));
    let spent =
        [(three_n.as_str(), 3 * budget.blocks), ("cycles of the outside", shape.outside_cycles)];
    let lowered = (loan < shape.plain_loan)
        .then(|| format!("Rooms and runs lower B from {}.\n", shape.plain_loan));
    let verdict = if spare < 0 {
        "so there is no solution".to_owned()
    } else {
        format!("and there is room for {} at most", counted(budget.most_blocks() as u64, "block"))
    };
    let text = account("Earned", budget.earned(), &earned[..3 - hidden])
        + &account("Spent", budget.spent(), &spent[..2 - hidden])
        + &format!("Spare: {spare}, {verdict}.\n{}", lowered.unwrap_or_default());
    let json = json!({
        "region": region_line(board, &budget.region),
        "I": shape.initial_cycles, "B": loan, "plain_B": shape.plain_loan, "n": budget.blocks,
        "outside_components": shape.outside_components, "outside_cycles": shape.outside_cycles,
        "earned": budget.earned(), "spent": budget.spent(), "spare": spare, "bound": budget.most_blocks(),
    });
    (text, json)
}

pub fn deduction_json(
    board: &Board,
    region: usize,
    Deduction { cell, cause, slack }: Deduction,
) -> Value {
    let (row, column) = (cell / board.width + 1, cell % board.width + 1);
    let (name, reason) = match cause {
        Cause::Cycle => ("cycle", "a block, or it would close a cycle or half-loop"),
        Cause::Edge => ("edge", "a block, or its edge would fall short of the loan"),
        Cause::Block => ("block", "unshaded, as one more block would cost 3"),
    };
    let text = format!(
        "R{row}C{column} is {reason}; region {} has {} left.",
        region + 1,
        counted(slack as u64, "point")
    );
    json!({ "cell": [row, column], "shaded": cause != Cause::Block, "cause": name, "region": region + 1, "text": text })
}
