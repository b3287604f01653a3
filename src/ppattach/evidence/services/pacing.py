"""When a request may be sent: the rate limit, and the waits between attempts."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from ppattach.errors import ServiceError
from ppattach.evidence.services.replies import Failure

ATTEMPTS = 4
LONGEST_PAUSE = 120  # seconds
_LONGEST_INTERVAL = 4

logger = logging.getLogger("ppattach")


@dataclass
class _Gate:
    lock: threading.Lock = field(default_factory=threading.Lock)
    last_request: float = float("-inf")


_gates: dict[str, _Gate] = {}


class Pacer:
    """Sources with the same `quota` share one rate limit, whichever thread they are on."""

    def __init__(self, name: str, quota: str, interval: float, scale: float) -> None:
        self._name = name
        self._gate = _gates.setdefault(quota, _Gate())
        self._interval = interval
        self._scale = scale

    @property
    def interval(self) -> float:
        return self._interval * self._scale

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Held through retries too, so that a request to wait holds back every thread."""
        with self._gate.lock:
            yield

    def wait(self) -> None:
        time.sleep(max(0, self._gate.last_request + self.interval - time.monotonic()))
        self._gate.last_request = time.monotonic()

    def persist(self, attempt: Callable[[], None]) -> None:
        """Repeat an attempt while that may help, then give up with a ServiceError."""
        retrying = Retrying(
            retry=retry_if_exception(_worth_retrying),
            stop=stop_after_attempt(ATTEMPTS),
            wait=self._pause,
            before_sleep=self._back_off,
            reraise=True,
        )
        try:
            return retrying(attempt)
        except Failure as failure:
            message = self._describe(failure)
        # Outside the handler, so that no exception holding the server's reply is chained to it.
        raise ServiceError(message)

    def _pause(self, state: RetryCallState) -> float:
        return max(_last_failure(state).pause, 2.0 ** (state.attempt_number - 1)) * self._scale

    def _back_off(self, state: RetryCallState) -> None:
        failure = _last_failure(state)
        if failure.pause:
            self._interval = min(2 * self._interval, _LONGEST_INTERVAL)
            logger.info("%s: %s; waiting %.0f s", self._name, failure, state.upcoming_sleep)

    def _describe(self, failure: Failure) -> str:
        cause = str(failure)
        if failure.pause > LONGEST_PAUSE:
            cause += f", and the service wants a wait of over {LONGEST_PAUSE} s"
        elif failure.retry:
            cause += f", after {ATTEMPTS} attempts"
        return f"{self._name}: {cause}; {failure.remedy}"


def _worth_retrying(error: BaseException) -> bool:
    return isinstance(error, Failure) and error.retry and error.pause <= LONGEST_PAUSE


def _last_failure(state: RetryCallState) -> Failure:
    failure = state.outcome.exception() if state.outcome else None
    assert isinstance(failure, Failure)
    return failure
