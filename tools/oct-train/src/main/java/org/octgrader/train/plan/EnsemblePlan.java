package org.octgrader.train.plan;

import org.jspecify.annotations.Nullable;
import org.octgrader.resampling.ModelInput;

/**
 * What the trainer reads of a {@code Recipe}, which explains each value. That record lies beside {@code Training},
 * which calls the trainer, so the trainer cannot name it without a cycle of packages.
 */
public interface EnsemblePlan {
    Architecture architecture();

    ModelInput input();

    int heads();

    int folds();

    @Nullable
    Schedule shared();

    Schedule members();

    double positiveExponent();

    double labelSmoothing();

    double dropout();
}
