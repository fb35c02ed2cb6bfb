"""Writing motifs in the minimal format of the MEME suite."""

from typing import TextIO

from sitesift.core.motif import MotifLibrary

HEADER = """\
MEME version 4

ALPHABET= ACGT

strands: + -

Background letter frequencies
A 0.25 C 0.25 G 0.25 T 0.25
"""
UNKNOWN_SITES = 20  # what the suite assumes of a motif that gives no number


def write_meme(motifs: MotifLibrary, file: TextIO) -> None:
    """E is 0, the format's value for one that is not given. Some readers need the field."""
    file.write(HEADER)
    for motif in motifs:
        sites = round(motif.sites or UNKNOWN_SITES)
        file.write(f"\nMOTIF {'_'.join(motif.id.split())} {'_'.join(motif.name.split())}\n")
        file.write(f"letter-probability matrix: alength= 4 w= {motif.width} nsites= {sites} E= 0\n")
        for row in motif.frequencies:
            file.write("".join(f" {frequency:.6f}" for frequency in row) + "\n")
