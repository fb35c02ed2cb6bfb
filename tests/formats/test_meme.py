import pytest
from Bio import motifs as biopython

import sitesift
from sitesift.formats.meme import write_meme
from worlds import EXAMPLE, library, word_motif


def test_written_motifs_are_read_back_by_us_and_by_biopython(tmp_path):
    written = library(EXAMPLE, word_motif("1-GATTACA", "GATTACA", "FOS/JUN-like"))
    path = tmp_path / "motifs.meme"
    with path.open("w") as file:
        write_meme(written, file)
    for ours, motif in zip(sitesift.read_motifs(path), written, strict=True):
        assert (ours.id, ours.name, ours.sites) == (motif.id, motif.name, pytest.approx(motif.sites))
        assert ours.frequencies == pytest.approx(motif.frequencies, abs=1e-6)
    with path.open() as file:
        theirs = biopython.parse(file, "minimal")
    assert [(one.name, str(one.consensus)) for one in theirs] == [(one.id, one.consensus) for one in written]
