"""Every row of test-data/inputs/expected.tsv, through the command line."""

import re
import shutil

import pytest

from worlds import GENOME, INPUTS, MOTIFS, PEAKS, table

ROWS = table(INPUTS / "expected.tsv")
YES, GTF = INPUTS / "genes/clean_yes.txt", INPUTS / "genes/clean.gtf"
# What a notice or a refusal must say, beyond the file's name.
WORDS = {
    "cisbp_cart.txt": "1 motif with no matrix: TOY0009.1",
    "bad_log_odds.pwm": "negative values.*log-odds",
    "bad_ragged.jaspar": "TOY0002.1 has rows of unequal length",
    "bad_duplicate_id.jaspar": "TOY0001.1 is used for two different",
    "bad_zero_column.jaspar": "position 5 of motif TOY0001.1 sums to zero",
    "bad_truncated.meme": "TOY0003.2 declares w= 12 but has 8 rows",
    "bad_protein.meme": "alphabet is protein",
    "bad_square.txt": "4 x 4 matrix whose orientation",
    "bad_sequences.fa": "sequences, not matrices",
    "bad_empty.jaspar": "no motifs",
    "ensembl_names.narrowPeak": "adding or dropping chr: 1 as chr1",
    "gem_events.txt": "adding or dropping chr: 1 as chr1",
    **dict.fromkeys(
        ["summit_minus_one.narrowPeak", "centred.bed3", "centred.bed12", "macs2_broad.xls"], "30 peaks; midpoints"
    ),
    "chromosome_ends.narrowPeak": "2 windows with N where they leave the chromosome",
    "unknown_contig.narrowPeak": "1 region on chromosomes absent from the genome: chrUn_toy1",
    "in_gap.narrowPeak": "1 region with no scorable word",
    "repeated_rows.narrowPeak": "5 rows repeating an earlier summit",
    "call_summits.narrowPeak": "31 summits in 30 regions",
    "bad_other_build.narrowPeak": "beyond the chromosome ends.*another assembly",
    "bad_no_shared_names.narrowPeak": "NC_900001.1.*occurs in the genome.*chr1",
    "bad_end_before_start.narrowPeak": "line 7: the end .* before the start",
    "bad_rounded_coordinate.narrowPeak": "line 4: .* not an integer",
    "bad_absolute_summit.narrowPeak": "line 1: the summit offset .* outside the peak",
    "bad_xls_without_header.tabular": "line 1: this is not narrowPeak.*needs its header",
    "bad_truncated.narrowPeak": "line 30: too few columns",
    "bad_no_peaks.xls": "no peaks",
    "ensembl_names.fa": "adding or dropping chr: chr1 as 1",
    "genome.fa": "does not fit the genome file",
    "bad_duplicate_chromosome.fa": "chr1 occurs twice",
    "bad_truncated.fa.gz": "cut short",
    "bad_protein.fa": "not DNA",
    "bad_reads.fastq": "not FASTA",
    "windows_with_short.fa": "2 regions with no scorable word",
    "bad_one_base_each.fa": "every sequence is 1 bp.*without flanks",
    "gencode_style.gtf.gz": "1 _PAR_Y copy",
    "bad_no_strand.bed": "no gene has a strand.*TSS",
    "bad_no_gene_id.gtf": "no gene identifier",
    "yes_repeated.txt": "2 of the entries that repeat a gene",
    "yes_excel_dates.txt": "spreadsheet date.*1-Mar, 2-Sep",
    "bad_other_species.txt": "ENSOTHG00000000001.*occurs in.*ENSTOYG00000000001",
    "bad_no_equals_yes.txt": "no gene is left for the No set",
    "bad_empty.txt": "no genes",
    "bad_limma_without_header.tsv": "no log2 fold-change column.*first row is ENSTOYG",
    "bad_counts.tsv": "no log2 fold-change column or no adjusted p-value",
    "bad_no_shared_nodes.sif": "TFA, TFB, TFC.*is in the network.*Q9T00",
}


