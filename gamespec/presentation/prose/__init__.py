"""The author's rules in words, from the typed tree: `expressions`, and the `lines` that hold them."""
