"""The functions that `fragc` exports. Import them from there."""
