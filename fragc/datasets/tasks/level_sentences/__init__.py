"""The sentences of a level, for the tasks that ask about one sentence: check and translate."""
