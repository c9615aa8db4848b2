"""The tableau engine, its rules for first-order logic, and proofs as numbered steps."""
