"""One module per metric: arrays go in, and statistics per sample come out.

Each module has `statistics(answer, prediction)` and `reduce(statistics, weights)`. A split or a resample only
changes the weights. Where a sample is a file, `missed(answer)` checks the answer and gives the statistics of
a file that has no usable prediction.
"""
