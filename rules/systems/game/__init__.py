"""GAME: Greatly Abbreviated Mechanics, Etc., by E. Chris Garrison."""

from rules.systems.game.system import Game

SYSTEM = Game()
