"""Writing a data set as prompts, or as a task for an evaluation harness."""
