"""Find each submitted file's row in a gradebook that was written earlier."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..exercises.sheet import normal_id
from .roster import loose


class Identity(NamedTuple):
    """What a row or a file is known by. `typed` differs from `whose` if the ID was corrected."""

    file: str
    digest: str
    whose: str
    typed: str


def pair(old: Mapping[int, Identity], new: Sequence[Identity]) -> list[int | None]:
    """The place of each `new` file among the `old` rows.

    The surest sign is tried first: the same content under the same name, then the name, then the
    content, which may have moved to another folder, and last whose it is.
    """
    places: list[int | None] = [None] * len(new)

    def link(sign: Callable[[Identity], object], *, whoever: bool = True) -> None:
        """Pair those that are left, where one on each side has the sign."""
        taken = set(places)
        left = [(sign(row), place) for place, row in old.items() if place not in taken]
        waiting = [(sign(file), i) for i, file in enumerate(new) if places[i] is None]
        before, now = (Counter(key for key, _ in side) for side in (left, waiting))
        found = {key: place for key, place in left if key and before[key] == now[key] == 1}
        for key, i in waiting:
            if key in found and (whoever or _may_be_one_student(old[found[key]], new[i])):
                places[i] = found[key]

    link(lambda each: (each.file, each.digest))
    link(lambda each: each.file, whoever=False)
    # Copies of one notebook differ only in how their paths end.
    link(lambda each: each.digest and (each.digest, *each.file.split("/")[-2:]))
    link(lambda each: each.digest and (each.digest, each.file.split("/")[-1]))
    link(lambda each: each.digest)
    link(lambda each: normal_id(each.whose))
    return places


def _may_be_one_student(row: Identity, file: Identity) -> bool:
    ours, theirs = ({loose(each.whose), loose(each.typed)} for each in (row, file))
    return bool(ours & theirs) or "" in ours | theirs
