"""Algorithm 1 of Madusanka et al., written plainly on NLTK's model checker, as the peer.

It covers the anaphora fragment, with the same words, sizes and chances as `--sampler paper`.
"""

import random

import nltk
import pyarrow as pa
import pyarrow.parquet

from fragc.datasets.vocabulary_files import read_vocabulary
from fragc.datasets.words import WordKind
from fragc.errors import listed

WORDS = {kind: [w for w in read_vocabulary(None).words if w.kind is kind] for kind in WordKind}
QUANTIFIERS = {
    "every": "all {0}.(({1}) -> {2})",
    "some": "exists {0}.({1} & {2})",
    "no": "all {0}.(({1}) -> -{2})",
}


def sentence_and_formula(chance, nouns, verbs):
    outer, inner = chance.choices(list(QUANTIFIERS), k=2)
    subject, other = (chance.choice(("", "non-")) + noun.base for noun in nouns)
    negated = chance.random() < 0.5
    relative = f"does not {verbs[1].base}" if negated else verbs[1].inflected
    sentence = f"{outer.title()} {subject} {verbs[0].inflected} {inner} {other} who {relative} him"
    restrictor = f"{other.replace('non-', '-')}(y) & {'-' * negated}{verbs[1].lemma}(y,x)"
    scope = QUANTIFIERS[inner].format("y", restrictor, f"{verbs[0].lemma}(x,y)")
    return sentence, QUANTIFIERS[outer].format("x", f"{subject.replace('non-', '-')}(x)", scope)


def random_facts(chance, word, names):
    while True:
        if word.kind is WordKind.VERB:
            facts = {(a, b) for a in names for b in names if chance.random() < 0.75**2}
        else:
            facts = {(a,) for a in names if chance.random() < 0.5}
        if facts:
            return facts


def passage(names, world):
    sentences = [f"{listed(names)} are people in a group."]
    for word, facts in world.items():
        if word.kind is WordKind.VERB:
            for name in names:
                objects = [other for other in names if (name, other) in facts]
                sentences += [f"{name} {word.inflected} {listed(objects)}."] if objects else []
        else:
            members = [name for name in names if (name,) in facts]
            one = f"is {word.article} {word.base}".replace("  ", " ")
            sentences.append(
                f"{listed(members)} {f'are {word.inflected}' if members[1:] else one}."
            )
    return " ".join(sentences)


def row(chance):
    names = [word.base for word in chance.sample(WORDS[WordKind.NAME], chance.randint(2, 4))]
    nouns, verbs = chance.sample(WORDS[WordKind.NOUN], 2), chance.sample(WORDS[WordKind.VERB], 2)
    words = {*nouns, *verbs}
    count = chance.randint(4, 8)
    while len(words) < count:
        words.add(
            chance.choice(WORDS[chance.choice((WordKind.NOUN, WordKind.ADJECTIVE, WordKind.VERB))])
        )
    sentence, text = sentence_and_formula(chance, nouns, verbs)
    formula = nltk.sem.Expression.fromstring(text)
    label = chance.random() < 0.5
    while True:
        world = {word: random_facts(chance, word, names) for word in words}
        valuation = nltk.Valuation([(word.lemma, facts) for word, facts in world.items()])
        model = nltk.Model(set(names), valuation)
        if model.satisfy(formula, nltk.Assignment(model.domain)) == label:
            return {
                "structure": passage(names, world),
                "sentence": sentence,
                "label": label,
                "formula": text,
            }


def write(path, count, seed=0):
    chance = random.Random(seed)
    pa.parquet.write_table(pa.Table.from_pylist([row(chance) for _ in range(count)]), path)
