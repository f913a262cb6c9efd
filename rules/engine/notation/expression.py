from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from rules.engine.dice import Faces, Roll
from rules.engine.notation.arithmetic import Chain, Dressed, Node, Number, leaves, steady
from rules.engine.notation.handful import Comparison
from rules.engine.notation.limits import MOST_DICE
from rules.engine.notation.names import Named
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Expression:
    """A `Draw` read from text. `str()` echoes how it was read, without the comment."""

    root: Node
    test: Comparison | None = None
    comment: str = ""
    named: tuple[Named, ...] = field(default=(), compare=False)  # all that it has read off a sheet

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # The simulator looks a draw up for every blow, and hashing the tree each time would show.
        return hash(self.root)

    def __str__(self) -> str:
        return f"{self.root} {self.test.sign} {self.test.number}" if self.test else str(self.root)

    def throw(self, face: Faces) -> Roll:
        """A die's note holds words such as chain, dropped or tens, with spaces between. docs/dice.md lists them."""
        thrown = count(1)

        def counted(sides: int) -> int:
            if next(thrown) > MOST_DICE:
                raise Refusal(f"With its rerolls and explosions, that roll went past {MOST_DICE:,} dice.")
            return face(sides)

        return self.root.throw(counted)

    def apart(self) -> "tuple[Expression | None, list[Named]]":
        """Its dice, and each steady amount that is added to them. The dice keep the names that those leave out."""
        root = self.root
        adds = isinstance(root, Chain) and root.rest[0][0] in "+-"
        parts = (("+", root.first), *root.rest) if isinstance(root, Chain) and adds else (("+", root),)
        thrown: list[tuple[str, Node]] = []
        added: list[Named] = []
        told: set[Named] = set()
        for sign, node in parts:
            if (value := steady(node)) is None:
                thrown.append((sign, node))
                continue
            named = [leaf.named for leaf, _ in leaves(node) if isinstance(leaf, Number) and leaf.named]
            told.update(named if len(named) == 1 and abs(value) == abs(int(named[0].value)) else ())
            label = node.label if isinstance(node, Dressed) else ""
            whose = next((each.whose for each in named if each.whose), "")
            words = label or str(node).removeprefix("-") * bool(named)
            added.append(Named(words, -value if sign == "-" else value, whose))
        if not thrown:
            return None, added
        (sign, first), *rest = thrown
        first = Dressed(first, True, isinstance(first, Chain), "") if sign == "-" else first
        untold = tuple(each for each in self.named if each not in told and isinstance(each.value, int))
        return Expression(Chain(first, tuple(rest)) if rest else first, named=untold), added

    def passes(self, total: int) -> bool | None:
        """Whether a total meets the final comparison, if there is one."""
        return self.test.holds(total) if self.test else None

    def weights(self) -> Mapping[int, float]:
        """Each total's chance, in ascending order. Endless dice leave out less than one in a million."""
        return self.listing()[0]

    def listing(self) -> tuple[Mapping[int, float], bool]:
        """The weights, and whether they hold every total that can fall."""
        # Imported late, so that merely rolling does not wait for numpy to load.
        from rules.engine.notation.weighing import weigh

        return weigh(self.root)
