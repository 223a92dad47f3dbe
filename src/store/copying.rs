//! Copies a shard into another run. Its rows stay as they are encoded, and its footer gets that run's manifest.

use std::io::{Read, Seek, SeekFrom};

use parquet::file::FOOTER_SIZE;
use parquet::file::metadata::{FileMetaData, FooterTail, ParquetMetaData, ParquetMetaDataWriter};

use super::layout::MANIFEST_KEY;
use super::{Manifest, TableReader};
use crate::error::{IoContext, Result};

const CHUNK_BYTES: u64 = 1 << 20;

fn with_manifest(metadata: &ParquetMetaData, manifest: &Manifest) -> ParquetMetaData {
    let file = metadata.file_metadata();
    let mut pairs = file.key_value_metadata().cloned().unwrap_or_default();
    for pair in pairs.iter_mut().filter(|pair| pair.key == MANIFEST_KEY) {
        pair.value = Some(manifest.to_json());
    }
    let changed = FileMetaData::new(
        file.version(),
        file.num_rows(),
        file.created_by().map(str::to_owned),
        Some(pairs),
        file.schema_descr_ptr(),
        file.column_orders().cloned(),
    );
    ParquetMetaData::new(changed, metadata.row_groups().to_vec())
}

impl TableReader {
    /// Gives `append` the bytes that a shard has in a run with this `manifest`.
    pub fn copy_shard(
        &self,
        shard: usize,
        manifest: &Manifest,
        mut append: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let shard = &self.shards[shard];
        shard.read(|mut file| {
            let metadata = with_manifest(self.footer(shard, file)?.metadata(), manifest);
            let mut tail = [0; FOOTER_SIZE];
            let tail_start =
                file.seek(SeekFrom::End(-(FOOTER_SIZE as i64))).cannot("read", &shard.path)?;
            file.read_exact(&mut tail).cannot("read", &shard.path)?;
            let tail = FooterTail::try_new(&tail).map_err(|cause| shard.unreadable(cause))?;

            file.rewind().cannot("read", &shard.path)?;
            let mut pages = file.take(tail_start - tail.metadata_length() as u64);
            let mut chunk = Vec::new();
            while (&mut pages)
                .take(CHUNK_BYTES)
                .read_to_end(&mut chunk)
                .cannot("read", &shard.path)?
                > 0
            {
                append(&chunk)?;
                chunk.clear();
            }
            let footer = ParquetMetaDataWriter::new(&mut chunk, &metadata).finish();
            footer.map_err(|cause| shard.unreadable(cause))?;
            append(&chunk)
        })
    }
}
