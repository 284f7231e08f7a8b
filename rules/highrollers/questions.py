"""The order in which a file's questions are asked."""

from collections.abc import Iterable, Sequence

from rules.streams import Stream


class QuestionDeck:
    """Each question once, in random order, but those never seen before all others.

    `seen` holds the keys from earlier sittings, oldest first; the older half of them comes
    before the newer. Keys in `asked` belong to the match in play and are left out.
    """

    def __init__(
        self,
        keys: Sequence[str],
        stream: Stream,
        seen: Iterable[str] = (),
        asked: Iterable[str] = (),
    ) -> None:
        places = {key: index for index, key in enumerate(keys)}
        for key in asked:
            places.pop(key, None)
        last_seen = {key: when for when, key in enumerate(seen) if key in places}
        stale = sorted(last_seen, key=last_seen.__getitem__)
        half = len(stale) // 2
        piles = ([key for key in places if key not in last_seen], stale[:half], stale[half:])
        self._left = [places[key] for pile in piles for key in stream.shuffled(pile)][::-1]

    def __len__(self) -> int:
        return len(self._left)

    def draw(self) -> int | None:
        """The next question's index in `keys`, or None when the file is used up."""
        return self._left.pop() if self._left else None
