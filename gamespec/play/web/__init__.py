"""The browser's front end."""
