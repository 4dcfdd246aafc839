"""Results as a table in the terminal, as CSV and as an HTML report."""
