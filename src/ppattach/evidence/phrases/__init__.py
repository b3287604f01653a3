"""Sources that count exact phrases and words near each other."""
