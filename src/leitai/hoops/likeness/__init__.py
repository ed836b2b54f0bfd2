"""Human-likeness: how far the distributions of an agent's play lie from people's."""
