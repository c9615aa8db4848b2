"""Why a piece of evidence is not accepted."""


class InvalidEvidence(Exception):
    """The evidence is missing, unreadable, wrong, or too costly to check.

    This is no `FragcError`, since a poor reply is an outcome and not a fault in the user's input.
    """
