"""The parts of the table page, and its dialogs, each drawn for one viewer."""
