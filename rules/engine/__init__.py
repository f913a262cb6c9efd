"""Dice, the system interface and the drivers that run it. Nothing here knows Django."""
