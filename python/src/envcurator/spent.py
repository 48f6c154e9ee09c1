from bisect import bisect_right
from collections.abc import Iterable


class SpentIds:
    """Held as the sorted bounds of half-open ranges, so that a checkpoint grows with the gaps, not with the run."""

    def __init__(self, bounds: Iterable[int] = ()) -> None:
        self.bounds = list(bounds)

    def __contains__(self, ticket_id: int) -> bool:
        return bisect_right(self.bounds, ticket_id) % 2 == 1

    def add(self, ticket_id: int) -> None:
        """Adds an id that is not yet spent."""
        bounds = self.bounds
        at = bisect_right(bounds, ticket_id)
        joins_before = at > 0 and bounds[at - 1] == ticket_id
        joins_after = at < len(bounds) and bounds[at] == ticket_id + 1
        if joins_before and joins_after:
            del bounds[at - 1 : at + 1]
        elif joins_before:
            bounds[at - 1] = ticket_id + 1
        elif joins_after:
            bounds[at] = ticket_id
        else:
            bounds[at:at] = [ticket_id, ticket_id + 1]
