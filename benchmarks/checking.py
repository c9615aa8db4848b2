"""The kernels, beside NLTK's model checker and NumPy. Every pair of answers is compared."""

import warnings

import nltk
import numpy as np
from harness import report, report_rates, seconds, use_all_cores, use_one_core, varied_sentences

import fragc
from fragc.checking.batch_programs import BatchProgram
from fragc.checking.batches import packed_batch_of
from fragc.logic.structures import store_of, structure_of

WORDS = {
    "NOUN": ["judge", "juror", "artist", "cynic"],
    "PROPERTY": ["happy", "calm"],
    "VERB": ["warn", "hate"],
    "NAME": ["Alan", "Talia", "Tony", "Aria"],
}
SENTENCE = "Some judge warns no juror who hates him"
random = np.random.default_rng(0)


def small_structures(count):
    unary = {word: random.random((count, 4)) < 0.5 for word in WORDS["NOUN"] + WORDS["PROPERTY"]}
    return unary, {verb: random.random((count, 4, 4)) < 0.75**2 for verb in WORDS["VERB"]}


def nltk_model(structure):
    facts = [(name, set(structure.facts(name))) for name in structure.predicates]
    names = [(name, name) for name in structure.domain]
    return nltk.Model(set(structure.domain), nltk.Valuation(names + facts))


def a_formula_each(count=200_000, for_peer=2000):
    batch = fragc.StructureBatch.from_arrays(*small_structures(count), domain=WORDS["NAME"])
    sentences = list(varied_sentences(count, WORDS))
    formulas = list(map(fragc.parse, sentences))
    packed = packed_batch_of(batch)
    program = BatchProgram(packed, formulas)
    cases = [
        (nltk_model(batch[at]), nltk.Expression.fromstring(fragc.format_formula(formula, "nltk")))
        for at, formula in enumerate(formulas[:for_peer])
    ]

    def peer():
        return [model.satisfy(formula, nltk.Assignment(model.domain)) for model, formula in cases]

    assert peer() == program.run(packed)[:for_peer].tolist()
    ours, theirs = seconds(lambda: program.run(packed), peer, repeats=15)
    work = "Four-person structures, a different pre-lowered formula for each"
    report_rates(work, count / ours, for_peer / theirs, 2000)
    (whole,) = seconds(lambda: fragc.check_batch(batch, sentences), repeats=1)
    report_rates(
        "The same from English, parsing and lowering too", count / whole, for_peer / theirs
    )


def one_formula(count, target=None):
    unary, binary = small_structures(count)
    unary = {word: unary[word] for word in ("judge", "juror")}
    batch = fragc.StructureBatch.from_arrays(unary, binary)

    def peer():
        hated = unary["juror"][:, None, :] & binary["hate"].transpose(0, 2, 1)
        return (unary["judge"] & ~(hated & binary["warn"]).any(axis=2)).any(axis=1)

    def with_packing():
        return fragc.check_batch(fragc.StructureBatch.from_arrays(unary, binary), SENTENCE)

    assert np.array_equal(peer(), with_packing())
    ours, packed, theirs = seconds(lambda: fragc.check_batch(batch, SENTENCE), with_packing, peer)
    stored = f"{packed_batch_of(batch).words.nbytes >> 20} MiB"
    work = f"One formula over {count:,} four-person structures ({stored})"
    report_rates(work, count / ours, count / theirs, target)
    report_rates("The same, packing the arrays too", count / packed, count / theirs)


def one_large_structure(size, target=None):
    """Each is a judge, and warns one juror who hates him: the last. So nothing ends early."""
    warn = random.integers(0, 2, (size, size), np.bool_)
    hated_by = ~warn
    warn[:, -1] = hated_by[:, -1] = True
    judge, juror = np.ones(size, bool), random.random(size) < 0.5
    juror[-1] = True
    structure = fragc.Structure.from_arrays(
        {"judge": judge, "juror": juror}, {"warn": warn, "hate": hated_by.T.copy()}
    )

    def peer():
        return (judge & ~(juror & hated_by & warn).any(axis=1)).any()

    def ours():
        return fragc.check(structure, SENTENCE)

    def first_time():
        # A new structure over the same storage has not transposed anything yet.
        return fragc.check(structure_of(store_of(structure)), SENTENCE)

    def milliseconds(work, own, peers, goal=None):
        report(work, f"{own * 1000:,.1f} ms", f"{peers * 1000:,.1f} ms", peers / own, goal)

    assert ours() is bool(peer()) is False
    first, later, theirs = seconds(first_time, ours, peer)
    stored = f"{store_of(structure).words.nbytes >> 20} MiB"
    milliseconds(f"One anaphora sentence, {size:,} individuals ({stored})", later, theirs, target)
    milliseconds("The same, transposing a relation too (the peer is given it)", first, theirs)
    use_all_cores()
    milliseconds("The same on all cores", *seconds(ours), theirs)
    use_one_core()


if __name__ == "__main__":
    use_one_core()
    warnings.simplefilter("ignore")
    a_formula_each()
    one_formula(1_000_000, target=10)
    one_formula(10_000_000)
    one_large_structure(16_384, target=20)
    one_large_structure(51_811)  # Ten times the pairs.
