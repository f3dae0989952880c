"""Small changes to the numerical code, made by mutmut's operators.

mutmut's own runner passes over properties and decorated functions, which hold many of the formulas,
and its wrappers move the line that a warning points to. So only its operators are used.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import libcst
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

# Left out are those that reword a message, and those that nearly always crash by passing None.
LEFT_OUT = ("string.wrap", "string.lower", "string.upper", "assignment", "argument.removal")
_STATEMENTS = (libcst.SimpleStatementLine, libcst.BaseCompoundStatement)


@dataclass(frozen=True)
class Mutant:
    path: Path
    module: libcst.Module
    old: libcst.CSTNode
    new: libcst.CSTNode
    line: int
    #: The lines of its statement. A test that runs none of them cannot notice it.
    statement: range

    @property
    def source(self) -> str:
        return str(self.module.deep_replace(self.old, self.new).code)

    def __str__(self) -> str:
        pairs = zip(self.module.code.splitlines(), self.source.splitlines(), strict=False)
        before, after = next(((a, b) for a, b in pairs if a != b), ("", ""))
        return f"{self.path}:{self.line}\n  - {before.strip()}\n  + {after.strip()}"


def mutants(path: Path) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(libcst.parse_module(path.read_text("utf-8")))
    places = wrapper.resolve(PositionProvider)

    def below(node: libcst.CSTNode, statement: range) -> Iterator[Mutant]:
        if isinstance(node, libcst.Annotation):
            return
        if isinstance(node, _STATEMENTS):
            statement = range(places[node].start.line, places[node].end.line + 1)
        for kind, name, operator in mutation_operators:
            if isinstance(node, kind) and name not in LEFT_OUT:
                for new in operator(node):
                    yield Mutant(
                        path, wrapper.module, node, new, places[node].start.line, statement
                    )
        for child in node.children:
            yield from below(child, statement)

    return below(wrapper.module, range(0))
