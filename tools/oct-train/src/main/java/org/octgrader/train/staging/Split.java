package org.octgrader.train.staging;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.octgrader.bundle.StagerModel;

/**
 * What each fold of patients is for, in one round of training and testing.
 *
 * @param validation the fold on which margin thresholds are fitted
 * @param test the folds that are scored
 * @param folds how many there are; with only two, the validation fold is also trained on
 */
record Split(int validation, Set<Integer> test, int folds) {
    /**
     * Small classifiers are cross-validated, so that every patient is scored. The paper's take days, so they get one round
     * with the last three tenths of the folds, rounded up, as the test.
     */
    static List<Split> rounds(int folds, StagerModel.Kind kind) {
        if (kind == StagerModel.Kind.BIOMARKER_LOGITS) {
            return IntStream.range(0, folds)
                    .mapToObj(fold -> new Split((fold + 1) % folds, Set.of(fold), folds))
                    .toList();
        }
        int firstTest = folds - (3 * folds + 9) / 10;
        return List.of(new Split(
                firstTest - 1, IntStream.range(firstTest, folds).boxed().collect(Collectors.toSet()), folds));
    }

    boolean trains(int fold) {
        return !tests(fold) && (!validates(fold) || folds - test.size() == 1);
    }

    boolean validates(int fold) {
        return fold == validation;
    }

    boolean tests(int fold) {
        return test.contains(fold);
    }
}
