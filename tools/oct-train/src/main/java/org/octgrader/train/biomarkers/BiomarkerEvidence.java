package org.octgrader.train.biomarkers;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Evidence;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.MultiClassConfusion;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Extent;
import org.octgrader.grading.KermanyClass;
import org.octgrader.grading.KermanyTree;
import org.octgrader.grading.Label;
import org.octgrader.train.data.Example;
import org.octgrader.train.data.Places;
import org.octgrader.train.evidence.Figures;
import org.octgrader.train.evidence.Scored;
import org.octgrader.train.evidence.Thresholds;

/** The thresholds and figures that follow from predictions on patients whom the predicting model never saw. */
final class BiomarkerEvidence {
    static final List<String> CLASSES = List.of("CNV", "DME", "DRUSEN", "NORMAL");

    /** Extents are compared in this many equal strips of the width. */
    static final int PARTS = 16;

    /** One output's thresholds, and how it did with them on all B-scans and on the diseased ones. */
    record Output(Label label, Thresholds thresholds, Figures all, Figures diseased) {
        /** HEALTHY is judged on all B-scans, and a lesion as {@link Figures#forGate} says. */
        Evidence evidence() {
            return (label == Biomarker.HEALTHY ? all : Figures.forGate(all, diseased)).evidence();
        }

        /** Returns whether too few patients have another disease to tell this lesion from other lesions. */
        boolean lacksOtherDiseases() {
            return label != Biomarker.HEALTHY && !diseased.hasEnoughNegatives();
        }

        BiomarkerModel.Output forManifest(@Nullable Double spread) {
            return new BiomarkerModel.Output(label, thresholds.shipped(), null, evidence(), spread);
        }
    }

    private record Pair(boolean truth, boolean call) {}

    private final List<Label> labels;
    private final List<Example> examples;
    private final List<BScanGrade> grades;
    private final List<Output> outputs;

    /** The examples' values are those of {@code labels}, in that order. */
    BiomarkerEvidence(List<Label> labels, List<Example> examples, List<BScanGrade> grades) {
        this.labels = labels;
        this.examples = examples;
        this.grades = grades;
        outputs = labels.stream().map(this::measure).toList();
    }

    List<Example> examples() {
        return examples;
    }

    List<Output> outputs() {
        return outputs;
    }

    List<Output> assessed() {
        return outputs.stream().filter(output -> output.evidence().passesGate()).toList();
    }

    /** Returns the kappa between an output's calls and the labels. */
    OptionalDouble kappa(Output output, Possible possible) {
        return kappa(rows().flatMap(row -> possible.truth(value(row, output.label())).stream()
                .map(truth -> new Pair(truth, calls(output, row, grades)))));
    }

    /**
     * Returns the kappa between the extents that a user is given and the labelled ones, strip by strip, on the B-scans that
     * have the lesion at a known place. A strip is called where an extent covers its middle, so a missed lesion has none.
     */
    OptionalDouble extentKappa(Output output, Possible possible) {
        int label = labels.indexOf(output.label());
        List<Pair> strips = new ArrayList<>();
        rows().filter(row -> possible.truth(value(row, output.label())).orElse(false))
                .forEach(row -> {
                    Optional<List<Extent>> found =
                            grades.get(row).finding(output.label()).extents();
                    for (int part = 0; part < PARTS && found.isPresent(); part++) {
                        double middle = (part + 0.5) / PARTS;
                        boolean call = calls(output, row, grades)
                                && found.get().stream().anyMatch(extent -> extent.contains(middle));
                        float value = examples.get(row)
                                .places()
                                .highest(label, part * Places.STRIPS / PARTS, (part + 1) * Places.STRIPS / PARTS);
                        possible.truth(value).ifPresent(truth -> strips.add(new Pair(truth, call)));
                    }
                });
        return kappa(strips.stream());
    }

    /** Returns the kappa between an output's calls and its calls from other grades of the same examples. */
    OptionalDouble agreement(Output output, List<BScanGrade> others) {
        return kappa(rows().map(row -> new Pair(calls(output, row, grades), calls(output, row, others))));
    }

    /** Scores the assessed calls through a tree, where the table has the benchmark's classes. */
    Optional<MultiClassConfusion> classes(KermanyTree tree) {
        List<String> truth = new ArrayList<>();
        List<String> called = new ArrayList<>();
        for (int row = 0; row < examples.size(); row++) {
            String diagnosis =
                    Objects.toString(examples.get(row).diagnosis(), "").toUpperCase(Locale.ROOT);
            if (CLASSES.contains(diagnosis)) {
                Set<Biomarker> present = EnumSet.noneOf(Biomarker.class);
                for (Output output : assessed()) {
                    if (output.label() instanceof Biomarker biomarker && calls(output, row, grades)) {
                        present.add(biomarker);
                    }
                }
                KermanyClass leaf = tree.classify(present);
                truth.add(diagnosis);
                called.add(leaf == KermanyClass.NONE ? "NORMAL" : leaf.name());
            }
        }
        return truth.isEmpty() ? Optional.empty() : Optional.of(MultiClassConfusion.of(CLASSES, truth, called));
    }

    static double probability(BScanGrade grade, Label label) {
        return grade.finding(label).rawProbability().orElseThrow();
    }

    private Output measure(Label label) {
        List<Scored> cases = rows().flatMap(row -> Possible.LEFT_OUT.truth(value(row, label)).stream()
                        .map(truth -> new Scored(
                                examples.get(row).patient(),
                                examples.get(row).fold(),
                                truth,
                                isDiseased(row),
                                probability(grades.get(row), label))))
                .toList();
        Thresholds thresholds = Thresholds.fit(cases);
        return new Output(
                label,
                thresholds,
                Figures.of(cases, thresholds),
                Figures.of(cases.stream().filter(Scored::diseased).toList(), thresholds));
    }

    private boolean isDiseased(int row) {
        return labels.stream().anyMatch(label -> value(row, label) == (label == Biomarker.HEALTHY ? 0 : 1));
    }

    private float value(int row, Label label) {
        return examples.get(row).label(labels.indexOf(label));
    }

    private Stream<Integer> rows() {
        return IntStream.range(0, examples.size()).boxed();
    }

    private boolean calls(Output output, int row, List<BScanGrade> from) {
        return output.thresholds().calls(examples.get(row).fold(), probability(from.get(row), output.label()));
    }

    private static OptionalDouble kappa(Stream<Pair> stream) {
        List<Pair> pairs = stream.toList();
        return pairs.isEmpty()
                ? OptionalDouble.empty()
                : BinaryConfusion.of(Figures.flags(pairs, Pair::truth), Figures.flags(pairs, Pair::call))
                        .kappa();
    }
}
