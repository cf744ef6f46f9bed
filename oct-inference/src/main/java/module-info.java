import org.jspecify.annotations.NullMarked;

/** Resampling, model bundles and the grader. */
@NullMarked
module org.octgrader.inference {
    requires transitive org.octgrader.core;
    requires com.fasterxml.jackson.databind;
    requires com.microsoft.onnxruntime;
    requires org.bytedeco.opencv;
    requires org.slf4j;

    exports org.octgrader.bundle;
    exports org.octgrader.inference;
    exports org.octgrader.resampling;

    uses org.octgrader.bundle.BundleProvider;
}
