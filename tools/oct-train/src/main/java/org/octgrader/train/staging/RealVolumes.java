package org.octgrader.train.staging;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Labelled volumes. */
record RealVolumes(List<Stack> fixed) implements Stacks {
    @Override
    public int size() {
        return fixed.size();
    }

    /** A shorter volume repeats slices to match the longest, since dropping any could drop its lesion. */
    @Override
    public List<Stack> batch(int count, RandomGenerator random) {
        List<Stack> drawn =
                random.ints(count, 0, fixed.size()).mapToObj(fixed::get).toList();
        int longest =
                drawn.stream().mapToInt(stack -> stack.slices().size()).max().orElseThrow();
        return drawn.stream().map(stack -> stretched(stack, longest)).toList();
    }

    private static Stack stretched(Stack stack, int length) {
        List<Slice> slices = IntStream.range(0, length)
                .mapToObj(i -> stack.slices().get(i * stack.slices().size() / length))
                .toList();
        return new Stack(slices, stack.labels(), stack.patient(), 0, false, stack.diagnosis(), false);
    }
}
