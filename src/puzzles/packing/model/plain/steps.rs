//! A limit on the work of a search. A step is about one test of whether a composite fits.

use crate::stop::Stop;

/// How often the search looks whether it is to stop.
const STEPS_BETWEEN_LOOKS: usize = 1 << 16;

pub struct OutOfSteps;

pub struct Steps<'a> {
    pub left: usize,
    pub stop: &'a Stop,
}

impl Steps<'_> {
    pub fn spend(&mut self, steps: usize) -> Result<(), OutOfSteps> {
        let left = self.left.checked_sub(steps).ok_or(OutOfSteps)?;
        let is_time_to_look = left / STEPS_BETWEEN_LOOKS != self.left / STEPS_BETWEEN_LOOKS;
        self.left = left;
        if is_time_to_look && self.stop.check().is_err() {
            return Err(OutOfSteps);
        }
        Ok(())
    }
}
