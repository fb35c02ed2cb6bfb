"""How motifs relate to each other and to factors."""
