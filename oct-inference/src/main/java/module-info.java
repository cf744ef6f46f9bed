import org.jspecify.annotations.NullMarked;

/** Resampling, model bundles and the grader. */
@NullMarked
module org.octgrader.inference {
    requires transitive org.octgrader.core;
    requires com.fasterxml.jackson.databind;
    requires com.microsoft.onnxruntime;
    requires org.slf4j;
    requires static org.bytedeco.opencv;

    exports org.octgrader.bundle;
    exports org.octgrader.inference;
    exports org.octgrader.resampling;

    uses org.octgrader.bundle.BundleProvider;
}
