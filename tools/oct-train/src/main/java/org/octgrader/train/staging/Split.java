package org.octgrader.train.staging;

import org.octgrader.train.data.Example;

/**
 * What each fold of patients is for. The last three tenths of the folds, rounded up, are for the test, and the one before
 * them for fitting margin thresholds. With only two folds that is the training fold too.
 */
record Split(int folds) {
    boolean trains(int fold) {
        return fold == Example.NONE || fold < Math.max(1, firstTestFold() - 1);
    }

    boolean validates(int fold) {
        return fold == firstTestFold() - 1;
    }

    boolean tests(int fold) {
        return fold >= firstTestFold();
    }

    int testFolds() {
        return (3 * folds + 9) / 10;
    }

    private int firstTestFold() {
        return folds - testFolds();
    }
}
