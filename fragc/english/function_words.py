"""The closed classes: the words that the grammars use, and those that they must not misread."""

OPEN_CLASSES = ("NOUN", "VERB", "PROPERTY", "NAME", "INTRANSITIVE", "ADJECTIVE", "NUMBER")
VERBS = ("VERB", "INTRANSITIVE")

SPELLINGS = {
    "EVERY": ("every", "each", "all"),
    "SOME": ("some",),
    "A": ("a", "an"),
    "NO": ("no",),
    "ANY": ("any",),
    "NON": ("non-", "non"),
    "BE": ("is", "are", "'s", "'re"),
    "DO": ("does", "do"),
    "NOT": ("not", "n't"),
    "WHO": ("who", "that", "which"),
    "PRONOUN": ("him", "her", "them", "it"),
    "AND": ("and",),
    "OR": ("or",),
    "COMMA": (",",),
}
TERMINALS = {word: terminal for terminal, words in SPELLINGS.items() for word in words}

# Each object pronoun's subject form and reflexive.
PRONOUNS = {
    "him": ("he", "himself"),
    "her": ("she", "herself"),
    "it": ("it", "itself"),
    "them": ("they", "themselves"),
}

IS_PLURAL = {
    **dict.fromkeys(("every", "each", "a", "an", "is", "s", "does", "him", "her", "it"), False),
    **dict.fromkeys(("all", "are", "re", "do"), True),
}

# Nouns that range over everything, and so restrict nothing.
GENERAL_NOUNS = {
    **dict.fromkeys(("person", "persons", "people"), "person"),
    **dict.fromkeys(("thing", "things"), "thing"),
}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = _words(
    """about above across after against along among around as at before behind below beneath
    beside besides between beyond by despite during except for from in inside into near of off on
    onto outside over per since than through to toward towards under unlike until upon versus via
    with within without"""
)

# These end a phrasal verb, and leave the word before them to inflect: "picks_up".
PARTICLES = PREPOSITIONS | _words("up down out away back apart")

# Taken for a name, a noun or a verb, any of these would give a formula with the wrong meaning.
RESERVED = PREPOSITIONS | _words(
    """the this these those another other others such same both either neither nor only most many
    much few fewer several more less least half none exactly enough
    zero one ones two three four five six seven eight nine ten eleven twelve twenty hundred
    everyone everybody everything someone somebody something anyone anybody anything nobody
    nothing noone no-one no_one everywhere somewhere anywhere nowhere whoever whatever whichever
    i me my mine you your yours he his she hers its we us our ours they their theirs
    myself yourself himself herself itself ourselves yourselves themself themselves
    whom whose what when where why how there here
    if then else unless iff but because although though while whereas whether so yet
    therefore thus hence however moreover consequently also too very just
    always never sometimes often seldom rarely usually maybe perhaps possibly probably
    necessarily almost hardly versa conversely etc cetera facto
    am be been being was were had did cannot could might must ought shall should would
    isnt arent wasnt werent aint dont doesnt didnt cant wont hasnt havent hadnt
    couldnt mustnt shouldnt wouldnt"""
)

# These may be nouns or names ("every can", "Will"), but never the verb.
MODALS = _words("can may will")

# Before a noun these do not add a property: a fake gun is no gun.
NOT_INTERSECTIVE = _words(
    """alleged apparent artificial counterfeit ex fake false fictional former future imaginary
    likely past possible potential presumed previous probable prospective so-called supposed
    suspected would-be certain countless different enough innumerable multiple numerous single
    sole sundry various average typical first last next
    accused bogus erstwhile ersatz faux fictitious hypothetical improbable make-believe mock
    onetime one-time ostensible phoney phony pretend pretended pseudo purported putative quasi
    reputed rumored rumoured seeming self-proclaimed self-styled sham spurious unlikely wannabe
    second third fourth fifth sixth seventh eighth ninth tenth"""
)
