"""GAME: Greatly Abbreviated Mechanics, Etc., by E. Chris Garrison."""
