"""The files that the builder copies into the starter kit and the solutions. They run without Leitai."""
