//! The blocks of a graph that is too large for memory. As many as fit stay there, and the rest go to the disk.

use std::borrow::Cow;

use crate::error::Result;
use crate::graph::Blocks;
use crate::stop::Stop;
use crate::store::{Scratch, Spill};

pub struct KeptBlocks<'a> {
    held: Vec<Vec<u32>>,
    /// The bytes that more blocks may take.
    room: usize,
    stored: Spill<u32>,
    stop: &'a Stop,
}

impl<'a> KeptBlocks<'a> {
    pub fn new(scratch: &Scratch, memory: usize, stop: &'a Stop) -> Self {
        Self { held: Vec::new(), room: memory, stored: Spill::new(scratch, 0, 0), stop }
    }
}

impl Blocks for KeptBlocks<'_> {
    fn push(&mut self, block: Vec<u32>) -> Result<()> {
        let Some(room) = self.room.checked_sub(size_of_val(block.as_slice())) else {
            let list = self.stored.add_list();
            return self.stored.extend(list, &block);
        };
        self.room = room;
        self.held.push(block);
        Ok(())
    }

    fn count(&self) -> usize {
        self.held.len() + self.stored.lists()
    }

    fn get(&self, block: usize) -> Result<Cow<'_, [u32]>> {
        self.stop.check()?;
        match self.held.get(block) {
            Some(words) => Ok(Cow::Borrowed(words)),
            None => self.stored.read_all(block - self.held.len()),
        }
    }
}
