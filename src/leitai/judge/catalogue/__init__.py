"""Every sentence that an entrant can be told about a submission, one module per stage.

A run on hidden data could smuggle that data out through anything that it chooses, such as an exit code or
the shape of an array. So these sentences are fixed, and say nothing of the kind.
"""
