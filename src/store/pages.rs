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
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::Encoding;
use super::bit_packing::{self, Integer};

/// The bodies of a chunk's pages.
pub struct Pages {
    rows: usize,
    dictionary: Option<Vec<u8>>,
    data: Vec<u8>,
    is_compressed: bool,
    statistics: Option<Statistics>,
}

type NewStatistics<T> = fn(Option<T>, Option<T>, Option<u64>, Option<u64>, bool) -> Statistics;

fn of_deltas<T: Integer>(values: &[T], is_noise: bool, statistics: NewStatistics<T>) -> Pages {
    let extremes = || {
        values
            .iter()
            .fold((values[0], values[0]), |(least, most), &own| (least.min(own), most.max(own)))
    };
    let statistics = (!is_noise)
        .then(extremes)
        .map(|(least, most)| statistics(Some(least), Some(most), None, Some(0), false));
    Pages {
        rows: values.len(),
        dictionary: None,
        data: bit_packing::deltas(values),
        is_compressed: !is_noise,
        statistics,
    }
}

impl Pages {
    /// For a column with rows. `None` leaves it to the `parquet` crate.
    pub fn new(values: &ArrayRef, encoding: Encoding) -> Option<Self> {
        let is_noise = matches!(encoding, Encoding::Noise);
        Some(match (encoding, values.data_type()) {
            (Encoding::Delta | Encoding::Noise, DataType::Int32) => {
                of_deltas(values.as_primitive::<Int32Type>().values(), is_noise, Statistics::int32)
            }
            (Encoding::Delta | Encoding::Noise, DataType::Int64) => {
                of_deltas(values.as_primitive::<Int64Type>().values(), is_noise, Statistics::int64)
            }
            (Encoding::Dictionary, DataType::UInt64) => {
                let [dictionary, data] =
                    bit_packing::dictionary(values.as_primitive::<UInt64Type>().values());
                Self {
                    rows: values.len(),
                    dictionary: Some(dictionary),
                    data,
                    is_compressed: true,
                    statistics: None,
                }
            }
            _ => return None,
        })
    }

    /// The chunk's bytes, and their description.
    pub fn into_chunk(
        self,
        column: ColumnDescPtr,
        zstd: &mut zstd::bulk::Compressor,
    ) -> Result<(Bytes, ColumnCloseResult)> {
        let mut sink = TrackedWrite::new(Vec::with_capacity(self.data.len() + 64));
        let (mut writer, mut uncompressed) = (SerializedPageWriter::new(&mut sink), 0);
        let mut write = |body: Vec<u8>, page: &dyn Fn(Bytes) -> Page| -> Result<u64> {
            let length = body.len();
            let stored = if self.is_compressed { zstd.compress(&body)? } else { body };
            let written = writer.write_page(CompressedPage::new(page(stored.into()), length))?;
            uncompressed += written.uncompressed_size;
            Ok(written.offset)
        };
        let (mut chunk, mut encodings) =
            (ColumnChunkMetaData::builder(column), vec![PageEncoding::DELTA_BINARY_PACKED]);
        if let Some(dictionary) = self.dictionary {
            let num_values = dictionary.len() as u32 / 8;
            write(dictionary, &|buf| Page::DictionaryPage {
                buf,
                num_values,
                encoding: PageEncoding::PLAIN,
                is_sorted: false,
            })?;
            (chunk, encodings) = (
                chunk.set_dictionary_page_offset(Some(0)),
                vec![PageEncoding::RLE_DICTIONARY, PageEncoding::PLAIN],
            );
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
        if let Some(statistics) = self.statistics {
            chunk = chunk.set_statistics(statistics);
        }
        let metadata = chunk
            .set_compression(if self.is_compressed {
                Compression::ZSTD(Default::default())
            } else {
                Compression::UNCOMPRESSED
            })
            .set_encodings(encodings)
            .set_num_values(self.rows as i64)
            .set_data_page_offset(offset as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(uncompressed as i64)
            .build()?;
        let (bytes_written, rows_written) = (bytes.len() as u64, self.rows as u64);
        Ok((
            bytes,
            ColumnCloseResult {
                bytes_written,
                rows_written,
                metadata,
                bloom_filter: None,
                column_index: None,
                offset_index: None,
            },
        ))
    }
}
