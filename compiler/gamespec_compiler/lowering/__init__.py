"""From a rulebook to the rule graph: names are resolved, types checked, and sugar written out, in one pass."""
