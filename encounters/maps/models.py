"""Every position and length here is in squares, from the scene's top left. A hex is a square wide."""

from django.db import models

from encounters.maps.geometry.grids import Grid
from encounters.maps.geometry.lattices import grid_of
from encounters.maps.geometry.plane import Point
from encounters.maps.geometry.squares import Shape
from encounters.maps.room_keys import LONGEST_HEADING
from tabletop.campaigns.models import Piece
from tabletop.campaigns.snapshot import Snapshot


class Scene(Piece):
    class Fog(models.TextChoices):
        OFF = "off"
        MANUAL = "manual"
        SIGHT = "sight"

    class Hexes(models.TextChoices):
        NONE = "", "Squares"
        ROWS = "rows", "Hexes in rows"
        COLUMNS = "columns", "Hexes in columns"

    class Lighting(models.TextChoices):
        BRIGHT = "bright"
        DIM = "dim"
        DARK = "dark"

    name = models.CharField(max_length=60)
    named = models.BooleanField(default=False)  # players see the name, which at first may be a file's
    columns = models.IntegerField()
    rows = models.IntegerField()
    grid = models.BooleanField(default=True)
    hexes = models.CharField(max_length=7, choices=Hexes, default=Hexes.NONE, blank=True)  # the kind of grid
    scale = models.FloatField()  # the system's units in a square
    fog = models.CharField(max_length=6, choices=Fog, default=Fog.OFF)
    lighting = models.CharField(max_length=6, choices=Lighting, default=Lighting.BRIGHT)
    shared_sight = models.BooleanField(default=True)  # or else players see only what their own characters do
    picture = models.JSONField(null=True)  # its folder of tiles, its pixels, and left, top, width and height
    # One value and not a row each: a cave has thousands, which are read together and seldom change.
    walls = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name

    @property
    def shape(self) -> Shape:
        return self.rows, self.columns

    @property
    def lattice(self) -> Grid:
        """The grid that its settings describe."""
        return grid_of(self.grid, self.hexes, self.shape)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.columns and 0 <= point[1] < self.rows

    def backstage(self, snapshot: Snapshot) -> str:
        return _unless_in_play(snapshot, self.id)


class Stage(Piece):
    """Which scenes are open. A campaign has at most one of these."""

    undoable = False

    live = models.CharField(max_length=16, blank=True)  # the scene that the table is at
    prepared = models.CharField(max_length=16, blank=True)  # what GMs look at instead
    watched = models.CharField(max_length=16, blank=True, default="")  # what spectators follow instead

    def __str__(self) -> str:
        return "the stage"


class OnScene(Piece):
    scene = models.CharField(max_length=16)

    class Meta:
        abstract = True

    def backstage(self, snapshot: Snapshot) -> str:
        return _unless_in_play(snapshot, self.scene)


def _unless_in_play(snapshot: Snapshot, scene: str) -> str:
    from encounters.maps.whereabouts import in_play

    return "" if scene in in_play(snapshot) else scene


class Exploration(OnScene):
    """A scene's fog, as `geometry.cells` stores it. It is apart from the scene because most moves change it."""

    loose = frozenset(("explored",))

    revealed = models.JSONField(default=list)  # by the GM's hand, so always in view
    explored = models.JSONField(default=list)  # seen at some time

    def __str__(self) -> str:
        return "the fog"


class AtASpot(OnScene):
    x = models.FloatField()
    y = models.FloatField()

    class Meta:
        abstract = True

    @property
    def at(self) -> Point:
        return self.x, self.y


class Token(AtASpot):
    loose = frozenset(("hidden", "apart"))

    character = models.CharField(max_length=16, blank=True)  # blank for a prop
    label = models.CharField(max_length=60, blank=True)  # a prop's name
    size = models.FloatField(default=1)
    hidden = models.BooleanField(default=False)  # a prop's own; a character's token follows the character
    picture = models.CharField(max_length=16, blank=True, default="")  # a prop's
    emblem = models.CharField(max_length=40, blank=True, default="")  # a prop's; blank goes by its name
    light = models.FloatField(default=0)  # the radius of a prop's
    apart = models.BooleanField(default=False)  # its character stands here, wherever the table is
    line = models.CharField(max_length=8, blank=True, default="")  # of the page that it was placed from

    # What a prop holds, as a character does. `encounters.loot` reads and writes these.
    items = models.JSONField(default=list)
    money = models.IntegerField(default=0)
    locked = models.BooleanField(default=True)  # players must ask before they search it
    pile = models.BooleanField(default=False)  # it is only what was dropped, and goes when that is taken

    def __str__(self) -> str:
        return self.label or "a token"


class Door(OnScene):
    loose = frozenset(("found", "swung_unseen"))

    class Sort(models.TextChoices):
        DOOR = "door"
        SECRET = "secret", "Secret door"
        WINDOW = "window"

    sort = models.CharField(max_length=6, choices=Sort)
    line = models.JSONField()
    open = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    found = models.BooleanField(default=False)  # a secret door that the party has seen open
    swung_unseen = models.BooleanField(default=False)  # so the party remembers it as it no longer is

    def __str__(self) -> str:
        return self.get_sort_display()

    def swung(self, *, open: bool) -> dict[str, bool]:
        """The fields to save."""
        return {"open": open, "swung_unseen": self.swung_unseen != (open != self.open)}

    @property
    def unfound(self) -> bool:
        """The party remembers a stretch of wall there."""
        return self.sort == Door.Sort.SECRET and not self.found

    @property
    def disguised(self) -> bool:
        """To players it is a stretch of wall."""
        return self.unfound and not self.open


class Light(AtASpot):
    """One that nobody carries."""

    radius = models.FloatField()  # it is dim for as far again

    def __str__(self) -> str:
        return "a light"


class Stairs(AtASpot):
    """One end of a way between two spots."""

    label = models.CharField(max_length=60)
    twin = models.CharField(max_length=16)  # the other end
    hidden = models.BooleanField(default=False)

    class Meta:
        verbose_name = "way"

    def __str__(self) -> str:
        return self.label


class Pin(AtASpot):
    """It opens one of the GMs' pages."""

    handout = models.CharField(max_length=16)
    heading = models.CharField(max_length=LONGEST_HEADING, blank=True)  # as it was worded when it was pinned
    shown = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.heading or "a pin"


class Drawing(OnScene):
    shape = models.CharField(max_length=6)  # stroke, label or circle
    points = models.JSONField()  # x, y, x, y, ...
    text = models.CharField(max_length=60, blank=True)
    radius = models.FloatField(default=0)
    colour = models.CharField(max_length=7)
    hidden = models.BooleanField(default=False)
    seat = models.CharField(max_length=16, blank=True)  # the player who drew it; blank for a GM's
    passing = models.BooleanField(default=False)  # a spell's circle, which the next action clears

    def __str__(self) -> str:
        return self.text or self.shape
