"""Writing formulas and structures as English."""