def command(kind, path, folder):
    (folder / "factors.txt").write_text("TFA\nTFB\nTFC\n")
    promoters = ("promoters", "--annotation", GTF, "--genome", GENOME)
    lists = ("--genes", YES, "--no-genes", path) if path.name == "bad_no_equals_yes.txt" else ("--genes", path)
    return {
        "motifs": ("locations", "--peaks", PEAKS, "--genome", GENOME, "--motifs", path),
        "peaks": ("locations", "--peaks", path, "--genome", GENOME, "--motifs", MOTIFS),
        "genome": ("locations", "--peaks", PEAKS, "--genome", path, "--motifs", MOTIFS),
        "sequences": ("locations", "--sequences", path, "--motifs", MOTIFS),
        "annotation": ("promoters", "--annotation", path, "--genome", GENOME, "--genes", YES),
        "gene-list": (*promoters, *lists),
        "de-table": (*promoters, "--expression", path),
        "network": ("regulators", "--network", path, "--factors", folder / "factors.txt", "--draws", 10),
    }[kind]


def outcome(kind, out):
    """The result as a set of rows, without the names that dialects may spell differently."""
    if kind == "network":
        rows = table(out / "regulators.tsv")[["node", "reached", "score"]]
        return {*rows.itertuples(index=False, name=None), *(out / "subnetwork.sif").read_text().splitlines()}
    if kind in ("annotation", "gene-list", "de-table"):
        lines = ((side, line) for side in ("yes", "no") for line in (out / f"{side}.fa").read_text().splitlines())
        return {(side, line) for side, line in lines if not line.startswith(">")}
    sites = table(out / "sites.tsv")
    chroms = "" if kind == "sequences" else sites.chrom.astype(str).str.removeprefix("chr")
    columns = ["chrom", "summit", "model", "start", "end", "strand", "score", "word"]
    return set(sites.assign(chrom=chroms)[columns].itertuples(index=False, name=None))


@pytest.mark.parametrize("row", list(ROWS.itertuples()), ids=list(ROWS.file))
def test_file_behaves_as_expected(row, cli, tmp_path):
    folder = tmp_path / "inputs"
    folder.mkdir()
    for source in INPUTS.glob(f"{row.file}*"):
        shutil.copy(source, folder)
    path, before = folder / row.file.rpartition("/")[2], sorted(folder.iterdir())
    refused = row.expectation.startswith("refuse")
    run = cli(*command(row.kind, path, tmp_path), code=int(refused))
    assert sorted(folder.iterdir()) == before
    if refused or "notice" in row.expectation:
        assert re.search(WORDS[path.name], run.stderr)
    if refused:
        assert str(path) in run.stderr
        assert not run.out.exists()
        return

    clean = ROWS.file[(ROWS.kind == row.kind) & (ROWS.expectation == "clean")].iloc[0]
    found, expected = (outcome(row.kind, one.out) for one in (run, cli(*command(row.kind, INPUTS / clean, tmp_path))))
    if "first motif only" in row.expectation or path.name == "yes_excel_dates.txt":
        assert len(found & expected) == (90 if row.kind == "motifs" else 22)
    elif path.name == "clean_no.txt":
        assert sum(side == "yes" for side, _ in found) == 11
    elif path.name in ("chromosome_ends.narrowPeak", "call_summits.narrowPeak"):
        assert found > expected
    else:
        assert found == expected


def test_clean_peaks_give_the_true_summits_and_sites(cli, tmp_path):
    sites = table(cli(*command("peaks", PEAKS, tmp_path)).out / "sites.tsv").query("model == 'multiplicative'")
    summits, planted = table(INPUTS / "truth/summits.tsv"), table(INPUTS / "truth/sites.tsv")
    assert set(zip(sites.chrom, sites.summit, strict=True)) == set(zip(summits.chrom, summits.summit, strict=True))
    planted = planted[planted.planted_in.str.contains("peak")]
    assert len(sites.merge(planted, on=["chrom", "start", "end", "strand"])) == 24 + 18


@pytest.mark.parametrize("name", ["macs2_peaks.xls", "macs14_peaks.xls", "call_summits.narrowPeak", "homer_peaks.txt"])
def test_counts_and_widths_equal_the_clean_ones(name, cli):
    run = cli("peak-finders", "--first", PEAKS, "--second", INPUTS / "peaks" / name)
    [row] = table(run.out / "experiments.tsv").itertuples()
    assert (row.second_peaks, row.second_mean_length, row.second_shared) == (30, row.first_mean_length, 1)
