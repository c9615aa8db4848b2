"""The declarations of the constructions, with a module for each family."""

from importlib import import_module
from pathlib import Path

_FOLDER = Path(__file__).parent
for _module in sorted([*_FOLDER.glob("[a-z]*.py"), *_FOLDER.glob("prose/[a-z]*.py")]):
    import_module("." + ".".join(_module.relative_to(_FOLDER).with_suffix("").parts), __name__)
