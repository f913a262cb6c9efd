"""BIND, by Malin Freeborn."""
