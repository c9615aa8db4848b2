"""Model checking by level: nested sentences, and twins that agree in every overlap."""
