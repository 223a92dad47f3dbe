//! The names within a run folder and within a shard's footer. They are part of the format.

/// The version of the run folder's layout, its tables, and the way rows are dealt into shards.
pub const FORMAT: u32 = 1;

/// Holds all that is not data, since a stray file in a table's folder breaks readers.
pub const CHECKPOINTS: &str = "checkpoints";
pub const LOGS: &str = "logs";
pub const REPORT: &str = "report";
pub const SUMMARY: &str = "summary.json";
/// The one table of a study.
pub const RESULTS: &str = "results";

// These are within `CHECKPOINTS`.
pub const MANIFEST: &str = "manifest.json";
pub const GOAL: &str = "pipeline.json";
pub const RECEIPTS: &str = "receipts";
pub const JOURNALS: &str = "journals";
pub const WORKERS: &str = "tmp";
pub const LOCK: &str = "lock";
pub const SUBMITTED: &str = "submitted.txt";
pub const PRUNED: &str = "pruned.json";
pub const STUDY: &str = "study.json";

/// Within `LOGS`, it says why the last attempt failed.
pub const FAILURE: &str = "failure.txt";

/// The footer key that holds the manifest.
pub const MANIFEST_KEY: &str = "polycensus.manifest";

/// The footer key that lists the bucket of each row group.
pub const BUCKETS_KEY: &str = "polycensus.buckets";

/// Whether a run folder has another use for this name than a table.
pub fn is_reserved(name: &str) -> bool {
    [CHECKPOINTS, LOGS, REPORT].iter().any(|reserved| reserved.eq_ignore_ascii_case(name))
}
