"""Measurements for docs/results.md. Run them as `python -m benchmarks.NAME`."""
