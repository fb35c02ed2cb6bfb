<macros>
    <!--
    Which datasets a field offers. A form opens on the newest of them, so formats alone will not do: peak callers' tables
    upload as txt, which takes in genomes and the results of these tools too. Galaxy can filter by one attribute of a
    dataset. So every output carries its role in its metadata, where datasets from elsewhere have None.
    -->
    <xml name="role" tokens="role">
        <action type="metadata" name="sitesift_role" default="@ROLE@"/>
        <!-- Again under keys that only FASTA or only GTF and GFF have, so that one filter can leave those out too. -->
        <action type="metadata" name="sequences" default="@ROLE@"/>
        <action type="metadata" name="attributes" default="@ROLE@"/>
    </xml>
    <!-- Text from elsewhere that lacks the key, and the outputs that have this role. -->
    <xml name="offer_text" token_role="none" token_key="sequences">
        <options options_filter_attribute="metadata.@KEY@">
            <filter type="add_value" value="None"/>
            <filter type="add_value" value="['@ROLE@']"/>
        </options>
    </xml>
    <!-- Sequence files from elsewhere. -->
    <xml name="offer_sequences">
        <options options_filter_attribute="metadata.sitesift_role">
            <filter type="add_value" value="None"/>
        </options>
    </xml>
    <!-- Plain tables only, for a field whose file is uploaded together with an annotation and a genome. -->
    <xml name="offer_tables">
        <options options_filter_attribute="ext">
            <filter type="add_value" value="tabular"/>
            <filter type="add_value" value="tabular.gz"/>
            <filter type="add_value" value="tsv"/>
            <filter type="add_value" value="csv"/>
            <filter type="add_value" value="txt"/>
        </options>
    </xml>
    <!-- Galaxy preselects nothing in a filtered field that is the very first of its form. -->
    <xml name="before_filtered_field">
        <param name="first_field" type="hidden" value="unused"/>
    </xml>
</macros>
