"""The one way in which a seat's view may differ from that of an earlier release."""

from itertools import product

import networkx as nx


def as_it_was(view, old):
    """The view with what it now shows besides taken out, and other players' hands in their old order."""
    own = f"P{old['seat'] + 1}"
    zones = {name: _zone_as_it_was(view["zones"][name], zone, own) for name, zone in old["zones"].items()}
    scores = [None if was is None else score for score, was in zip(view["scores"], old["scores"], strict=True)]
    return {**view, "zones": zones, "scores": scores}


def _zone_as_it_was(zone, old, own, may_reorder=False):
    if "?" in (zone, old):  # it hides its count
        return zone
    if isinstance(old, dict):
        return {key: _zone_as_it_was(zone[key], old[key], own, key != own and _is_player(key)) for key in old}
    places = product(range(len(zone)), range(len(old))) if may_reorder else ((at, at) for at in range(len(old)))
    pairs = nx.Graph((at, ~was) for at, was in places if len(zone) == len(old) and _shows(zone[at], old[was]))
    return old if len(nx.max_weight_matching(pairs)) == len(zone) == len(old) else zone


def _is_player(key):
    return key[0] == "P" and key[1:].isdigit()


def _shows(piece, old):
    return piece["kind"] == old["kind"] and piece["face"].items() >= old["face"].items()
