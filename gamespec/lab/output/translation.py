"""Figures are labelled in English, as JSON and CSV have them. People read them in the game's language."""

from attrs import evolve

from gamespec.lab.figures import Difference, estimate_figures
from gamespec.lab.measuring import list_quantities, list_skill_quantities
from gamespec.lab.records import ComparisonRecord, PointRecord, SimulationRecord, StudyRecord, SweepRecord
from gamespec.presentation.phrases import Phrases


def translated(record: StudyRecord, phrases: Phrases) -> StudyRecord:
    def simulation(played: SimulationRecord) -> SimulationRecord:
        graph, how = played.game.graph, played.conditions
        quantities = list_quantities(graph, played.bots, how.rotate, phrases)
        quantities += list_skill_quantities(graph, phrases) if how.skill else []
        samples = {name: figure.sample for name, figure in played.figures.items()}
        return evolve(played, figures=estimate_figures(quantities, samples, phrases))

    def difference(one: Difference, first: SimulationRecord, other: SimulationRecord) -> Difference:
        before, after = one.first and first.figures[one.first.name], one.other and other.figures[one.other.name]
        return evolve(one, first=before, other=after)

    def points(points: tuple[PointRecord, ...]) -> tuple[PointRecord, ...]:
        return tuple(evolve(point, simulation=simulation(point.simulation)) for point in points)

    match record:
        case SimulationRecord():
            return simulation(record)
        case ComparisonRecord():
            first, *others = map(simulation, record.simulations)
            differences = (
                {name: difference(one, first, other) for name, one in own.items()}
                for other, own in zip(others, record.differences, strict=True)
            )
            return ComparisonRecord((first, *others), tuple(differences))
        case SweepRecord():
            return evolve(record, points=points(record.points), best=points(record.best))
