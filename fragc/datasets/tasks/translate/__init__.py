"""The task "translate": write a sentence's formula in the symbols of a key."""
