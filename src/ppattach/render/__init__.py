"""Results as text: for a terminal, a program, a spreadsheet or a page."""
