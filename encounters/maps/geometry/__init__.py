"""The plane, in squares from the top left. Nothing here knows Django, seats or a game."""
