"""What a seat is told: its view, its log, its moves and why one is refused. Secrets stop here."""
