"""What a row asks, with one folder for each task."""
