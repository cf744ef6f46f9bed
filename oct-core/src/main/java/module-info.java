import org.jspecify.annotations.NullMarked;

/** Values and pure rules of OctGrader. Nothing here reads a scan file or loads native code. */
@NullMarked
module org.octgrader.core {
    requires static transitive org.jspecify;
    requires static com.fasterxml.jackson.annotation;

    exports org.octgrader.errors;
    exports org.octgrader.grading;
    exports org.octgrader.host to
            org.octgrader.cohort,
            org.octgrader.inference,
            org.octgrader.io,
            org.octgrader.measure;
    exports org.octgrader.labels;
    exports org.octgrader.logits to
            org.octgrader.inference;
    exports org.octgrader.measurement;
    exports org.octgrader.notice;
    exports org.octgrader.page to
            org.octgrader.eval,
            org.octgrader.io;
    exports org.octgrader.quality;
    exports org.octgrader.result;
    exports org.octgrader.scan;
    exports org.octgrader.staging;
    exports org.octgrader.synthetic;
    exports org.octgrader.timeline;

    // Jackson 2 and 3 call the methods that give a result's JSON.
    opens org.octgrader.result to
            com.fasterxml.jackson.databind,
            tools.jackson.databind;

    uses org.octgrader.result.JsonForm;
}
