"""Boards and move graphs as arrays. It is imported late, since NumPy and Arrow are slow to load."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.dataset
from numpy.typing import NDArray

from . import _native


def dataset(shards: list[Any]) -> Any:
    return pyarrow.dataset.dataset([str(shard) for shard in shards], format="parquet")


def id_bytes(ids: Any) -> bytes:
    given = np.asarray(list(ids) if isinstance(ids, Iterator) else ids)
    if given.ndim != 1 or (given.size and given.dtype.kind not in "iu"):
        raise _native.InputError("ids must be one list or column of integers")
    return given.astype(np.int64).tobytes()


def texts(text: bytes, length: int) -> Any:
    offsets = np.arange(0, len(text) + 1, length, dtype=np.int64)
    return pa.LargeStringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(text)
    )


def numbers(text: bytes, length: int, symbols: str, example: str) -> NDArray[np.uint8]:
    """`example` is any board of the run, which shows how its text is laid out."""
    rows = example.split("/")
    layers = rows[0].split("|")
    shape = (len(rows), len(layers), len(layers[0]) + 1)
    # The last row has no separator, so its last place is a stand-in that is cut off.
    places = np.arange(length + 1).reshape(shape)[:, :, :-1].transpose(1, 0, 2)
    table = bytearray(256)
    for number, symbol in enumerate(symbols.encode(), 1):
        table[symbol] = number
    lines = np.frombuffer(text.translate(table), dtype=np.uint8).reshape(-1, length)
    return np.take(lines, places[0] if len(layers) == 1 else places, axis=1)


def graph_columns(
    configurations: Any, edges: Any, k: int
) -> tuple[NDArray[np.int64], list[NDArray[np.int64]]]:
    """Every configuration's id, rising; and the source, target and swap of each edge."""
    ids = configurations.to_table(columns=["configuration_id"])[0].to_numpy()
    kept = edges.to_table(filter=pyarrow.dataset.field("swap") <= k)
    return ids, [kept[name].to_numpy() for name in ("source", "target", "swap")]


def adjacency(ids: NDArray[np.int64], edges: list[NDArray[np.int64]]) -> Any:
    import scipy.sparse

    sources, targets = (np.searchsorted(ids, ends) for ends in edges[:2])
    both_ways = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    ones = np.ones(2 * len(sources), dtype=np.int32)
    return scipy.sparse.csr_array((ones, both_ways), shape=(len(ids), len(ids)))
