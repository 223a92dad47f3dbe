
-- How often the strip with this placement id bends. At a bend, a cell has one neighbour in its row and one in its column.
CREATE OR REPLACE TEMP MACRO mask_has(mask, cell) AS cell BETWEEN 0 AND 63 AND (mask >> greatest(cell, 0)::UBIGINT) & 1 = 1;
CREATE OR REPLACE TEMP MACRO mask_bends(mask) AS len([_cell FOR _cell IN range(64) IF mask_has(mask, _cell)
  AND ((_cell % WIDTH > 0 AND mask_has(mask, _cell - 1)) OR (_cell % WIDTH < WIDTH - 1 AND mask_has(mask, _cell + 1)))
  AND (mask_has(mask, _cell - WIDTH) OR mask_has(mask, _cell + WIDTH))]);
SET VARIABLE placement_bends = (SELECT list(mask_bends(cells) ORDER BY placement_id) FROM placements);
CREATE OR REPLACE TEMP MACRO bends(placement_id) AS getvariable('placement_bends')[placement_id + 1];

-- The clue board of a tiling's text and the number of a variant, or NULL if it has no such variant.
-- A strip ends where it has at most one neighbour.
CREATE OR REPLACE TEMP MACRO strip_ends(drawn) AS [_place FOR _place IN range(1, len(drawn) + 1)
  IF drawn[_place] NOT IN ('/', '*') AND len([_step FOR _step IN [-WIDTH - 1, -1, 1, WIDTH + 1]
    IF _place + _step > 0 AND drawn[_place + _step] = drawn[_place]]) < 2];
CREATE OR REPLACE TEMP MACRO clue_board(drawn, variant) AS if(variant::BIGINT >> (STRIPS - 1) = 0, [array_to_string([CASE
    WHEN drawn[_at] IN ('/', '*') THEN drawn[_at]
    WHEN NOT list_contains(_ends, _at) THEN '.'
    WHEN len([_end FOR _end IN _ends IF _end < _at AND drawn[_end] = drawn[_at]])
      = (2 * variant::BIGINT >> (instr('123456789a', drawn[_at]) - 1)) & 1 THEN 'X'
    ELSE 'O' END FOR _at IN range(1, len(drawn) + 1)], '') FOR _ends IN [strip_ends(drawn)]][1], NULL);
