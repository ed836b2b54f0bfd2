"""The ladders' pages."""
