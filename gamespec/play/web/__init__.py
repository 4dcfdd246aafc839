"""Tables in the browser: `gamespec serve`. docs/architecture.md says how the parts fit."""
