<macros>
    <!-- Help and citations that several tools share. -->
    <token name="@HELP_REGIONS@"><![CDATA[
- **Peaks** as narrowPeak, BED, or the table that MACS, SISSRs, HOMER or GEM wrote, with the **genome** that they were
  called on. Or give **sequences** as FASTA, each with its summit at the centre.
    ]]></token>
    <token name="@HELP_LIBRARY@"><![CDATA[
- A **motif library**: JASPAR 2026 CORE (jaspar.elixir.no, CC BY 4.0; please cite it) comes with the tool. Your own
  file may be in JASPAR, MEME, TRANSFAC, HOMER, HOCOMOCO or CIS-BP format.
    ]]></token>
    <token name="@HELP_REPORT@"><![CDATA[
Open the **report** first. It gives the answer in a sentence, the figures, notices about anything that was left out, and
a methods paragraph for your paper. The **searchable report** adds every row of the main table, to search and sort; if
Galaxy shows it as text, download it and open it in your browser. Tables have a header line; coordinates are 0-based and half-open, as in BED.
    ]]></token>

    <xml name="cite_models">
        <citation type="doi">10.1016/j.euprot.2016.09.001</citation>
    </xml>
    <xml name="cite_upstream">
        <citation type="doi">10.3390/microarrays4020270</citation>
    </xml>
    <xml name="cite_match">
        <citation type="doi">10.1093/nar/gkg585</citation>
    </xml>
</macros>
