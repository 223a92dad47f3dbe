//! Proofs that a guess is wrong, cut down to what a person must follow.

/// A puzzle part solved, with rules that need no guess. A fault, once it is there, stays as marks are added.
pub trait Deducer: Clone {
    /// What one place of the puzzle may get.
    type Mark: Copy + PartialEq;

    fn place(&mut self, mark: Self::Mark);

    /// Places all that follows, and adds it to `placed`. Returns `false` if that meets a fault.
    fn follow(&mut self, placed: &mut Vec<Self::Mark>) -> bool;

    /// Whether the place of `mark` is empty, and one rule gives it that mark.
    fn forces(&self, mark: Self::Mark) -> bool;

    fn has_fault(&self) -> bool;

    /// Every mark that the empty place of `mark` could get.
    fn alternatives(&self, mark: Self::Mark) -> Vec<Self::Mark>;

    /// A mark for each of some empty places, at which it may pay to go through the cases.
    fn splits(&self) -> Vec<Self::Mark>;
}

/// The way from a wrong guess to a fault, or to several cases that each have one.
#[derive(Clone, Debug)]
pub struct Refutation<Mark> {
    pub supposition: Mark,
    /// Each is forced by those before it.
    pub chain: Vec<Mark>,
    /// There is one for each alternative of some place, or none if the chain ends in a fault.
    pub cases: Vec<Refutation<Mark>>,
}

/// Refutes `supposition`, if it is wrong and that takes few enough guesses. Each guess is taken from `guesses_left`.
pub fn refute<D: Deducer>(
    state: &D,
    supposition: D::Mark,
    guesses_left: &mut usize,
) -> Option<Refutation<D::Mark>> {
    *guesses_left = guesses_left.checked_sub(1)?;
    let supposed = with_mark(state, supposition);
    let mut settled = supposed.clone();
    let mut chain = Vec::new();
    let mut cases = Vec::new();
    if !settled.follow(&mut chain) {
        chain = up_to_fault(&supposed, &chain)?;
    } else if *guesses_left < 2 {
        return None;
    } else {
        for alternative in best_split(&settled)? {
            let case = refute(&settled, alternative, guesses_left)?;
            // A case that does not use its own supposition makes the others needless.
            if holds(settled.clone(), &case.chain, &case.cases) {
                chain.extend(case.chain);
                cases = case.cases;
                break;
            }
            cases.push(case);
        }
    }
    trim(&supposed, &mut chain, &cases);
    Some(Refutation { supposition, chain, cases })
}

fn with_mark<D: Deducer>(state: &D, mark: D::Mark) -> D {
    let mut state = state.clone();
    state.place(mark);
    state
}

/// Those of `marks` that follow one at a time, as far as the first fault.
fn up_to_fault<D: Deducer>(state: &D, marks: &[D::Mark]) -> Option<Vec<D::Mark>> {
    let mut state = state.clone();
    let mut chain = Vec::new();
    let mut marks = marks.iter().copied();
    while !state.has_fault() {
        let mark = marks.find(|&mark| state.forces(mark))?;
        state.place(mark);
        chain.push(mark);
    }
    Some(chain)
}

/// The alternatives of the place where the fewest survive, and those settle the most.
fn best_split<D: Deducer>(state: &D) -> Option<Vec<D::Mark>> {
    let work_left = |alternatives: &Vec<D::Mark>| {
        let mut survivors = 0;
        let mut least_placed = usize::MAX;
        for &alternative in alternatives {
            let mut placed = Vec::new();
            if with_mark(state, alternative).follow(&mut placed) {
                survivors += 1;
                least_placed = least_placed.min(placed.len());
            }
        }
        (survivors, std::cmp::Reverse(least_placed), alternatives.len())
    };
    state.splits().into_iter().map(|mark| state.alternatives(mark)).min_by_key(work_left)
}

/// Whether the chain and the cases prove that `state` has no solution.
pub fn holds<D: Deducer>(mut state: D, chain: &[D::Mark], cases: &[Refutation<D::Mark>]) -> bool {
    for &mark in chain {
        if !state.forces(mark) {
            return false;
        }
        state.place(mark);
    }
    let Some(first) = cases.first() else { return state.has_fault() };
    let suppositions = Vec::from_iter(cases.iter().map(|case| case.supposition));
    state.alternatives(first.supposition) == suppositions
        && cases
            .iter()
            .all(|case| holds(with_mark(&state, case.supposition), &case.chain, &case.cases))
}

/// Drops each mark that the rest can do without.
fn trim<D: Deducer>(state: &D, chain: &mut Vec<D::Mark>, cases: &[Refutation<D::Mark>]) {
    for index in (0..chain.len()).rev() {
        let mut before = state.clone();
        for &mark in &chain[..index] {
            before.place(mark);
        }
        if holds(before, &chain[index + 1..], cases) {
            chain.remove(index);
        }
    }
}
