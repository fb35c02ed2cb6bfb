<tool id="sitesift_discover" name="Motif discovery" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>finds motifs de novo in peaks or promoters, and their best known matches</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
#set $files = [('yes', $regions.yes), ('no', $regions.no)]
#if $regions.kind == 'peaks'
    #silent $files.append(('genome', $regions.reference.genome))
#end if
@LIBRARY_FILES@
@LINK_FILES@
@SITESIFT@ discover
#if $regions.kind == 'peaks'
    --background='$regions.background'
    @CHANGE_OPTIONS@
#end if
@LIBRARY_OPTIONS@
@WINDOW_OPTIONS@
--count='$count'
--max-q='$advanced.max_q'
$advanced.keep_repeats
@SHARED_OPTIONS@
    ]]></command>
    <configfiles>
        <configfile name="typed"><![CDATA[@WORDS@
#silent $words.append($label($regions.yes))
@WORDS_AS_JSON@]]></configfile>
    </configfiles>
    <inputs>
        <conditional name="regions">
            <param name="kind" type="select" label="The sets are">
                <option value="peaks" selected="true">Peaks or other intervals, with a genome</option>
                <option value="sequences">Sequences, such as those from Promoter sets</option>
            </param>
            <when value="peaks">
                <expand macro="peaks" argument="--yes" label="Yes set: the peaks of interest"
                    help="A window is cut around each summit. Intervals with strands and no summits, such as promoters, are used whole."/>
                <expand macro="genome_of" dataset="yes"/>
                <param argument="--no" type="data" format="@PEAK_FORMATS@" optional="true" label="No set: the peaks to compare with">
                    <expand macro="offer_text" role="regions"/>
                </param>
                <param argument="--background" type="select" label="Without a No set, compare with">
                    <option value="auto" selected="true">The peaks' flanks, where there is room for them</option>
                    <option value="flanks">The peaks' flanks</option>
                    <option value="genome">Windows of the genome with the same GC content</option>
                    <option value="shuffles">Shuffles of the Yes set that keep dinucleotides</option>
                </param>
                <expand macro="changed_peaks"/>
            </when>
            <when value="sequences">
                <param argument="--yes" type="data" format="@FASTA_FORMATS@" label="Yes set: the sequences of interest"
                    help="If they are peaks, each summit should be at the centre."/>
                <param argument="--no" type="data" format="@FASTA_FORMATS@" optional="true" label="No set: the sequences to compare with"
                    help="For promoters, the No promoters. Without one, a motif must gather at the centres, or beat its shuffles by more than unbound DNA does."/>
            </when>
        </conditional>
        <expand macro="library"/>
        <param argument="--count" type="integer" value="10" min="1" max="100" label="The most motifs to find"
            help="The search stops earlier when nothing significant is left."/>
        <section name="advanced" title="Advanced options">
            <expand macro="max_q" label="A motif is significant up to a q-value of"/>
            <expand macro="windows"/>
            <param argument="--keep-repeats" type="boolean" truevalue="--keep-repeats" falsevalue="" label="Search repeats as they are"
                help="For a factor that binds microsatellites or a young transposon. Otherwise near-identical copies count once."/>
            <expand macro="motif_genes"/>
            <expand macro="name"/>
            <expand macro="tables"/>
            <expand macro="seed"/>
        </section>
    </inputs>
    <outputs>
        <expand macro="output" name="sites" file="sites.bed" format="bed" label="sites"/>
        <expand macro="output" name="discovered" file="discovered.tsv" label="table of motifs"/>
        <expand macro="report"/>
        <expand macro="output" name="found_motifs" file="discovered.meme" format="txt" role="motifs" label="motifs, in MEME format"/>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <conditional name="regions">
                <param name="kind" value="sequences"/>
                <param name="yes" value="inputs/fasta/clean_windows.fa" ftype="fasta"/>
            </conditional>
            <conditional name="library">
                <param name="source" value="jaspar"/>
                <param name="taxon" value="fungi"/>
            </conditional>
            <param name="count" value="1"/>
            <expand macro="has_rows" output="discovered" pattern="\d-\w+\t.*\tnew\t.*" rows="1"/>
        </test>
        <test expect_num_outputs="6">
            <conditional name="regions">
                <param name="kind" value="peaks"/>
                <param name="yes" value="inputs/peaks/clean.narrowPeak" ftype="encodepeak" dbkey="toy"/>
                <expand macro="toy_genome"/>
            </conditional>
            <expand macro="toy_library"/>
            <expand macro="has_rows" output="discovered" pattern="\d-\w+\t.*\tTF[AC]\t.*\tknown\t.*" rows="2"/>
            <expand macro="has_rows" output="found_motifs" format="txt" pattern="MOTIF 1-\w+ TFA-like" rows="1"/>
            <expand macro="has_rows" output="sites" format="bed" pattern=".*\tTFA-like\|1-\w+\t\d+\t[+-]" rows="24"/>
            <expand macro="says" text="flanking windows"/>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <conditional name="regions">
                <param name="kind" value="sequences"/>
                <param name="yes" value="inputs/fasta/bad_protein.fa" ftype="fasta"/>
            </conditional>
            <expand macro="refuses" text="bad_protein.fa"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Finds the motifs of your peaks or promoters from their sequence alone, so it also finds those that no library has. Widths
follow the data, from 6 to 30 positions, palindromes and motifs with two spaced halves included. The search stops when
nothing significant is left, and the p-values allow for the search.

**Inputs**

- The **Yes set**: peaks (narrowPeak, BED, or the table of MACS, SISSRs, HOMER or GEM) with their genome, or FASTA.
- Optionally a **No set**. Peaks are otherwise compared with their flanks. For promoters, use those from *Promoter sets*.
@HELP_LIBRARY@
The library only names the motifs once they are found.

**How to read the results**
@HELP_REPORT@
The **table of motifs** has a row for each significant motif, best first:

- **motif_id, consensus, width, palindrome**: the motif, with its consensus in IUPAC letters
- **status**: *known* if the library has a look-alike, *new* if not, *part* for a piece of the stronger motif in **part_of**,
  and *repeat* for a microsatellite or a piece of a repeat family
- **like**: the factors of its closest look-alikes. Sequence cannot tell which of them binds
- **best_match, match_id, similarity, match_q**: the nearest motif of the library
- **z, p_value, q_value, test**: the evidence, and whether it is that the motif is *enriched* or that it is *central* in the sequences
- **cutoff, sites, share, control_share**: the log-odds score from which a word counts as a site, the number of sites, and the
  share of sequences with one in each set
- **median_distance**: of the sites from the summit. It is small for the factor that was pulled down

The **motifs** go into every other tool as its motif file, and into the MEME suite. The **sites** are a BED file for a
genome browser.
    ]]></help>
    <citations>
        <citation type="doi">10.1186/gb-2007-8-2-r24</citation>
        <citation type="doi">10.1093/bioinformatics/btab203</citation>
    </citations>
</tool>
