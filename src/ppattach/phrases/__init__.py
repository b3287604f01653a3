"""The phrases of a parse, and the heads that each may have."""
