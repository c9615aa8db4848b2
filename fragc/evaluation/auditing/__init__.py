"""Finding the wrong labels, duplicates and shortcuts of a data set."""
