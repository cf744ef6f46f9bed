import org.jspecify.annotations.NullMarked;

/** Values and pure rules of OctGrader. Nothing here reads a file or loads native code. */
@NullMarked
module org.octgrader.core {
    requires static transitive org.jspecify;

    exports org.octgrader.errors;
    exports org.octgrader.grading;
    exports org.octgrader.labels;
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
}
