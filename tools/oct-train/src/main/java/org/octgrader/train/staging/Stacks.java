package org.octgrader.train.staging;

import java.util.List;
import java.util.random.RandomGenerator;

/** The stacks of one part of the {@link Split}. */
sealed interface Stacks permits AssembledStacks, RealVolumes {
    /** Returns how many stacks make an epoch. */
    int size();

    /** Draws stacks with equal numbers of slices. */
    List<Stack> batch(int count, RandomGenerator random);

    /** Returns the stacks to measure on, which are the same on every call. */
    List<Stack> fixed();
}
