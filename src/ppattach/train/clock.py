"""The time that a run may take."""

from time import monotonic


class Clock:
    def __init__(self, minutes: float | None = None) -> None:
        self.minutes, self._start = minutes, monotonic()

    def used(self) -> float:
        """The share of the time that has passed, which stays 0 if there is no limit."""
        return (monotonic() - self._start) / (60 * self.minutes) if self.minutes else 0
