"""Bots that have learned nothing, and are swayed by every feature."""

import numpy as np

from gamespec.bots.quick import learning, lessons


def give_whims(game):
    if game not in lessons._lessons:
        weights = np.random.default_rng(1).integers(-500, 501, lessons.machine_of(game).critic.size) / 4096
        scales = learning.Scales(1, for_point=0.1, usual_lead=1, surprise=0.1, temperature=0.001, unforeseen=0.1)
        lessons.adopt(game, np.append(weights, scales).astype(np.float32))
