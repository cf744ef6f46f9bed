package org.octgrader.train.biomarkers;

import java.util.Optional;

/** How a label of "possible" counts in a figure. */
enum Possible {
    LEFT_OUT,
    ABSENT,
    PRESENT;

    /** Returns the truth that a label's value stands for, or nothing where the case is left out. */
    Optional<Boolean> truth(float value) {
        if (value == 0 || value == 1) {
            return Optional.of(value == 1);
        }
        return this == LEFT_OUT || Float.isNaN(value) ? Optional.empty() : Optional.of(this == PRESENT);
    }
}
