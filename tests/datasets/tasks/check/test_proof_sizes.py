import pytest

import fragc
from fragc.datasets.tasks.check.proof_sizes import Worlds, proof_sizes


# Ann and Bo are judges, Cy and Di jurors, and Ann and Cy happy. Ann warns Cy and Di, Bo warns Cy,
# and Cy hates Ann.
@pytest.mark.parametrize(
    ("sentence", "facts", "case_splits"),
    [
        ("Bo warns Cy", 1, 0),
        ("Cy warns Bo", 1, 0),
        ("Some judge is happy", 2, 0),
        ("Every judge is happy", 2, 0),
        # One fact disposes of each of the four people.
        ("No judge is a juror", 4, 1),
        # Each judge takes a juror and a warning, and each of the others one fact.
        ("Every judge warns some juror", 6, 1),
        # Ann is a judge, and each person is either no juror or warned by her.
        ("Some judge warns every juror", 5, 1),
        # Bo is a judge, and each person is no juror or does not hate him.
        ("Every judge warns some juror who hates him", 5, 1),
        ("Some judge warns some juror who hates him", 4, 0),
        # Cy and Di are no judges. Ann and Bo each go through four people.
        ("Every judge hates no juror", 10, 3),
        ("Some judge is happy or no judge is a juror", 2, 0),
        ("Some judge is happy and no judge is a juror", 6, 1),
        # Two facts show that Ann counts, and one that each other person does not.
        ("Exactly one judge is happy", 5, 1),
        # Ann is a judge. The count takes two facts for each juror, and one for anyone else.
        ("Some judge warns most jurors", 7, 1),
    ],
)
def test_the_shortest_proof(court, sentence, facts, case_splits):
    assert proof_sizes(fragc.parse(sentence), Worlds.of(court)) == [(facts, case_splits)]
