"""Reading and writing users' files. Nothing else in gamespec opens one by itself."""
