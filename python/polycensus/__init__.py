"""Complete censuses of grid puzzles, written as Parquet.

`run` takes a census, and `open` opens one that has been taken. The modules `pell`, `packing`,
`cover`, `sliding`, `latin` and `dynasty` answer questions about one puzzle.

Long calls release the GIL, and Ctrl-C stops them. Bad input raises `InputError`, which is a
`ValueError`. A `timeout` or a `time_limit` is in seconds, and raises `TimeoutError`.
"""

from . import cover, dynasty, latin, packing, pell, sliding
from ._folders import Run, Study, Verification, open, verify
from ._jobs import plan, run
from ._native import VERSION, DamageError, InputError

__version__ = VERSION
__all__ = [
    "DamageError",
    "InputError",
    "Run",
    "Study",
    "Verification",
    "cover",
    "dynasty",
    "latin",
    "open",
    "packing",
    "pell",
    "plan",
    "run",
    "sliding",
    "verify",
]
