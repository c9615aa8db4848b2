"""Limits on input. Each is far above real use, and keeps a refusal quick."""

# A sentence of the fragments has under 20 words a clause, so this is some 1,000 clauses.
SENTENCE_CHARACTERS = 100_000
FORMULA_CHARACTERS = 500_000
WORD_CHARACTERS = 200
# Passes over a formula recurse, and must stay within Python's default stack.
FORMULA_DEPTH = 100
# A printed quantifier takes up to two brackets, so any formula within the depth reads back.
BRACKET_DEPTH = 2 * FORMULA_DEPTH + 2
STRUCTURE_CHARACTERS = 200_000_000
# One sentence of a passage: room for a list of 100,000 names.
FACT_CHARACTERS = 2_000_000
# Packed facts take one bit per tuple: one relation over 185,000 individuals fills this.
STRUCTURE_BYTES = 4 * 2**30
# Worst-case word operations for one formula. Some minutes on one core.
EVALUATION_STEPS = 10**12
# Atoms in the ground formula that Z3 gets: two quantifiers over some 500 individuals.
GROUND_ATOMS = 1_000_000

# The filter that keeps duplicates out takes two bytes a row at this size.
GENERATED_ROWS = 10**9
# A set of individuals is one machine word.
GENERATED_INDIVIDUALS = 64
GENERATED_PREDICATES = 64
GENERATED_COORDINATORS = 20
# The sample is chosen beforehand. Verifying "all" has no limit.
VERIFIED_SAMPLE = 1_000_000
# Each shape is parsed before generating, at some 2,000 a second. The largest fragment has 6,000.
CLAUSE_SHAPES = 200_000
VOCABULARY_CHARACTERS = 10_000_000
JOBS = 1024
