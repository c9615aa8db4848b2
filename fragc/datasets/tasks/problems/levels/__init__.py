"""Problems at the phase transition, whose size and sentences depend on a level."""
