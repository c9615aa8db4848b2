import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fragc
from fragc import strategies
from fragc.checking import batch_programs
from fragc.logic import reference
from fragc.logic.structures import store_of

QUESTIONS = strategies.formulas() | strategies.first_order_formulas(depth=4)


def stacked(structures):
    size, arrays = len(structures[0].domain), {1: {}, 2: {}}
    for predicate, arity in structures[0].predicates.items():
        array = arrays[arity][predicate] = np.zeros((len(structures), *[size] * arity), bool)
        for row, structure in enumerate(structures):
            for fact in store_of(structure).facts(predicate):
                array[row][fact] = True
    return fragc.StructureBatch.from_arrays(arrays[1], arrays[2], domain=structures[0].domain)


@pytest.mark.parametrize("size", [1, 4, 8, 9])
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_batches_match_the_reference(size, data):
    questions = QUESTIONS | strategies.first_order_formulas(variables=2, names=min(size, 4))
    structures = data.draw(st.lists(strategies.structures(size, size), min_size=3, max_size=3))
    formulas = data.draw(st.lists(questions, min_size=3, max_size=3))
    batch = stacked(structures)
    assert list(batch) == structures
    expected = list(map(reference.holds, structures, formulas))
    assert fragc.check_batch(batch, formulas).tolist() == expected
    assert fragc.check_batch(structures, formulas).tolist() == expected
    for formula in formulas:
        expected = [reference.holds(structure, formula) for structure in structures]
        assert fragc.check_batch(batch, formula).tolist() == expected


@pytest.mark.parametrize("size", [4, 70])
def test_many_blocks_and_threads_match_numpy(size, monkeypatch):
    monkeypatch.setattr(batch_programs, "_PIECE", 300)
    random = np.random.default_rng(0)
    judge, juror = random.random((2, 1001, size)) < 2 / size
    warn, hate = random.random((2, 1001, size, size)) < 0.7
    batch = fragc.StructureBatch.from_arrays(
        {"judge": judge, "juror": juror}, {"warn": warn, "hate": hate}
    )
    expected = (judge & ~(juror[:, None] & hate.transpose(0, 2, 1) & warn).any(2)).any(1)
    sentence = "Some judge warns no juror who hates him"
    assert 0.2 < expected.mean() < 0.8
    assert np.array_equal(fragc.check_batch(batch, sentence), expected)
    assert np.array_equal(fragc.check_batch(batch, [sentence] * 1001), expected)
    assert np.array_equal(fragc.check_batch(pickle.loads(pickle.dumps(batch)), sentence), expected)


def test_one_structure_serves_many_sentences(court):
    values = fragc.check_batch(court, ["Ann warns every juror", "Bo warns every juror"])
    assert values.tolist() == [True, False]


def test_empty_batches(court):
    batch = fragc.StructureBatch.from_arrays({"judge": np.zeros((0, 4), bool)})
    assert fragc.check_batch(batch, "Every judge is a judge").tolist() == []
    assert fragc.check_batch(batch, []).tolist() == []
    assert fragc.check_batch([], "Every judge is a judge").tolist() == []
    assert fragc.check_batch(court, []).tolist() == []


def test_faults_name_their_item(court):
    with pytest.raises(fragc.FragcError, match="2 structures but 1 sentences"):
        fragc.check_batch([court, court], ["Ann is a judge"])
    with pytest.raises(fragc.FragcError, match=r'item 1: .*never mentions "jduge"'):
        fragc.check_batch(court, ["Ann is a judge", "Ann is a jduge"])
    with pytest.raises(fragc.FragcError, match="read_structure"):
        fragc.check_batch("Ann is a judge.", "Ann is a judge")
