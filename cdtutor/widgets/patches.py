"""A long text as its differences from an earlier one, so that an edit resends no other row."""

import json

_JOINT = "],["
"""Any string would do. In a screen this one stands between the rows of a table."""
_LONG = 60_000


class Patcher:
    """A patch is always against `base`, since a host may skip any update but the last."""

    def __init__(self) -> None:
        self.base = ""
        self._places: dict[str, int] = {}

    def patch(self, text: str) -> str:
        """New pieces, and [start, end] for runs of the base's. Empty if `text` is the base."""
        if len(text) > _LONG:
            patch = json.dumps(self._runs(text.split(_JOINT)), ensure_ascii=False)
            if len(patch) < len(text) / 4:
                return patch
        self.base = text
        self._places = {p: i for i, p in enumerate(text.split(_JOINT))} if len(text) > _LONG else {}
        return ""

    def _runs(self, pieces: list[str]) -> list[str | list[int]]:
        runs: list[str | list[int]] = []
        for piece in pieces:
            place = self._places.get(piece)
            if place is None:
                runs.append(piece)
            elif runs and isinstance(last := runs[-1], list) and last[1] == place:
                last[1] += 1
            else:
                runs.append([place, place + 1])
        return runs
