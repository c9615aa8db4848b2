"""The task "entail": premises, a hypothesis and their relation."""
