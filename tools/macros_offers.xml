<macros>
    <!--
    Which datasets a field offers. A form opens on the newest of them, so formats alone will not do: peak callers' tables
    upload as txt, which takes in genomes and the results of these tools too. Galaxy can filter by one attribute of a
    dataset. So every output carries its role in its metadata, where datasets from elsewhere have None.
    -->
    <xml name="role" tokens="role">
        <action type="metadata" name="sitesift_role" default="@ROLE@"/>
        <!-- Once more under a key that only sequence files have, so that one filter can leave out both. -->
        <action type="metadata" name="sequences" default="@ROLE@"/>
    </xml>
    <!-- Text from elsewhere other than sequences, and the outputs that have this role. -->
    <xml name="offer_text" token_role="none">
        <options options_filter_attribute="metadata.sequences">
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
</macros>
