"""Sentence to formula, beside NLTK's feature chart parser with semantics."""

import warnings

import nltk
from harness import bundled_words, report_rates, seconds, use_one_core, varied_sentences

import fragc
from fragc.english.semantics.shapes import remembered_parses
from fragc.english.words.lexicon import bundled
from fragc.logic.traversal import normal_form

# The five fragments in the singular, with narrow negation. Meanings take the main subject `s`.
PEER_GRAMMAR = r"""
% start S
S[SEM=<?q(\s.?v(s,s))>] -> SUBJECT[SEM=?q] VP[SEM=?v]
SUBJECT[SEM=<?d(?n)>] -> DET[SEM=?d] NOM[SEM=?n]
SUBJECT[SEM=<?d(\x.(?n(x) & ?v(x,x)))>] -> DET[SEM=?d] NOM[SEM=?n] WHO VP[SEM=?v]
SUBJECT[SEM=?q] -> NAME[SEM=?q]
OBJECT[SEM=<\s.?d(?n)>] -> DET[SEM=?d] NOM[SEM=?n]
OBJECT[SEM=<\s.?d(\y.(?n(y) & ?v(s,y)))>] -> DET[SEM=?d] NOM[SEM=?n] WHO VP[SEM=?v]
OBJECT[SEM=<\s.?q>] -> NAME[SEM=?q]
OBJECT[SEM=<\s P.P(s)>] -> 'him' | 'her' | 'it' | 'them'
VP[SEM=<\s x.?o(s,\y.?r(x,y))>] -> V[SEM=?r] OBJECT[SEM=?o]
VP[SEM=<\s x.?o(s,\y.-?r(x,y))>] -> 'does' 'not' V[SEM=?r] OBJECT[SEM=?o]
VP[SEM=<\s.?n>] -> 'is' COMPLEMENT[SEM=?n]
VP[SEM=<\s x.-?n(x)>] -> 'is' 'not' COMPLEMENT[SEM=?n]
COMPLEMENT[SEM=?n] -> NOM[SEM=?n] | 'a' NOM[SEM=?n] | 'an' NOM[SEM=?n]
NOM[SEM=?n] -> N[SEM=?n]
NOM[SEM=<\x.-?n(x)>] -> 'non' N[SEM=?n]
DET[SEM=<\P Q.all x.(P(x) -> Q(x))>] -> 'every'
DET[SEM=<\P Q.exists x.(P(x) & Q(x))>] -> 'some' | 'a' | 'an'
DET[SEM=<\P Q.all x.(P(x) -> -Q(x))>] -> 'no'
WHO -> 'who' | 'that'
"""


def peer_parser(words):
    lines = [rf"N[SEM=<\x.{w}(x)>] -> '{w}'" for w in words["NOUN"] + words["PROPERTY"]]
    lines += [rf"NAME[SEM=<\P.P({name})>] -> '{name.lower()}'" for name in words["NAME"]]
    lines += [
        rf"V[SEM=<\x y.{verb}(x,y)>] -> '{verb}' | '{bundled().inflect(verb, 'verb')}'"
        for verb in words["VERB"]
    ]
    grammar = nltk.grammar.FeatureGrammar.fromstring(PEER_GRAMMAR + "\n".join(lines))
    parser = nltk.FeatureChartParser(grammar)

    def parse(sentence):
        tree = next(parser.parse(sentence.lower().replace("-", " ").split()))
        return tree.label()["SEM"].simplify()

    return parse


def main():
    use_one_core()
    warnings.simplefilter("ignore")
    words = bundled_words()
    sentences = list(varied_sentences(50_000, words))
    singular = varied_sentences(300, words, plurals=False)
    for_peer = [sentence for sentence in singular if " any " not in sentence][:100]
    peer = peer_parser(words)
    for sentence in for_peer:
        theirs = normal_form(fragc.parse_formula(str(peer(sentence))))
        assert theirs == fragc.parse(sentence, "narrow"), sentence

    def ours():
        for sentence in sentences:
            fragc.parse(sentence)

    remembered_parses.cache_clear()
    (cold,) = seconds(ours, repeats=1)
    warm, theirs = seconds(ours, lambda: list(map(peer, for_peer)), repeats=5)
    peer_rate = len(for_peer) / theirs
    report_rates("Sentence to formula", len(sentences) / warm, peer_rate, 200)
    report_rates("The first 50,000, with no shape seen yet", len(sentences) / cold, peer_rate)


if __name__ == "__main__":
    main()
