//! What each method of finding edges gives the stage.

use crate::engine::Needs;
use crate::error::Result;
use crate::puzzles::packing::model::{Edge, Progress, Share};

/// A task saves its progress when it holds this many unsaved edges, whatever the time, unless it has memory to spare.
pub const MOST_UNSAVED: usize = 1 << 18;

/// An unsaved edge is held as it was found, and as a word for the journal.
pub const UNSAVED_EDGE_BYTES: usize = size_of::<Edge>() + size_of::<u64>();

/// Finds the edges of a share, with so many bytes to spare. Returns those that no report took.
type Find = dyn Fn(Share, usize, Progress) -> Result<Vec<Edge>> + Sync;

/// A search whose shared tables are ready, for each task to run on its own share.
pub struct EdgeSearch {
    pub needs: Needs,
    pub find: Box<Find>,
}

impl EdgeSearch {
    pub fn new(
        needs: Needs,
        find: impl Fn(Share, usize, Progress) -> Result<Vec<Edge>> + Sync + 'static,
    ) -> Self {
        Self { needs, find: Box::new(find) }
    }
}

/// Where a method keeps the configurations, and the memory that it then needs.
#[derive(Clone, Copy)]
pub struct MemoryPlan {
    /// If this is false, they are read from disk as they are needed.
    pub is_in_memory: bool,
    pub needs: Needs,
}
