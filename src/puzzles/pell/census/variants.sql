
-- The numbers of the unique variants, from a list of the masks: unique_numbers([unique_mask_0, unique_mask_1]).
CREATE OR REPLACE TEMP MACRO unique_numbers(masks) AS
  [_number FOR _number IN range(64 * len(masks)) IF mask_has(masks[_number // 64 + 1], _number % 64)];

-- The variants of one shard of tilings, from 0, with its strips. A loop over the shards joins the tables in little memory.
CREATE OR REPLACE TEMP MACRO variants_with_tilings(shard) AS TABLE
  SELECT v.*, t.* EXCLUDE (tiling_id, class_size)
  FROM read_parquet(coalesce(getvariable('run'), '.') || '/variants/*.parquet') v JOIN tilings t USING (tiling_id)
  WHERE v.tiling_id BETWEEN shard * 10_000_000_000 AND shard * 10_000_000_000 + 9_999_999_999;
