"""The oracle that the kernels must match."""

from fragc.logic.reference import holds

__all__ = ["holds"]
