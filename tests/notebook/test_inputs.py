"""The API takes what a notebook user has, and gives the same result as from the files."""

import pickle

import numpy as np
import pandas as pd
import pytest
from Bio import SeqIO

import sitesift
from sitesift.cli.tools import TOOLS
from worlds import DEMO, GENOME, INPUTS, MOTIFS, PEAKS

WORLD = DEMO / "simulated"
NARROW_PEAK = ["chrom", "start", "end", "name", "score", "strand", "signalValue", "pValue", "qValue", "peak"]
DNA = {"first": "TTGCCAGATCAAAGG" * 3, "second": "ACGTTGCCAGATCAAATT"}


def sites(regions, motifs=MOTIFS, **more):
    return sitesift.search(regions, motifs, **more).sites.bed


def places(regions):
    return sitesift.locations(regions, MOTIFS, genome=GENOME, model="match").sites


@pytest.fixture(scope="module")
def library():
    return sitesift.jaspar()


def test_peaks_may_be_a_path_or_a_dataframe():
    peaks = sitesift.read_peaks(PEAKS)
    expected = places(peaks)
    bare = pd.read_csv(PEAKS, sep="\t", header=None)
    for given in (PEAKS, str(PEAKS), bare, bare.set_axis(NARROW_PEAK, axis=1), bare[::-1], peaks.table):
        pd.testing.assert_frame_equal(places(given), expected)


@pytest.mark.parametrize("names", [["chrom", "start", "end"], ["Chromosome", "Start", "End"], [0, 1, 2]])
def test_a_dataframes_intervals_count_from_zero(names):
    path = INPUTS / "peaks/centred.bed3"
    frame = pd.read_csv(path, sep="\t", header=None).set_axis(names, axis=1)
    pd.testing.assert_frame_equal(places(frame), places(path))
    pd.testing.assert_frame_equal(places(sitesift.read_peaks(path).table), places(path))


def test_intervals_may_be_tuples_or_strings():
    frame = pd.read_csv(INPUTS / "peaks/centred.bed3", sep="\t", names=["chrom", "start", "end"])
    rows = list(frame.itertuples(index=False))
    for given in (rows, [f"{chrom}:{start + 1}-{end}" for chrom, start, end in rows], frame.assign(note='a\tb\n"c')):
        pd.testing.assert_frame_equal(places(given), places(frame))


def test_a_reader_takes_a_dataframe_with_its_columns_named():
    frame = pd.DataFrame({"to": [50], "where": ["chr1"], "from": [10]})
    peaks = sitesift.read_peaks(frame, columns={"chrom": "where", "start": "from", "end": "to"})
    assert peaks.table[["chrom", "start", "end"]].to_numpy().tolist() == [["chr1", 10, 50]]


def test_a_bad_dataframe_is_named_as_the_argument():
    frame = pd.DataFrame({"chrom": ["chr1", "chr1"], "start": [10, 90], "end": [50, 60]})
    with pytest.raises(sitesift.InputError, match="`regions`.*lies before the start"):
        places(frame)


def test_sequences_may_be_strings_records_or_a_dict(tmp_path):
    path = tmp_path / "dna.fa"
    path.write_text("".join(f">{name}\n{letters}\n" for name, letters in DNA.items()))
    expected = sites(sitesift.read_sequences(path))
    assert len(expected)
    for given in (path, DNA, pd.Series(DNA), SeqIO.parse(path, "fasta")):
        pd.testing.assert_frame_equal(sites(given), expected)
    assert sites(list(DNA.values())).start.tolist() == expected.start.tolist()
    assert sites(DNA["second"]).start.tolist() == expected.start[expected.chrom == "second"].tolist()


def test_motifs_may_be_names_or_motifs(library):
    def ids(motifs):
        return sorted(sitesift.search(DNA, motifs).counts.motif_id)

    assert ids("MA0139.2") == ids(library["MA0139.2"]) == ids([library["MA0139.2"]]) == ["MA0139.2"]
    assert (
        ids("ctcf")
        == ids(["CTCF"])
        == ids([sitesift.select_motifs(library, "CTCF"), library["MA0139.2"]])
        == ["MA0139.2", "MA1929.2", "MA1930.2"]
    )
    assert ids(["Spi1", library["MA0139.2"]]) == ["MA0080.7", "MA0139.2"]
    assert sitesift.site_model("MA0139.2", "match").width == library["MA0139.2"].width
    assert len(sitesift.select_motifs(library, "CTCF")) == 3
    with pytest.raises(sitesift.InputError, match="absent.meme: cannot be read"):
        ids("absent.meme")


