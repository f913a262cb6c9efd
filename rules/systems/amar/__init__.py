"""Amar, by Geir Isene and Bent Brakas."""

from rules.systems.amar.system import Amar

SYSTEM = Amar()
