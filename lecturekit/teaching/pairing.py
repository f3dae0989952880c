"""Find each submitted file's row in a gradebook that was written earlier."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from ..exercises.sheet import normal_id
from .marking import Result
from .roster import loose
from .tables import Row


def pair(old: Mapping[int, Row], results: Sequence[Result]) -> list[int | None]:
    """The place of each result among the `old` rows, which hold what was last written in them.

    The surest sign is tried first: the same content under the same name, then the name, then the
    content, which may have moved to another folder, and last the ID.
    """
    rows: list[Row] = [
        {"student": result.student, "file": result.file, " digest": result.digest}
        for result in results
    ]
    places: list[int | None] = [None] * len(rows)

    def who(row: Row) -> str:
        return normal_id(row["student"])

    def link(sign: Callable[[Row], object], *, whoever: bool = True) -> None:
        """Pair the rows that are left, where one on each side has the sign."""
        taken = set(places)
        left = [(sign(row), place) for place, row in old.items() if place not in taken]
        waiting = [(sign(row), i) for i, row in enumerate(rows) if places[i] is None]
        before, now = (Counter(key for key, _ in side) for side in (left, waiting))
        found = {key: place for key, place in left if key and before[key] == now[key] == 1}
        for key, i in waiting:
            if key in found:
                ids = who(old[found[key]]), who(rows[i])
                if whoever or not all(ids) or loose(ids[0]) == loose(ids[1]):
                    places[i] = found[key]

    link(lambda row: (row["file"], row.get(" digest")))
    link(lambda row: row["file"], whoever=False)
    link(lambda row: row.get(" digest"))
    link(who)
    return places
