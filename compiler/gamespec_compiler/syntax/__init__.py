"""From text to a syntax tree: tokens, then lines nested by indentation, then each line through Lark."""
