"""Baselines that cannot reason, and the counts that they see. One that succeeds is a shortcut."""
