package org.octgrader.inference;

import java.util.Arrays;
import java.util.List;

/** A graph's output, copied out of native memory: its numbers in row-major order, and the size of each axis. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves the package.
record Values(float[] numbers, long[] shape) {
    /** Returns the mean of outputs that have one shape. */
    static Values mean(List<Values> all) {
        float[] means = new float[all.get(0).numbers.length];
        for (Values values : all) {
            for (int i = 0; i < means.length; i++) {
                means[i] += values.numbers[i] / all.size();
            }
        }
        return new Values(means, all.get(0).shape);
    }

    int size(int axis) {
        return (int) shape[axis];
    }

    /** Returns one item along the first axis, which the result lacks. */
    Values at(int index) {
        int length = numbers.length / size(0);
        return new Values(
                Arrays.copyOfRange(numbers, index * length, (index + 1) * length),
                Arrays.copyOfRange(shape, 1, shape.length));
    }
}
