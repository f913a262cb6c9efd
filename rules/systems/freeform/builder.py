"""The sheet's form: one line for each field that is not worked out. There are no costs and no creation rules."""

from random import Random

from rules.engine import sheets
from rules.engine.gear import Tables
from rules.engine.notation.names import name_of
from rules.engine.offers import Input
from rules.engine.sheets import Assessment, Builder, Group, Newcomer, Options, Purchase
from rules.systems.freeform.design import MOST, Design, Field
from rules.systems.freeform.sheet import FreeSheet, entered

NAMES = (
    "Ansa",
    "Brook",
    "Caro",
    "Dov",
    "Edda",
    "Fenn",
    "Ilo",
    "Juno",
    "Kit",
    "Maro",
    "Nell",
    "Oren",
    "Pia",
    "Rook",
)


class FreeBuilder(Builder[FreeSheet]):
    def __init__(self, design: Design) -> None:
        self.design = design
        self.open = [each for each in design.fields if not each.worked_out]

    def blank(self, options: Options) -> FreeSheet:
        return self.written(FreeSheet())

    def written(self, sheet: FreeSheet) -> FreeSheet:
        """Every field is filled in, so that no later change to what it starts as can alter this character."""
        named = ((name_of(label), value) for label, value in sheet.values.items())
        given = {
            self.design.named[name].key if name in self.design.named else name: value for name, value in named
        }
        return FreeSheet(values={each.key: entered(FreeSheet(), each) for each in self.open} | given)

    def groups(self, sheet: FreeSheet, options: Options, tables: Tables) -> tuple[Group, ...]:
        lines = (
            (title, [_line(f) for f in fields if not f.worked_out])
            for title, fields in self.design.sections.items()
        )
        return tuple(Group(title, tuple(each)) for title, each in lines if each)

    def assess(self, sheet: FreeSheet, options: Options) -> Assessment:
        return Assessment((), ())

    def random(self, rng: Random, options: Options, tables: Tables) -> Newcomer[FreeSheet]:
        """Each number is within a third of what it starts as."""
        values = self.blank(options).values
        for field in self.open:
            if field.kind == "number":
                reach = -(-abs(start := int(values[field.key])) // 3)
                values[field.key] = max(-MOST, min(MOST, start + rng.randint(-reach, reach)))
        arms = [name for name in ("Sword", "Axe", "Spear", "Bow") if name in tables["weapons"]]
        return Newcomer(
            rng.choice(NAMES), FreeSheet(values=values), tuple(rng.sample(arms, min(len(arms), 1)))
        )


def _line(field: Field) -> Purchase:
    label, start = field.label + ", at most" * (field.kind == "bar"), entered(FreeSheet(), field)
    control = Input(field.key, label, "number", start, least=0 if field.kind == "bar" else -MOST, most=MOST)
    if field.kind == "tick":
        control = control._replace(kind="flag", default=bool(start))
    elif field.kind == "text" or field.kind == "dice":
        control = control._replace(kind=field.kind, optional=True)
    return Purchase(label, (sheets.Field(("values", field.key), control),))
