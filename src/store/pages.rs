//! Column chunks of integers, from the pages of [`bit_packing`].

use arrow_array::ArrayRef;
use arrow_array::cast::AsArray;
use arrow_array::types::{Int32Type, Int64Type, UInt64Type};
use arrow_schema::DataType;
use bytes::Bytes;
use parquet::basic::{Compression, Encoding as PageEncoding};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::{Statistics, ValueStatistics};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::bit_packing::Integer;
use super::{Encoding, bit_packing};
use crate::simd::multiversion;

/// A shorter chunk is not worth the state that each reader must set up to decompress it.
const LEAST_COMPRESSED: usize = 512;

/// The bodies of a chunk's pages.
pub struct Pages {
    rows: usize,
    dictionary: Option<Vec<u8>>,
    data: Vec<u8>,
    is_compressed: bool,
    statistics: Statistics,
}

/// The least and the greatest of at least one value.
#[multiversion(targets("x86_64+avx2"))]
fn extremes<T: Copy + Ord>(values: &[T]) -> [T; 2] {
    let mut least = values[0];
    let mut greatest = values[0];
    for &value in values {
        least = least.min(value);
        greatest = greatest.max(value);
    }
    [least, greatest]
}

/// The statistics of a column with no nulls. The extremes go only in the fields that follow the
/// column's own order.
fn statistics<T>([least, greatest]: [T; 2]) -> Statistics
where
    Statistics: From<ValueStatistics<T>>,
{
    ValueStatistics::new(Some(least), Some(greatest), None, Some(0), false).into()
}

impl Pages {
    /// Encodes a column of at least one row. `None` leaves it to the `parquet` crate.
    pub fn new(values: &ArrayRef, encoding: Encoding) -> Option<Self> {
        match (encoding, values.data_type()) {
            (Encoding::Delta | Encoding::Noise, DataType::Int32) => {
                Some(Self::of_deltas(values.as_primitive::<Int32Type>().values(), encoding))
            }
            (Encoding::Delta | Encoding::Noise, DataType::Int64) => {
                Some(Self::of_deltas(values.as_primitive::<Int64Type>().values(), encoding))
            }
            (Encoding::Dictionary, DataType::UInt64) => {
                Some(Self::of_masks(values.as_primitive::<UInt64Type>().values()))
            }
            _ => None,
        }
    }

    fn of_deltas<T: Integer>(values: &[T], encoding: Encoding) -> Self
    where
        Statistics: From<ValueStatistics<T>>,
    {
        Self {
            rows: values.len(),
            dictionary: None,
            data: bit_packing::deltas(values),
            is_compressed: !matches!(encoding, Encoding::Noise),
            statistics: statistics(extremes(values)),
        }
    }

    fn of_masks(masks: &[u64]) -> Self {
        let (distinct, positions) = bit_packing::dictionary(masks);
        Self {
            rows: masks.len(),
            dictionary: Some(distinct.iter().flat_map(|mask| mask.to_le_bytes()).collect()),
            data: positions,
            is_compressed: true,
            // Parquet stores them as signed, and compares them as unsigned.
            statistics: statistics(extremes(&distinct).map(u64::cast_signed)),
        }
    }

    /// The chunk's bytes, and their description.
    pub fn into_chunk(
        self,
        column: ColumnDescPtr,
        zstd: &mut zstd::bulk::Compressor,
    ) -> Result<(Bytes, ColumnCloseResult)> {
        let mut sink = TrackedWrite::new(Vec::with_capacity(self.data.len() + 64));
        let mut writer = SerializedPageWriter::new(&mut sink);
        let mut uncompressed = 0;
        let length = self.data.len() + self.dictionary.as_ref().map_or(0, Vec::len);
        let is_compressed = self.is_compressed && length >= LEAST_COMPRESSED;
        let mut write = |body: Vec<u8>, page: &dyn Fn(Bytes) -> Page| -> Result<u64> {
            let length = body.len();
            let stored = if is_compressed { zstd.compress(&body)? } else { body };
            let written = writer.write_page(CompressedPage::new(page(stored.into()), length))?;
            uncompressed += written.uncompressed_size;
            Ok(written.offset)
        };
        let mut chunk = ColumnChunkMetaData::builder(column);
        let mut encodings = vec![PageEncoding::DELTA_BINARY_PACKED];
        if let Some(dictionary) = self.dictionary {
            let num_values = dictionary.len() as u32 / 8;
            write(dictionary, &|buf| Page::DictionaryPage {
                buf,
                num_values,
                encoding: PageEncoding::PLAIN,
                is_sorted: false,
            })?;
            chunk = chunk.set_dictionary_page_offset(Some(0));
            encodings = vec![PageEncoding::RLE_DICTIONARY, PageEncoding::PLAIN];
        }
        let offset = write(self.data, &|buf| Page::DataPage {
            buf,
            num_values: self.rows as u32,
            encoding: encodings[0],
            def_level_encoding: PageEncoding::RLE,
            rep_level_encoding: PageEncoding::RLE,
            statistics: None,
        })?;
        let bytes = Bytes::from(sink.into_inner()?);
        let compression = if is_compressed {
            Compression::ZSTD(Default::default())
        } else {
            Compression::UNCOMPRESSED
        };
        let metadata = chunk
            .set_statistics(self.statistics)
            .set_compression(compression)
            .set_encodings(encodings)
            .set_num_values(self.rows as i64)
            .set_data_page_offset(offset as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(uncompressed as i64)
            .build()?;
        let description = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: self.rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok((bytes, description))
    }
}
