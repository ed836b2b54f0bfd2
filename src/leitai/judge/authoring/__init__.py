"""Makes problem folders: from a template, or from another platform's files."""
