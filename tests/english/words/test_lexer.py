import pytest

from fragc.english.syntax.grammars import bundled_grammar
from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon, bundled
from fragc.english.words.word_classes import NOUN, VERB, analyses


@pytest.mark.parametrize(
    ("word", "word_class", "expected"),
    [
        ("geese", NOUN, [("goose", (Form.INFLECTED,))]),
        ("sheep", NOUN, [("sheep", (Form.BASE, Form.INFLECTED))]),
        ("leaves", NOUN, [("leaf", (Form.INFLECTED,))]),
        ("leaves", VERB, [("leave", (Form.INFLECTED,))]),
        ("yetis", NOUN, [("yetis", (Form.BASE,)), ("yeti", (Form.INFLECTED,))]),
        ("picks_up", VERB, [("pick_up", (Form.INFLECTED,))]),
    ],
)
def test_a_word_has_a_lemma_and_forms_in_each_class(word, word_class, expected):
    assert [(each.lemma, each.forms) for each in analyses(bundled(), word, word_class)] == expected


def test_the_lexicon_ranks_classes_only_where_place_cannot_decide():
    ranked, by_place = (bundled_grammar(name).lexer.token("sleeps") for name in ("full", "all"))
    assert (ranked.likely, "VERB" in ranked.possible) == ({"INTRANSITIVE"}, True)
    assert by_place.likely == {"NOUN", "PROPERTY", "VERB"}


def test_a_feature_changes_what_the_lexer_gives():
    lexicon = Lexicon()
    lexicon.add(["blicky"], frozenset({"non-intersective"}))
    assert "ADJECTIVE" in bundled_grammar("full").lexer.token("blicky").possible
    assert "ADJECTIVE" not in bundled_grammar("full", lexicon).lexer.token("blicky").possible
