"""Loads and stores eight bytes at any offset of a byte array, which Numba's indexing cannot do."""

from __future__ import annotations

from typing import Any

from numba import types
from numba.extending import intrinsic

# Buffers have this many spare bytes at their end, since a move may run past its text.
SLACK = 16


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    word = context.get_value_type(types.uint64)
    return builder.bitcast(builder.gep(data, [offset]), word.as_pointer())


def _load_word(_: Any, text: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, text, *arguments), align=1)

    return types.uint64(text, types.intp), emit


def _store_word(_: Any, text: Any, offset: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, text, *arguments[:2]), align=1)

    return types.void(text, types.intp, types.uint64), emit


load_word, store_word = intrinsic(_load_word), intrinsic(_store_word)
