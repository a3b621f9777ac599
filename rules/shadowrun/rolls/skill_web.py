"""The Skill Web: how far one skill or attribute is from another."""

from heapq import heappop, heappush

from rules.common.state.content import index_of, remembered
from rules.shadowrun.catalogue.catalogue import Catalogue

TN_A_DOT = 2


@index_of(Catalogue)
def _paths(content: Catalogue) -> dict[str, list[tuple[str, int]]]:
    paths: dict[str, list[tuple[str, int]]] = {}
    for name, node in content.web.items():
        paths.setdefault(name, []).extend([*node.lines.items(), *node.arrows.items()])
        for other, dots in node.lines.items():
            paths.setdefault(other, []).append((name, dots))
    return paths


@remembered
def dots_from(content: Catalogue, start: str) -> dict[str, int]:
    """The fewest dots to each place that can be reached without going against an arrow."""
    paths, reached, frontier = _paths(content), {}, [(0, start)]
    while frontier:
        dots, place = heappop(frontier)
        if place not in reached:
            reached[place] = dots
            if place in content.web and content.web[place].dot:
                dots += 1
            for other, more in paths.get(place, ()):
                heappush(frontier, (dots + more, other))
    return reached


def dots_between(content: Catalogue, wanted: str, known: str) -> int | None:
    """From an attribute the route runs to the wanted skill; between skills, from the wanted one."""
    if known in content.skills:
        return dots_from(content, wanted).get(known)
    return dots_from(content, known).get(wanted)
