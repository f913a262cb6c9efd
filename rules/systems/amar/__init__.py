"""Amar, by Geir Isene and Bent Brakas."""
