"""The search bot, as IR. It knows no game, and reads nothing that its seat has not seen."""
