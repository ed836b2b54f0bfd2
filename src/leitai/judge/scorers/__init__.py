"""The built-in scorers, which read files and hand arrays to `leitai.metrics`."""
