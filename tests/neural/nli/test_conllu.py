import pytest

from fragc import FragcError
from fragc.neural.nli.conllu import read_conllu
from fragc.neural.nli.rules import split

SINGS = """# text = Al and Bo sing.
1 Al Al PROPN _ Number=Sing 4 nsubj _ _
2 and and CCONJ _ _ 3 cc _ _
3 Bo Bo PROPN _ Number=Sing 1 conj _ _
4 sing sing VERB _ Tense=Pres|VerbForm=Fin 0 root _ SpaceAfter=No
5 . . PUNCT _ _ 4 punct _ _
""".replace(" ", "\t")

# Form, lemma, UPOS, Penn tag, CLAWS tag, features, head and relation.
WORDS = [
    row.split()
    for row in """
    Someone someone PRON NN PN1 Number=Sing|PronType=Ind 2 nsubj
    says say VERB VBZ VVZ Number=Sing|Person=3|Tense=Pres|VerbForm=Fin 0 root
    that that SCONJ IN CJT _ 9 mark
    dogs dog NOUN NNS NN2 Number=Plur 9 nsubj
    and and CCONJ CC CJC _ 6 cc
    they they PRON PRP PNP Number=Plur|PronType=Prs 4 conj
    could could AUX MD VM0 VerbForm=Fin 9 aux
    have have AUX VB VHI VerbForm=Inf 9 aux
    barked bark VERB VBN VVN Tense=Past|VerbForm=Part 2 ccomp
    and and CCONJ CC CJC _ 11 cc
    smiles smile VERB VBZ VVZ Tense=Pres|VerbForm=Fin 2 conj
    while while SCONJ IN CJS _ 14 mark
    Al Al PROPN NNP NP0 Number=Sing 14 nsubj
    sang sing VERB VBD VVD Tense=Past|VerbForm=Fin 11 advcl
    """.strip().splitlines()
]


def conllu(**replaced):
    """`WORDS` as CoNLL-U. A column is replaced by another, or by one value for every word."""
    lines = []
    for number, word in enumerate(WORDS, 1):
        names = "form", "lemma", "upos", "xpos", "claws", "features", "head", "relation"
        cells = dict(zip(names, word, strict=True))
        cells |= {name: cells.get(value, value) for name, value in replaced.items()}
        del cells["claws"]
        lines.append("\t".join([str(number), *cells.values(), "_", ""]))
    return "\n".join(lines)


@pytest.mark.parametrize("xpos", ["xpos", "_", "", "upos", "claws"])
@pytest.mark.parametrize("missing", [[], ["features"], ["lemma"], ["features", "lemma"]], ids=str)
def test_any_xpos_gives_the_same_tags(xpos, missing):
    tree = read_conllu(conllu(xpos=xpos, **dict.fromkeys(missing, "_")))
    assert [word.tag for word in tree.words] == [word[3] for word in WORDS]


@pytest.mark.parametrize(
    ("xpos", "cause"), [("_", "its XPOS is empty"), ("claws", 'XPOS has "PN1", which is no Penn')]
)
def test_a_word_with_no_usable_tag_is_refused(xpos, cause):
    with pytest.raises(FragcError, match=f'line 1: cannot tag "Someone": {cause}.* UPOS is empty'):
        read_conllu(conllu(xpos=xpos, upos="_"))


def test_a_tense_that_nothing_shows_is_refused():
    with pytest.raises(FragcError, match=r"line 2: .* give its tense"):
        read_conllu("1 They they PRON _ _ 2 nsubj _ _\n2 quit quit VERB _ _ 0 root _ _")


def test_conllu():
    found = split(True, read_conllu("\ufeff" + SINGS.replace("\n", "\r\n")), is_careful=True)
    assert [part.text for _, part in found.parts] == ["Al sings", "Bo sings"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\t0\troot", "\t1\troot", "cycle"),
        ("\t3\tcc", "\t9\tcc", "line 3: its sentence has no word 9"),
        ("\tcc\t_", "\tcc", "line 3: CoNLL-U has 10 columns"),
        ("3\tBo", "3\t", "line 4: the FORM column is empty"),
        ("3\tBo", "7\tBo", "line 4: expected the id 3"),
    ],
)
def test_bad_conllu(old, new, cause):
    with pytest.raises(FragcError, match=cause):
        read_conllu(SINGS.replace(old, new))
