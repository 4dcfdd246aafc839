"""Playing jobs in chunks, on this machine or on many, with the same totals however the work is cut up."""
