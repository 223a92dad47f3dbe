//! The solutions of a Pell clue board of any size, from the `batsat` SAT solver.

use std::collections::{BTreeMap, BTreeSet};

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::{Cell, around};

struct Formula(BasicSolver);

impl Formula {
    fn fresh(&mut self) -> Lit {
        Lit::new(self.0.new_var_default(), true)
    }

    fn any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.0.add_clause_reuse(&mut Vec::from_iter(literals));
    }

    fn one_of(&mut self, count: usize) -> Vec<Lit> {
        let choices = Vec::from_iter((0..count).map(|_| self.fresh()));
        self.any(choices.clone());
        for (index, &one) in choices.iter().enumerate() {
            choices[..index].iter().for_each(|&other| self.any([!one, !other]));
        }
        choices
    }

    /// Forbids each way to set these few literals in which the number that are true is not allowed.
    fn count(&mut self, literals: &[Lit], allowed: &[u32]) {
        for way in (0..1_u32 << literals.len()).filter(|way| !allowed.contains(&way.count_ones())) {
            self.any(
                literals
                    .iter()
                    .enumerate()
                    .map(|(bit, &own)| if way >> bit & 1 == 1 { !own } else { own }),
            );
        }
    }
}

/// Boards and tilings are in their text forms. Each cell is given an X as its owner, and its position in the
/// strip from that X. Neighbours are linked exactly if they have one owner.
pub fn solve(board: &str) -> BTreeSet<String> {
    let cells = (0..).zip(board.split('/')).flat_map(|(row, line)| {
        (0..).zip(line.chars()).map(move |(column, mark)| ((row, column), mark))
    });
    let marks: BTreeMap<Cell, char> = cells.collect();
    let marked =
        |mark: char| Vec::from_iter(marks.keys().copied().filter(|cell| marks[cell] == mark));
    let (strips, mut formula) = (marked('X').len(), Formula(BasicSolver::default()));
    let [owner, position] = [(); 2]
        .map(|()| BTreeMap::from_iter(marks.keys().map(|&cell| (cell, formula.one_of(strips)))));

    let mut links = BTreeMap::new();
    for &cell in marks.keys() {
        for other in
            around(cell).into_iter().filter(|other| marks.contains_key(other) && cell < *other)
        {
            let link = formula.fresh();
            links.extend([((cell, other), link), ((other, cell), link)]);
            for (&own, &theirs) in owner[&cell].iter().zip(&owner[&other]) {
                [[!link, !own, theirs], [!link, own, !theirs], [link, !own, !theirs]]
                    .into_iter()
                    .for_each(|clause| formula.any(clause));
            }
            for (from, to) in
                [(&position[&cell], &position[&other]), (&position[&other], &position[&cell])]
            {
                for (index, &here) in from.iter().enumerate() {
                    let next =
                        (0..strips).filter(|next| next.abs_diff(index) == 1).map(|next| to[next]);
                    formula.any([!link, !here].into_iter().chain(next));
                }
            }
        }
    }
    for (&cell, &mark) in &marks {
        let beside =
            Vec::from_iter(around(cell).into_iter().filter(|other| marks.contains_key(other)));
        let own = Vec::from_iter(beside.iter().map(|&other| links[&(cell, other)]));
        formula.count(&own, [&[0, 1][..], &[1], &[2]]["XO.".find(mark).unwrap()]);
        formula.any([if mark == 'X' { position[&cell][0] } else { !position[&cell][0] }]);
        for index in 1..strips {
            let befores = Vec::from_iter(beside.iter().zip(&own).map(|(other, &link)| {
                let before = formula.fresh();
                [link, position[other][index - 1]]
                    .into_iter()
                    .for_each(|needed| formula.any([!before, needed]));
                before
            }));
            formula.any(befores.into_iter().chain([!position[&cell][index]]));
        }
    }
    marked('X').iter().enumerate().for_each(|(index, cell)| formula.any([owner[cell][index]]));
    (1..strips).for_each(|index| formula.any(marked('O').iter().map(|cell| position[cell][index])));

    let mut found = BTreeSet::new();
    while formula.0.solve_limited(&[]) == lbool::TRUE {
        let is_true = |&literal: &Lit| formula.0.value_lit(literal) == lbool::TRUE;
        let owners =
            Vec::from_iter(owner.values().map(|choices| choices.iter().position(is_true).unwrap()));
        let length = |own: &usize| {
            char::from_digit(owners.iter().filter(|&other| other == own).count() as u32, 36)
                .unwrap()
        };
        let rows = owners
            .chunks(board.split('/').next().unwrap().len())
            .map(|row| String::from_iter(row.iter().map(length)));
        found.insert(Vec::from_iter(rows).join("/"));
        let used = Vec::from_iter(links.values().copied().filter(is_true));
        formula.any(used.into_iter().map(|link| !link));
    }
    found
}
