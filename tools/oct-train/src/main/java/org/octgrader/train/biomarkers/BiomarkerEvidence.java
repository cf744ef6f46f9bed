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
import org.jspecify.annotations.Nullable;
import org.octgrader.bundle.BiomarkerModel;
import org.octgrader.bundle.Evidence;
import org.octgrader.eval.metrics.BinaryConfusion;
import org.octgrader.eval.metrics.MultiClassConfusion;
import org.octgrader.grading.BScanGrade;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.KermanyClass;
import org.octgrader.grading.KermanyTree;
import org.octgrader.train.data.Example;
import org.octgrader.train.evidence.Figures;
import org.octgrader.train.evidence.Scored;
import org.octgrader.train.evidence.Thresholds;

/** The thresholds and figures that follow from predictions on patients whom the predicting model never saw. */
final class BiomarkerEvidence {
    static final List<String> CLASSES = List.of("CNV", "DME", "DRUSEN", "NORMAL");

    /** One output's thresholds, and how it did with them on all B-scans and on the diseased ones. */
    record Output(Biomarker biomarker, Thresholds thresholds, Figures all, Figures diseased) {
        /** Healthy scans make every lesion look easy, so only HEALTHY itself is judged on all. */
        Evidence evidence() {
            return (biomarker == Biomarker.HEALTHY ? all : diseased).evidence();
        }

        BiomarkerModel.Output forManifest(@Nullable Double spread) {
            return new BiomarkerModel.Output(biomarker, thresholds.shipped(), null, evidence(), spread);
        }
    }

    private final List<Example> examples;
    private final List<BScanGrade> grades;
    private final List<Output> outputs = new ArrayList<>();

    BiomarkerEvidence(List<Biomarker> biomarkers, List<Example> examples, List<BScanGrade> grades) {
        this.examples = examples;
        this.grades = grades;
        for (Biomarker biomarker : biomarkers) {
            List<Scored> cases = IntStream.range(0, examples.size())
                    .filter(row -> examples.get(row).isDefinite(biomarker))
                    .mapToObj(row -> scored(examples.get(row), grades.get(row), biomarker))
                    .toList();
            Thresholds thresholds = Thresholds.fit(cases);
            outputs.add(new Output(
                    biomarker,
                    thresholds,
                    Figures.of(cases, thresholds),
                    Figures.of(cases.stream().filter(Scored::diseased).toList(), thresholds)));
        }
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

    /** Returns the kappa between an output's calls and its calls from other grades of the same examples. */
    OptionalDouble agreement(Output output, List<BScanGrade> others) {
        List<Integer> rows = IntStream.range(0, examples.size()).boxed().toList();
        return BinaryConfusion.of(
                        Figures.flags(rows, row -> calls(output, row, grades)),
                        Figures.flags(rows, row -> calls(output, row, others)))
                .kappa();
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
                    if (calls(output, row, grades)) {
                        present.add(output.biomarker());
                    }
                }
                KermanyClass leaf = tree.classify(present);
                truth.add(diagnosis);
                called.add(leaf == KermanyClass.NONE ? "NORMAL" : leaf.name());
            }
        }
        return truth.isEmpty() ? Optional.empty() : Optional.of(MultiClassConfusion.of(CLASSES, truth, called));
    }

    static double probability(BScanGrade grade, Biomarker biomarker) {
        return grade.finding(biomarker).rawProbability().orElseThrow();
    }

    private boolean calls(Output output, int row, List<BScanGrade> from) {
        return output.thresholds().calls(examples.get(row).fold(), probability(from.get(row), output.biomarker()));
    }

    private static Scored scored(Example example, BScanGrade grade, Biomarker biomarker) {
        boolean diseased = example.label(Biomarker.HEALTHY) == 0
                || Biomarker.LESIONS.stream().anyMatch(lesion -> example.label(lesion) == 1);
        return new Scored(
                example.patient(),
                example.fold(),
                example.label(biomarker) == 1,
                diseased,
                probability(grade, biomarker));
    }
}
