"""The battle map on the table page."""
