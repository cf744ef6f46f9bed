import org.jspecify.annotations.NullMarked;

/** Agreement metrics, grader studies and their plots, from stored grades and predictions. */
@NullMarked
module org.octgrader.eval {
    requires transitive org.octgrader.core;
    requires org.apache.commons.statistics.descriptive;
    requires org.apache.commons.statistics.distribution;
    requires org.apache.commons.statistics.inference;

    exports org.octgrader.eval.metrics;
}
