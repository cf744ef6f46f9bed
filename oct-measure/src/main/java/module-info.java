import org.jspecify.annotations.NullMarked;

/** Boundaries, thickness, drusen and lesion areas, en-face maps, and change between visits. */
@NullMarked
module org.octgrader.measure {
    requires transitive org.octgrader.core;
    requires org.bytedeco.opencv;

    exports org.octgrader.measure;
}
