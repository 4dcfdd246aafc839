"""What a player plays for."""

from gamespec_compiler.analysis.access import reads, refills
from gamespec_compiler.analysis.exits import all_exits, arrows_among, reachable
from gamespec_compiler.analysis.inventory import moves_of
from gamespec_compiler.analysis.visibility import has_private_knowledge
from gamespec_compiler.graph.effects import End
from gamespec_compiler.graph.rules import Formula, RuleGraph


def has_no_rivals(graph: RuleGraph) -> bool:
    return graph.players == 1 or bool(graph.teams and len(graph.teams.names) == 1)


def rewards_bluffing(graph: RuleGraph) -> bool:
    """Whether a player who always did the same would give something away to a rival."""
    return has_private_knowledge(graph) and not has_no_rivals(graph)


def points_played_for(graph: RuleGraph) -> Formula | None:
    """The payoff, or the score where there is nobody to beat. With neither, a player wants to win."""
    return graph.payoff or (graph.score if has_no_rivals(graph) else None)


def scoring_state(graph: RuleGraph) -> int | None:
    """Where no move gives points: the first state after the setup that does, and may then end the match."""
    standing = reads(*filter(None, [graph.payoff or graph.score]))
    if any(standing & refills(rule) for _, rule in moves_of(graph)):
        return None
    on_entry = [exit for exit in all_exits(graph) if not exit.move]
    arrows, endings = arrows_among(on_entry), {exit.state for exit in on_entry if isinstance(exit.way, End)}
    scoring = (at for at, state in enumerate(graph.states) if at and standing & refills(*state.effects))
    return next((at for at in scoring if endings & reachable([at], arrows)), None)
