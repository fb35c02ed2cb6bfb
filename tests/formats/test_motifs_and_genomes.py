"""Motif files and genomes as other programs write them, and the JASPAR files that we write."""

import io
import os
import struct
import threading

import numpy as np
import pytest

import sitesift
from sitesift import InputError
from sitesift.core import limits
from sitesift.formats.motifs import write_jaspar
from sitesift.genes.ids import GeneIndex
from worlds import GENOME, INPUTS

ROWS = "A:\t0.7\t0.1\t0.1\nC:\t0.1\t0.7\t0.1\nG:\t0.1\t0.1\t0.7\nT:\t0.1\t0.1\t0.1\n"
SCORES = ROWS.replace("0.1", "-0.2")


def read(tmp_path, text):
    (tmp_path / "motifs.dat").write_text(text)
    return [(motif.id, motif.name, motif.consensus) for motif in sitesift.read_motifs(tmp_path / "motifs.dat")]


def test_encode_rows_begin_with_their_consensus(tmp_path):
    rows = {"A": "A 1 0 0 0\n", "C": "C 0 1 0 0\n", "G": "G 0 0 1 0\n", "T": "T 0 0 0 1\n", "R": "R 0.6 0 0.4 0\n"}
    text = ">AP1_disc3 JUN_K562_seq\n" + "".join(map(rows.get, "TGACR")) + ">MYC_known2 MYC_2\n"
    expected = [("AP1_disc3", "AP1", "TGACA"), ("MYC_known2", "MYC", "CAGT")]
    assert read(tmp_path, text + "".join(map(rows.get, "CAGT"))) == expected


def test_uniprobe_scores_and_energies_are_skipped(tmp_path):
    sections = (
        f"\nEnrichment score matrix\n\n{SCORES}\nEnergy matrix for enoLOGOS\n\nPO\t1\t2\t3\n{SCORES}\n"
        f"Reverse complement matrix for enoLOGOS\n\nPO\t1\t2\t3\n{SCORES}\nProbability matrix\n\n{ROWS}\n\n"
    )
    found = read(tmp_path, f"1\tAC.G\t0.49\n{sections}2\tAC..G\t0.48\n{sections}")
    assert [(id, consensus) for id, _, consensus in found] == [("AC.G", "ACG"), ("AC..G", "ACG")]


def test_uniprobe_names_its_gene(tmp_path):
    text = "".join(
        f"Gene:  Sox4-{one}  Motif:  ACG  Enrichment Score:  0.49\n{ROWS}" for one in ("primary", "secondary")
    )
    assert read(tmp_path, text) == [("Sox4-primary", "Sox4", "ACG"), ("Sox4-secondary", "Sox4", "ACG")]


def test_homer_may_repeat_a_title(tmp_path):
    title = "RORgt(NR)/Th17-ChIP-Seq/Homer"
    text = f">AC\t{title}\t7.1\n1 0 0 0\n0 1 0 0\n>GT\t{title}\t6.2\n0 0 1 0\n0 0 0 1\n"
    assert read(tmp_path, text) == [(title, "RORgt", "AC"), (f"{title}_2", "RORgt", "GT")]


def test_a_web_page_of_meme_is_called_one(tmp_path):
    with pytest.raises(InputError, match="web page"):
        read(tmp_path, "<!DOCTYPE HTML>\n<html>\n<head><script>var data = {};</script><br></head></html>")


def test_jaspar_output_has_the_counts_that_were_read(tmp_path):
    counts = [[90, 3, 3, 4], [1, 80, 2, 0], [1234567, 1, 0, 2]]
    text = io.StringIO()
    write_jaspar(sitesift.MotifLibrary((sitesift.Motif.from_counts("M1", counts),)), text)
    rows = [line[1:].strip(" []").split() for line in text.getvalue().splitlines()[1:]]
    assert np.array(rows).T.astype(int).tolist() == counts


def letters(genome):
    return {one.name: one.read(0, one.length).tobytes() for one in genome}


def test_a_genome_from_a_pipe_can_be_read_twice(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[GENOME.read_bytes()], daemon=True).start()
    (tmp_path / "link").symlink_to(tmp_path / "pipe")
    genome = sitesift.open_genome(tmp_path / "link")
    assert letters(genome) == letters(genome) == letters(sitesift.open_genome(GENOME))


@pytest.mark.parametrize(("order", "version", "cause"), [(">", 0, "byte order"), ("<", 1, "version 1")])
def test_other_kinds_of_2bit_are_named(order, version, cause, tmp_path):
    (tmp_path / "genome").write_bytes(struct.pack(f"{order}4I", 0x1A412743, version, 1, 0))
    with pytest.raises(InputError, match=cause):
        sitesift.open_genome(tmp_path / "genome")


@pytest.mark.parametrize("reader", [sitesift.read_sequences, sitesift.read_regions, sitesift.read_peaks])
def test_a_genome_is_refused_as_sequences_or_peaks(reader, tmp_path):
    # The damage at the end is never reached.
    (tmp_path / "genome").write_text(">chr1\n" + "ACGT" * limits.SEQUENCE_BASES + "\n>chr2\n!\n")
    for path in (tmp_path / "genome", *INPUTS.glob("fasta/*.2bit")):
        with pytest.raises(InputError, match="genome"):
            reader(path)


@pytest.mark.parametrize("entry", ["MSTRG.4|TP53", "TP53|7157", "ENSG01.4|P53", "gene:ENSG01", "gene-TP53"])
def test_joined_and_prefixed_ids_find_their_gene(entry):
    assert GeneIndex(["ENSG00", "ENSG01"], ["MDM2", "TP53"]).match(entry)[0] == 1
