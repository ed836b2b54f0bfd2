"""Work that outlives a request: the waiting line, and the workers that run it on DBOS."""
