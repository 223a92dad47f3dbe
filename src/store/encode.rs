//! Turns batches of rows into the bytes of a Parquet file, in memory.

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::basic::{Compression, Encoding as ParquetEncoding, ZstdLevel};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::schema::types::ColumnPath;

use super::{BUCKETS_KEY, Encoding, MANIFEST_KEY, Manifest, Table, Values};
use crate::error::{Error, Result};

const PAGE_ROWS: usize = 1 << 14;

/// Encodes one shard. Each call returns the file's next bytes.
pub struct ShardEncoder {
    schema: SchemaRef,
    writer: ArrowWriter<Vec<u8>>,
    rows: u64,
    buckets: Vec<usize>,
}

impl ShardEncoder {
    pub fn new(table: &Table, manifest: &Manifest) -> Result<Self> {
        let schema = table.schema();
        let options = ArrowWriterOptions::new()
            .with_properties(properties(table, manifest))
            .with_skip_arrow_metadata(true);
        let writer = ArrowWriter::try_new_with_options(Vec::new(), schema.clone(), options)
            .map_err(failed)?;
        Ok(Self { schema, writer, rows: 0, buckets: Vec::new() })
    }

    /// Encodes `columns` as one row group, or none if they are empty. A reader can ask for the row
    /// groups of one `bucket` alone.
    pub fn encode(&mut self, bucket: usize, columns: Vec<Values>) -> Result<Vec<u8>> {
        let arrays = columns.into_iter().map(|values| values.0).collect();
        let batch = RecordBatch::try_new(self.schema.clone(), arrays).map_err(failed)?;
        if batch.num_rows() > 0 {
            self.writer.write(&batch).map_err(failed)?;
            self.writer.flush().map_err(failed)?;
            self.rows += batch.num_rows() as u64;
            self.buckets.push(bucket);
        }
        Ok(std::mem::take(self.writer.inner_mut()))
    }

    /// The last bytes, and the shard's number of rows.
    pub fn finish(mut self) -> Result<(Vec<u8>, u64)> {
        let buckets = serde_json::Value::from(self.buckets).to_string();
        self.writer.append_key_value_metadata(KeyValue::new(BUCKETS_KEY.to_owned(), buckets));
        Ok((self.writer.into_inner().map_err(failed)?, self.rows))
    }
}

/// The bytes that these row groups would take in a shard of `table`.
pub fn encoded_size(table: &Table, row_groups: impl Iterator<Item = Vec<Values>>) -> Result<u64> {
    let mut encoder = ShardEncoder::new(table, &Manifest::new("", Default::default()))?;
    let mut bytes = 0;
    for columns in row_groups {
        bytes += encoder.encode(0, columns)?.len();
    }
    Ok((bytes + encoder.finish()?.0.len()) as u64)
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::system(format!("cannot encode a shard: {cause}"))
}

fn properties(table: &Table, manifest: &Manifest) -> WriterProperties {
    let origin = KeyValue::new(MANIFEST_KEY.to_owned(), manifest.to_json());
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_dictionary_enabled(false)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true)
        .set_max_row_group_row_count(None)
        .set_write_batch_size(PAGE_ROWS)
        .set_data_page_row_count_limit(PAGE_ROWS)
        .set_key_value_metadata(Some(vec![origin]));
    for column in &table.columns {
        let path = ColumnPath::from(column.name.as_str());
        properties = match column.encoding {
            Encoding::Plain => properties.set_column_encoding(path, ParquetEncoding::PLAIN),
            Encoding::Delta => {
                properties.set_column_encoding(path, ParquetEncoding::DELTA_BINARY_PACKED)
            }
            Encoding::Noise => properties
                .set_column_encoding(path.clone(), ParquetEncoding::DELTA_BINARY_PACKED)
                .set_column_compression(path.clone(), Compression::UNCOMPRESSED)
                .set_column_statistics_enabled(path, EnabledStatistics::None),
            Encoding::ByteSplit => {
                properties.set_column_encoding(path, ParquetEncoding::BYTE_STREAM_SPLIT)
            }
            Encoding::Dictionary => properties.set_column_dictionary_enabled(path, true),
        };
    }
    properties.build()
}
