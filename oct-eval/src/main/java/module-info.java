import org.jspecify.annotations.NullMarked;

/** Agreement metrics, grader studies and their plots, from stored grades and predictions. */
@NullMarked
module org.octgrader.eval {
    requires transitive org.octgrader.core;
    requires java.desktop;
    requires java.xml;
    requires org.apache.commons.statistics.descriptive;
    requires org.apache.commons.statistics.distribution;
    requires org.apache.commons.statistics.inference;

    // Only the report package needs these, so an application that wants only the numbers may leave them out.
    requires static com.j2html;
    requires static org.apache.xmlgraphics.batik.svggen;
    requires static org.jfree.jfreechart;

    exports org.octgrader.eval.metrics;
    exports org.octgrader.eval.report;
    exports org.octgrader.eval.study;
}
