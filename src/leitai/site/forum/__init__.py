"""Discussion: threads that are general, or about a problem, or within a scope such as a contest."""
