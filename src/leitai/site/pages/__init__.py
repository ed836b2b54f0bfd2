"""What every page shares: the frame, the look, Markdown, charts and errors. Also home, help and options."""