def test_a_motifs_name_is_looked_up_in_the_given_library():
    result = sitesift.cotf(PEAKS, MOTIFS, genome=GENOME, primary="TFB")
    assert result.cofactors.name[result.cofactors.primary].tolist() == ["TFB"]


def test_the_library_is_jaspar_unless_one_is_given():
    result = sitesift.cotf(WORLD / "sharp_1.narrowPeak.gz", genome=WORLD / "genome.fa.gz", primary="FOXA2")
    assert (len(result.cofactors), set(result.cofactors.name[result.cofactors.primary])) == (1019, {"FOXA2"})


def test_a_library_is_indexed_by_id_name_slice_list_and_mask(library):
    assert (library["MA0139.2"].name, library["yy1"].name.upper(), library[np.int64(3)]) == ("CTCF", "YY1", library[3])
    assert library[2:4].motifs == library[[2, library[3].id]].motifs == library.motifs[2:4]
    assert {motif.width for motif in library[np.array([motif.width for motif in library]) == 6]} == {6}
    assert ("CTCF" in library, "C" in library, library[0] in library) == (True, False, True)
    for unclear in ("CTCF", "absent"):
        with pytest.raises(sitesift.InputError, match=unclear):
            library[unclear]


def test_sequences_and_regions_can_be_sliced():
    assert sitesift.SequenceSet.from_strings(["AC", "GT", "TT"])[1:].strings() == ["GT", "TT"]
    peaks = sitesift.read_peaks(PEAKS)
    assert peaks[2:5].table.summit.tolist() == peaks.table.summit[2:5].tolist()
    assert len(peaks[peaks.table.strength == peaks.table.strength.max()]) < len(peaks)


def test_options_may_be_keywords_that_amend_the_options():
    options = sitesift.RocOptions(bootstraps=50, tau=25)
    result = sitesift.roc(PEAKS, MOTIFS, options, genome=GENOME, tau=range(50, 101, 50), model="match")
    assert (result.options.tau, result.options.bootstraps, set(result.aucs.model)) == ((50, 100), 50, {"match"})
    assert (result.dataset, result.genome_name) == ("clean", "clean.fa")


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda: sites(DNA, p_value=2), "`p_value`"),
        (lambda: sites(DNA, options=sitesift.RocOptions()), "`options`"),
        (lambda: sites(PEAKS), "`genome`"),
        (lambda: sites(PEAKS, genome=3), "`genome`"),
        (lambda: sites(3), "`regions`"),
        (lambda: sites(["ACGT", None]), "`regions`: it has 1 missing"),
        (lambda: sites([]), "`regions`"),
        (lambda: sites(["ACGT", "protein"]), "`regions`"),
        (lambda: sites(DNA, None), "`motifs`"),
        (lambda: sitesift.peak_finders([PEAKS], [PEAKS]), "`first`"),
        (lambda: sitesift.site_model(sitesift.jaspar()[0], "logodds"), "`kind`"),
        (lambda: sitesift.site_model("CTCF", "match"), "`motif` takes one"),
    ],
)
def test_a_mistake_names_the_argument(mistake, named):
    with pytest.raises(sitesift.SitesiftError, match=named):
        mistake()


def test_a_chain_of_tools_takes_tables_and_keeps_the_datasets_name(library, tmp_path):
    table = pd.read_csv(WORLD / "expression.tsv", sep="\t", index_col=0)
    inputs = {"known": WORLD / "genes.gtf", "genome": WORLD / "genome.fa.gz"}
    sets = sitesift.promoters(table, **inputs, name="nutlin")
    pd.testing.assert_frame_equal(sets.genes, sitesift.promoters(WORLD / "expression.tsv", **inputs).genes)
    assert sorted(sitesift.promoters(list(sets.yes.names), **inputs).yes.names) == sorted(sets.yes.names)

    enriched = sitesift.enrich(sets.yes, sets.no)
    upstream = sitesift.regulators(enriched.factor_list, WORLD / "network.sif", library)
    assert (enriched.dataset, upstream.dataset) == ("nutlin", "nutlin")
    from_table = sitesift.regulators(enriched.factors, WORLD / "network.sif", library)
    assert from_table.regulators.node[0] == upstream.regulators.node[0]

    sitesift.save(enriched, tmp_path, report=False)
    pd.testing.assert_frame_equal(sites(sets.yes, tmp_path / "profile.tsv"), sites(sets.yes, enriched.profile))


@pytest.mark.parametrize("tool", TOOLS)
def test_every_tool_has_the_public_face(tool):
    function = getattr(sitesift, tool.replace("-", "_"))
    assert "Threads to use" in function.__doc__
    assert pickle.loads(pickle.dumps(function)) is function
