"""The command line: one thin module per group of commands, each importing its work only when run."""
