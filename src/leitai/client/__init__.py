"""The entrant's side of the API: submit, download, and read boards from a terminal."""
