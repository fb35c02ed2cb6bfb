"""Coverage-guided fuzzing of a reader, which must read or refuse anything: pip install atheris, then

python benchmarks/fuzz.py motifs -max_total_time=300
"""

import sys
import tempfile
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["sitesift.formats", "sitesift.core"]):
    from sitesift.core.errors import InputError
    from sitesift.formats.genes import read_expression, read_gene_list
    from sitesift.formats.motifs import read_motifs
    from sitesift.formats.network import read_network
    from sitesift.formats.peaks import read_peaks
    from sitesift.formats.phospho import read_phospho

READERS = {
    "motifs": read_motifs,
    "peaks": read_peaks,
    "expression": read_expression,
    "genes": read_gene_list,
    "network": read_network,
    "phospho": read_phospho,
}
DATA = Path(__file__).parents[1] / "test-data"
KIND, *FUZZER_OPTIONS = sys.argv[1:]
FOLDER = Path(tempfile.mkdtemp())


def read(content: bytes) -> None:
    (FOLDER / "input").write_bytes(content)
    try:
        READERS[KIND](FOLDER / "input")
    except InputError as error:
        assert str(FOLDER) in str(error), "a refusal must name the file"


warnings.simplefilter("error", RuntimeWarning)
(FOLDER / "corpus").mkdir()
for number, sample in enumerate([*DATA.glob("inputs/[mpgn]*/*"), *DATA.glob("cases/*/input.*")]):
    (FOLDER / "corpus" / str(number)).write_bytes(sample.read_bytes()[:1500])
atheris.Setup(
    [sys.argv[0], str(FOLDER / "corpus"), f"-artifact_prefix={FOLDER}/", "-timeout=10", *FUZZER_OPTIONS], read
)
atheris.Fuzz()
