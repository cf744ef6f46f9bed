package org.octgrader.train.plan;

import org.octgrader.bundle.StagerModel;
import org.octgrader.resampling.ModelInput;

/**
 * What the trainer reads of a {@code StagerRecipe}, which explains each value. That record lies beside {@code Training},
 * which calls the trainer, so the trainer cannot name it without a cycle of packages.
 */
public interface StagerPlan {
    StagerModel.Kind kind();

    ModelInput input();

    Schedule encoder();

    Schedule classifiers();

    double dropout();

    double labelSmoothing();
}
