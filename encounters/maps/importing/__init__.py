"""From a file that a GM brings to walls and tiles. Nothing here knows Django."""
