"""An assignment frozen as data: every set of givens that a student can get, and its key.

Marking reads this file alone. It calls no formula of the bank's or the instructor's, so later
changes to those, to lecturekit's numerical code or to NumPy cannot move a mark.
"""

import gzip
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from inspect import cleandoc
from pathlib import Path
from typing import Any

from ..exercises.givens import with_arrays
from ..exercises.homework import fingerprint
from ..exercises.keys import Key, Outcome, edge_keys, make_key
from ..exercises.posing import CALLS, verdicts_by_option
from ..exercises.questions import Choice, Function, Number, Question, Written
from ..exercises.sheet import Item, Sheet, Variant, to_json
from ..exercises.text import fill
from ..exercises.verdicts import Verdict
from . import TeachingError
from .selection import from_bank

FORMAT = 1
KEY_FILE = Path("instructor", "key.json.gz")
POOL = 200  # sets of givens for each exercise
TRIES = 5000


@dataclass(frozen=True)
class Scheme:
    """The private half of one exercise. `keys` go with the item's `draws`, place for place."""

    hint: str
    keys: Sequence[Key] = ()
    edge_keys: Sequence[Key] = ()
    options: Mapping[str, Verdict] = field(default_factory=dict)
    model_answer: str = ""
    rubric: Sequence[str] = ()

    def keys_for(self, variant: Variant) -> list[Key]:
        return [*(self.keys[pick] for pick in variant.picks), *self.edge_keys]


@dataclass(frozen=True)
class Assignment:
    sheet: Sheet
    schemes: Mapping[str, Scheme]

    @property
    def automatic(self) -> list[Item]:
        """The exercises that the program marks, for one point each."""
        return [item for item in self.sheet.items if item.kind != "written"]

    @property
    def written(self) -> list[Item]:
        return [item for item in self.sheet.items if item.kind == "written"]

    def to_bytes(self) -> bytes:
        schemes = {name: asdict(scheme) for name, scheme in self.schemes.items()}
        data = {"format": FORMAT, "sheet": self.sheet.dumps(), "schemes": schemes}
        return gzip.compress(to_json(data).encode(), compresslevel=6, mtime=0)


def freeze(name: str, questions: Sequence[Question], seed: int, *, diagnose: bool) -> Assignment:
    """With `diagnose`, a student's check of one of the bank's computed exercises diagnoses."""
    items, schemes = [], {}
    for question in questions:
        with _working_out(question):
            item, schemes[question.id] = _freeze(question)
        if diagnose and isinstance(question, Number) and from_bank(question):
            item = replace(item, bank=fingerprint(question))
        items.append(item)
    return Assignment(Sheet(name, seed, items), schemes)


def rekey(assignment: Assignment, questions: Sequence[Question]) -> Assignment:
    """The same sheet, and so the same numbers for every ID, with new keys for `questions`."""
    items, schemes = {item.id: item for item in assignment.sheet.items}, dict(assignment.schemes)
    for question in questions:
        with _working_out(question):
            now, scheme = _freeze(question)
            before = items.get(question.id)
            if not before or _asked(now) != _asked(before):
                raise TeachingError(
                    f"{question.id}: a correction must keep the id, kind, parts, givens, edge "
                    "cases and options of an exercise that was handed out"
                )
            if isinstance(question, Number):
                keys = [make_key(question, key.given) for key in schemes[question.id].keys]
                scheme = replace(scheme, keys=[replace(key, derived={}) for key in keys])
        schemes[question.id] = scheme
    return Assignment(assignment.sheet, schemes)


def _asked(item: Item) -> str:
    return to_json([item.kind, item.parts, item.name, item.given, item.edge_cases, item.options])


@contextmanager
def _working_out(question: Question) -> Iterator[None]:
    try:
        yield
    except TeachingError:
        raise
    except Exception as error:
        advice = ". In a formula, a given is written g.rate" * ("SimpleNamespace" in str(error))
        raise TeachingError(
            f"{question.id}: working it out raised {type(error).__name__}: {error}{advice}"
        ) from error


def _freeze(question: Question) -> tuple[Item, Scheme]:
    item = Item(question.id, question.title, question.kind, cleandoc(question.statement))
    scheme = Scheme(cleandoc(question.hint))
    if isinstance(question, Written):
        rubric = [cleandoc(point) for point in question.rubric]
        return item, replace(scheme, model_answer=cleandoc(question.solution), rubric=rubric)
    if isinstance(question, Choice):
        verdicts = verdicts_by_option(question)
        # Sorted, or the right option would always come first in the student's file.
        return replace(item, options=sorted(verdicts)), replace(scheme, options=verdicts)

    assert isinstance(question, Number)
    # Through JSON now, so that the keys are worked from exactly what a student's notebook draws.
    rules = json.loads(to_json({name: vars(rule) for name, rule in question.given.items()}))
    item = replace(item, parts=list(question.parts), given=rules, calls=1)
    pool, edges = _pool(question, item), [replace(key, derived={}) for key in edge_keys(question)]
    if isinstance(question, Function):
        edge_cases = [key.given for key in edges]
        item = replace(item, name=question.name, calls=CALLS, edge_cases=edge_cases)
    keys = list(pool.values())
    for text in (question.statement, question.hint):
        try:
            fill(text, keys[0].given, {})
        except KeyError as error:
            raise TeachingError(
                f"{question.id}: its statement or hint uses {error}, which is not a given"
            ) from None
    item = replace(item, draws=list(pool), calls=min(item.calls, len(pool)))
    return item, replace(scheme, keys=keys, edge_keys=edges)


def _pool(question: Number, item: Item) -> dict[int, Key]:
    """Distinct givens that tell the right answer and every mistake apart, by their seed."""
    pool, seen, repeats = {}, set(), 0
    for seed in range(TRIES):
        given = item.draw(seed)
        text = to_json(given)
        repeats = repeats + 1 if text in seen else 0
        if not repeats:
            seen.add(text)
            key = make_key(question, given)
            if key.separates_mistakes() and key.judge(key.right):
                pool[seed] = replace(key, derived={})
        if len(pool) == POOL or repeats == 50:  # after so many, few new ones are left
            break
    if not pool:
        raise TeachingError(
            f"{question.id}: no draw of the givens has a finite answer that differs from every "
            "mistake's, and those from each other"
        )
    return pool


def load(folder: Path) -> Assignment:
    path = folder / KEY_FILE
    if not path.is_file():
        raise TeachingError(
            f"{folder} is not an assignment, since it has no {KEY_FILE}. Give the folder that "
            "`lecturekit assign` wrote first, and the submissions second."
        )
    try:
        data = json.loads(gzip.decompress(path.read_bytes()))
        if data["format"] <= FORMAT:
            schemes = {name: _scheme(**each) for name, each in data["schemes"].items()}
            return Assignment(Sheet.loads(data["sheet"]), schemes)
    except Exception as error:
        raise TeachingError(f"{path} is damaged: {error}") from error
    raise TeachingError(f"{path} was written by a newer lecturekit. Update yours.")


def _scheme(keys: Any, edge_keys: Any, options: Any, **texts: Any) -> Scheme:
    return Scheme(
        keys=[_key(**each) for each in keys],
        edge_keys=[_key(**each) for each in edge_keys],
        options={text: Verdict(**verdict) for text, verdict in options.items()},
        **texts,
    )


def _key(given: Any, outcomes: Any, **rest: Any) -> Key:
    loaded = [Outcome(each["ranges"], Verdict(**each["verdict"])) for each in outcomes]
    return Key(given=with_arrays(given), outcomes=loaded, **rest)
