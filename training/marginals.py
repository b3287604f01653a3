"""From scores for single arcs to probabilities that respect the whole tree."""

import numpy as np
from numpy.typing import NDArray

from ppattach.trees.decoding import Floats

_FLOOR = 1e-6  # keeps some tree possible when every likely one crosses


def marginals(scores: Floats) -> Floats:
    """The probability of each arc among all trees with one root and no crossing arcs.

    Both arrays are [sentence, word, head], with the root on the diagonal; `scores` are
    logarithms. This is Eisner's inside-outside, for all spans of one width at a time.
    """
    arcs = np.ascontiguousarray(np.exp(scores).transpose(1, 2, 0), np.float64) + _FLOOR
    chart = _Chart(arcs)
    chart.inside()
    return chart.outside().transpose(2, 0, 1).astype(np.float32)


class _Chart:
    """Tables of [width, position, sentence]. A span is filed under its start, and again,
    by falling width, under its end, so that every sum is over two plain slices."""

    def __init__(self, arcs: NDArray[np.float64]) -> None:
        self.n, self.arcs = len(arcs), arcs
        # Complete spans headed on the left (by start, by end) and on the right (likewise),
        # then spans that one arc covers, from the left (by start) and from the right (by end).
        self.tables = np.zeros((6, *arcs.shape))
        self.tables[:4, 0] = 1

    def inside(self) -> None:
        left_s, left_e, right_s, right_e, down_s, up_e = self.tables
        for w in range(1, self.n):
            m = self.n - w
            halves = _dot(left_s[:w, :m], right_e[w - 1 :: -1, w:])
            down_s[w, :m] = halves * _diagonal(self.arcs, -w)
            up_e[w, w:] = halves * _diagonal(self.arcs, w)
            left_s[w, :m] = left_e[w, w:] = _dot(down_s[1 : w + 1, :m], left_e[w - 1 :: -1, w:])
            right_s[w, :m] = right_e[w, w:] = _dot(right_s[:w, :m], up_e[w:0:-1, w:])

    def outside(self) -> NDArray[np.float64]:
        left_s, left_e, right_s, right_e, down_s, up_e = self.tables
        g_left_s, g_left_e, g_right_s, g_right_e, g_down, g_up = np.zeros_like(self.tables)
        result, root = np.zeros_like(self.arcs), _diagonal(self.arcs, 0)
        before, after = right_s[:, 0], left_e[::-1, -1]
        root = root / ((root * before * after).sum(0) + 1e-300)
        _diagonal(result, 0)[:] = root * before * after
        g_right_s[:, 0], g_left_e[::-1, -1] = root * after, root * before
        for w in range(self.n - 1, 0, -1):
            m = self.n - w
            left, right = g_left_s[w, :m] + g_left_e[w, w:], g_right_s[w, :m] + g_right_e[w, w:]
            g_down[1 : w + 1, :m] += left * left_e[w - 1 :: -1, w:]
            g_left_e[w - 1 :: -1, w:] += left * down_s[1 : w + 1, :m]
            g_right_s[:w, :m] += right * up_e[w:0:-1, w:]
            g_up[w:0:-1, w:] += right * right_s[:w, :m]
            _diagonal(result, -w)[:] = g_down[w, :m] * down_s[w, :m]
            _diagonal(result, w)[:] = g_up[w, w:] * up_e[w, w:]
            halves = g_down[w, :m] * _diagonal(self.arcs, -w) + g_up[w, w:] * _diagonal(
                self.arcs, w
            )
            g_left_s[:w, :m] += halves * right_e[w - 1 :: -1, w:]
            g_right_e[w - 1 :: -1, w:] += halves * left_s[:w, :m]
        return result


def _dot(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    total: NDArray[np.float64] = np.einsum("kib,kib->ib", a, b)
    return total


def _diagonal(table: NDArray[np.float64], offset: int) -> NDArray[np.float64]:
    """A writable view of the cells [i, i + offset], for every sentence."""
    n = len(table)
    start = offset if offset >= 0 else -offset * n
    return table.reshape(n * n, -1)[start :: n + 1][: n - abs(offset)]
