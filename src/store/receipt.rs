//! Receipts: the only record of progress.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Manifest;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskId {
    pub stage: String,
    pub index: usize,
    /// The number of tasks in the stage.
    pub of: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardRecord {
    pub table: String,
    pub rows: u64,
    pub bytes: u64,
    /// Of the whole file, because Parquet readers do not notice most flipped bits.
    pub blake3: String,
}

/// Says that a task is done, and what it wrote.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Receipt {
    pub manifest: Manifest,
    pub task: TaskId,
    pub shards: Vec<ShardRecord>,
    /// The task's share of the run's figures.
    pub tally: Value,
}

/// Figures are summed from receipts, so a receipt carries a hash of its own compact JSON.
#[derive(Serialize, Deserialize)]
struct Sealed {
    blake3: String,
    receipt: Value,
}

fn hash(receipt: &Value) -> String {
    blake3::hash(receipt.to_string().as_bytes()).to_string()
}

impl Receipt {
    pub(super) fn seal(&self) -> Vec<u8> {
        let receipt = serde_json::to_value(self).expect("a receipt is plain data");
        serde_json::to_vec(&Sealed { blake3: hash(&receipt), receipt }).expect("so is its seal")
    }

    /// `None` if the bytes are not as [`Self::seal`] left them.
    pub(super) fn unseal(bytes: &[u8]) -> Option<Self> {
        let sealed: Sealed = serde_json::from_slice(bytes).ok()?;
        (hash(&sealed.receipt) == sealed.blake3)
            .then(|| serde_json::from_value(sealed.receipt).ok())?
    }
}
