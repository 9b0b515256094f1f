"""Takes several courses through a backend side by side."""

import itertools
import math
from collections import deque
from collections.abc import Callable, Iterable
from typing import Final

from fcbtool.lab.practice.courses import ROUND, Course
from fcbtool.lab.running.workers import Backend

_LEAST_PART: Final = 0.008  # seconds of play that are worth sending to a worker


def attend(courses: Iterable[Course], backend: Backend, advanced: Callable[[Course, int, float], None]) -> None:
    """`advanced` gets each piece's course, games and seconds. With few decks, the workers share each round."""
    waiting = iter(courses)
    under_way: deque[Course] = deque()
    out: dict[int, tuple[Course, int]] = {}
    tickets = itertools.count()
    pace = math.inf
    try:
        while True:
            slots = backend.slots
            # One more than there are workers, so that none waits while a lesson is learnt.
            under_way += itertools.islice(waiting, max(slots + (slots > 1) - len(under_way), 0))
            if not under_way:
                return
            for course in under_way:
                if course.total == 0:
                    advanced(course, 0, 0.0)
            parts = max(1, int(min(math.ceil(slots / len(under_way)), ROUND * pace / _LEAST_PART)))
            for course in under_way:
                for work in course.work(parts):
                    ticket = next(tickets)
                    out[ticket] = course, len(work.games)
                    backend.submit(ticket, work)
            for ticket, result in backend.collect() if out else ():
                course, games = out.pop(ticket)
                course.take(games, result)
                pace = result.seconds / games
                advanced(course, games, result.seconds)
            under_way = deque(course for course in under_way if course.done < course.total)
    except BaseException:
        backend.cancel()
        raise
