"""A contest's prize table, its awards, and the certificates that prove them."""
