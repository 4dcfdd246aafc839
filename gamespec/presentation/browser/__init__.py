"""The table in a browser: its data as JSON, and the scripts and the style sheet that draw it."""
