"""What demonstrations teach about one site: its nodes, its wording, its spellings and its habits."""
