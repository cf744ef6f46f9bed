package org.octgrader.bundle;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.resampling.ModelInput;
import org.octgrader.staging.StageFinding;

/**
 * Binary classifiers of a whole volume. Each takes {@code input} and dropout {@code masks} of [runs, features], and
 * gives two-class {@code logits} of [runs, 2], the second class being "present". Immutable.
 *
 * @param kind what the classifiers are given
 * @param input how a B-scan is prepared for the encoder or the 3D network; null for {@link Kind#BIOMARKER_LOGITS}
 * @param encoder the first stage, for {@link Kind#ENCODER} only
 * @param classifiers the second stage, one for each finding
 * @param dropout the share of pooled features that each run drops
 * @param leastSlices the fewest B-scans in a training volume; for {@link Kind#VOLUME_3D}, the odd number of central
 *     B-scans that it takes
 * @param mostSlices the most B-scans in a training volume
 * @param evidence what the findings were checked against, in words
 */
public record StagerModel(
        Kind kind,
        @Nullable ModelInput input,
        @Nullable Encoder encoder,
        List<Classifier> classifiers,
        double dropout,
        int leastSlices,
        int mostSlices,
        String evidence) {
    /** What the classifiers are given. */
    public enum Kind {
        /** The ensemble's mean logits, as [1, 1, outputs, B-scans], so that one pass serves both models. */
        BIOMARKER_LOGITS,
        /** An encoder's features, as [1, 1, features, B-scans]. */
        ENCODER,
        /** The central B-scans themselves, as [1, channels, B-scans, rows, columns]. */
        VOLUME_3D
    }

    /**
     * A network that gives each B-scan {@code features} of [batch, features] and {@code logits} of [batch, classes].
     *
     * @param graph the network
     * @param classes what each logit stands for, in order
     * @param softmax whether a B-scan has only the likeliest class, rather than each whose sigmoid reaches 0.5
     */
    public record Encoder(Graph graph, List<StageFinding> classes, boolean softmax) {
        /** Copies the list. */
        public Encoder {
            classes = List.copyOf(classes);
        }
    }

    /**
     * The classifier of one finding.
     *
     * @param finding what it detects
     * @param graph the network
     * @param threshold the mean probability from which the finding is present
     * @param marginThreshold the margin of confidence from which its call is confident
     * @param evidence how it did; where that fails the gate the finding is not assessed, and null asks for no gate
     */
    public record Classifier(
            StageFinding finding,
            Graph graph,
            double threshold,
            double marginThreshold,
            @Nullable Evidence evidence) {
        /** Checks the thresholds. */
        public Classifier {
            if (!(threshold > 0 && threshold < 1 && marginThreshold >= 0 && marginThreshold <= 1)) {
                throw new IllegalArgumentException("a threshold of " + finding + " is not between 0 and 1");
            }
        }

        /** Returns whether the finding is reported. */
        public boolean isAssessed() {
            return evidence == null || evidence.passesGate();
        }
    }

    /** Checks that the parts suit the kind, and copies the list. */
    public StagerModel {
        classifiers = List.copyOf(classifiers);
        if ((input == null) != (kind == Kind.BIOMARKER_LOGITS) || (encoder != null) != (kind == Kind.ENCODER)) {
            throw new IllegalArgumentException("the stager's input and encoder do not suit its kind, " + kind);
        }
        if (classifiers.stream().map(Classifier::finding).distinct().count() < classifiers.size()) {
            throw new IllegalArgumentException("a finding has two classifiers");
        }
        if (!(dropout >= 0 && dropout < 1)
                || leastSlices < 1
                || leastSlices > Math.min(mostSlices, 1024)
                || (kind == Kind.VOLUME_3D && leastSlices % 2 == 0)) {
            throw new IllegalArgumentException("the stager's dropout or numbers of slices are out of range");
        }
    }

    Stream<Graph> graphs() {
        return Stream.concat(
                Stream.ofNullable(encoder).map(Encoder::graph),
                classifiers.stream().map(Classifier::graph));
    }
}
