"""Tables as people edit them: typed columns, and the one way in and out of a spreadsheet."""
