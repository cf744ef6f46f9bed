import org.jspecify.annotations.NullMarked;

/** The embedded models. Their weights are for research only; see the model card. */
@NullMarked
module org.octgrader.models {
    requires transitive org.octgrader.inference;

    provides org.octgrader.bundle.BundleProvider with
            org.octgrader.models.EmbeddedBundle;
}
