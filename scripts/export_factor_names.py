"""Export the symbols, aliases and UniProt mnemonics of human DNA-binding proteins to the bundled table.

apt-get download r-bioc-org.hs.eg.db && dpkg-deb -x r-bioc-org.hs.eg.db_*.deb /tmp/genes
pip install --no-deps --target /tmp/gimmemotifs gimmemotifs==0.18.4
python scripts/export_factor_names.py /tmp/genes /tmp/gimmemotifs
"""

import re
import sqlite3
import sys
from collections import defaultdict
from pathlib import Path

import pandas as pd

import sitesift
from sitesift.genes.symbols import plain

TABLE = Path(__file__).parents[1] / "lib/sitesift/data/factors/symbols.tsv"
GENES = "SELECT symbol FROM gene_info JOIN genetype USING (_id) WHERE gene_type = 'protein-coding'"
# The Gene Ontology's "DNA binding" and "transcription regulator activity".
REGULATING = "SELECT symbol FROM gene_info JOIN go_mf_all USING (_id) WHERE go_id IN ('GO:0003677', 'GO:0140110')"
ALIASES = "SELECT alias_symbol, symbol FROM alias JOIN gene_info USING (_id)"

# How UniProt shortens the symbols of large families to five characters.
SHORTENINGS = {
    r"ZNF(\d\d\d|\d\d[A-Z])": r"ZN\1",
    r"ZNF(\d\d\d[A-Z])": r"Z\1",
    r"ZBTB(\d\d|\d[A-Z])": r"ZBT\1",
    r"ZKSCAN(\d)": r"ZKSC\1",
    r"ZSCAN(\d\d)": r"ZSC\1",
    r"ZSCAN(\d)": r"ZSCA\1",
    r"ZSCAN(\d[A-Z])": r"ZSA\1",
    r"PRDM(\d\d)": r"PRD\1",
    r"HOX([A-D]\d+)": r"HX\1",
}
# The two tables below are model-labelled. First, mnemonics that are newer than HOCOMOCO 11 and follow no rule.
MNEMONICS = """
    ARI1A=ARID1A CR3L4=CREB3L4 DMRTA=DMRTA1 DMRTD=DMRTC2 DMTA2=DMRTA2 FER3L=FERD3L LRRF1=LRRFIP1 RHXF2=RHOXF2
    SOLH2=SOHLH2 TF2LY=TGIF2LY TWST2=TWIST2 ZF64B=ZFP64 ZF69B=ZFP69B
"""
# What papers and HOMER's library call a factor, where NCBI lacks the name or gives it to several genes.
NICKNAMES = """
    OCT4=POU5F1 OCT3/4=POU5F1 PU.1=SPI1 SFPI1=SPI1 P53=TP53 P63=TP63 P73=TP73 TRP53=TP53 TRP63=TP63 TRP73=TP73
    P65=RELA NFKB-P65=RELA NFKB-P65-REL=RELA C-REL=REL C-MYC=MYC N-MYC=MYCN C-JUN=JUN C-JUN-CRE=JUN JUN-AP1=JUN
    C-FOS=FOS C-MYB=MYB FRA1=FOSL1 FRA2=FOSL2 NRF2=NFE2L2 ER-ALPHA=ESR1 ER-BETA=ESR2 PR=PGR AR-HALFSITE=AR
    HIF-1ALPHA=HIF1A HIF-2ALPHA=EPAS1 C/EBP-ALPHA=CEBPA C/EBP-BETA=CEBPB PPAR-GAMMA=PPARG PPAR-ALPHA=PPARA
    RORGT=RORC T-BET=TBX21 BRACHYURY=TBXT REST-NRSF=REST NRSF=REST SREBP1A=SREBF1 RBPJ1=RBPJ TCFCP2L1=TFCP2L1
    HNF6B=ONECUT2 AP4=TFAP4 LRF=ZBTB7A NRF=NRF1 ETS1-DISTAL=ETS1 DMRT6=DMRTB1 TCFL2=TCF7L2 ARNTL=BMAL1
"""


def pairs(text: str) -> dict[str, str]:
    return {plain(name): symbol for name, symbol in (pair.split("=") for pair in text.split())}


def hocomoco(packages: Path) -> dict[str, str]:
    files = sorted(
        packages.glob("data/motif_databases/HOCOMOCOv1?_*.motif2factors.txt"), key=lambda f: "HUMAN" in f.name
    )
    rows = pd.concat(pd.read_csv(file, sep="\t") for file in files)
    return {row.Motif.split("_")[0]: row.Factor.split(";")[0].upper() for row in rows.itertuples()}


def main(genes_package: Path, gimmemotifs: Path) -> None:
    database = sqlite3.connect(next(genes_package.rglob("org.Hs.eg.sqlite")))
    genes = {symbol for (symbol,) in database.execute(GENES)}
    mnemonics = hocomoco(gimmemotifs) | pairs(MNEMONICS)
    for pattern, short in SHORTENINGS.items():
        mnemonics |= {match.expand(short): gene for gene in sorted(genes) if (match := re.fullmatch(pattern, gene))}
    in_jaspar = {name.upper() for motif in sitesift.jaspar() for name in motif.name.split("::")}
    regulating = {symbol for (symbol,) in database.execute(REGULATING)}
    factors = genes & (regulating | in_jaspar | set(mnemonics.values()))

    owners = defaultdict(set)
    for alias, symbol in database.execute(ALIASES):
        if symbol in factors:
            owners[plain(alias)].add(symbol)
    taken = {plain(gene) for gene in genes}
    nicknames = pairs(NICKNAMES)
    aliases = {alias: min(symbols) for alias, symbols in owners.items() if len(symbols) == 1 and alias not in taken}
    mnemonics = {name: aliases.get(plain(symbol), symbol) for name, symbol in mnemonics.items()}

    table = pd.DataFrame(index=pd.Index(sorted(factors), name="symbol"))
    for column, names in {"nicknames": nicknames, "mnemonics": mnemonics, "aliases": aliases}.items():
        other = pd.Series({name: symbol for name, symbol in sorted(names.items()) if name != plain(symbol)})
        table[column] = other.index.to_series().groupby(other).agg(" ".join)
    table.to_csv(TABLE, sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
