//! Which shard holds which row is part of the format: a run that one release began is finished by
//! another. If this test fails, the change needs a new format version and a migration.

use crate::support::{Rows, SHARDED_RING, Sandbox, files_under};

/// Of the column names and values in every shard, but not of their encoding.
fn digest(sandbox: &Sandbox, run: &str) -> String {
    let mut hasher = blake3::Hasher::new();
    for shard in files_under(&sandbox.output(run)) {
        if shard.extension().is_some_and(|extension| extension == "parquet") {
            let place: Vec<_> =
                shard.iter().rev().take(2).map(|part| part.to_str().unwrap()).collect();
            let rows = Rows::read(std::slice::from_ref(&shard));
            let columns: Vec<_> = rows.schema.iter().map(|(name, _)| (name, &rows[name])).collect();
            hasher.update(serde_json::json!([place, columns, rows.text]).to_string().as_bytes());
        }
    }
    hasher.finalize().to_hex()[..16].to_owned()
}

#[test]
fn format_1_deals_rows_into_the_same_shards() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.txt", SHARDED_RING);
    sandbox.run("pell packing --set board=7x4 --set puzzle=ring.txt");
    assert!(files_under(&sandbox.output("packing/edges")).len() > 1);
    assert_eq!(
        ["pell", "packing"].map(|run| digest(&sandbox, run)),
        ["2e31e2999f11046f", "a93f7ee9add791ca"]
    );
}
