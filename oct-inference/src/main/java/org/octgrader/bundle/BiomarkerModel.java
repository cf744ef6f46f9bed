package org.octgrader.bundle;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.Biomarker;
import org.octgrader.resampling.ModelInput;

/**
 * An ensemble that gives each B-scan its biomarkers. Immutable.
 *
 * @param input how a B-scan is prepared
 * @param trunk early layers that all members share, run once; null where each member takes the picture itself
 * @param members the members, each giving {@code logits} of [batch, outputs] and optionally {@code maps} of [batch,
 *     outputs, rows, columns]
 * @param outputs what each logit stands for, in order
 * @param evidence what the outputs were checked against, in words
 * @param trainingSet a fingerprint of the trainer's pictures and folds, by which it knows them again; member k never
 *     saw fold k of them
 */
public record BiomarkerModel(
        ModelInput input,
        @Nullable Graph trunk,
        List<Graph> members,
        List<Output> outputs,
        String evidence,
        @Nullable String trainingSet) {
    /**
     * One output.
     *
     * @param biomarker what it detects
     * @param threshold the probability from which it is present
     * @param evidence how it did; where that fails the gate the output is not assessed, and null asks for no gate
     * @param spread how far the members' logits stray from their mean near the threshold; fast mode needs it
     */
    public record Output(
            Biomarker biomarker,
            double threshold,
            @Nullable Evidence evidence,
            @Nullable Double spread) {
        /** Checks the threshold. */
        public Output {
            if (!(threshold > 0 && threshold < 1)) {
                throw new IllegalArgumentException("the threshold of " + biomarker + " is not between 0 and 1");
            }
        }

        /** Returns whether the output is reported. */
        public boolean isAssessed() {
            return evidence == null || evidence.passesGate();
        }
    }

    /** Checks and copies the lists. */
    public BiomarkerModel {
        members = List.copyOf(members);
        outputs = List.copyOf(outputs);
        if (members.isEmpty() || outputs.isEmpty()) {
            throw new IllegalArgumentException("an ensemble needs a member and an output");
        }
        if (outputs.stream().map(Output::biomarker).distinct().count() < outputs.size()) {
            throw new IllegalArgumentException("a biomarker has two outputs");
        }
    }

    /** Returns what each logit stands for, in order. */
    public List<Biomarker> biomarkers() {
        return outputs.stream().map(Output::biomarker).toList();
    }

    /** Returns the same ensemble with other thresholds and evidence. */
    public BiomarkerModel withOutputs(List<Output> others, String otherEvidence) {
        return new BiomarkerModel(input, trunk, members, others, otherEvidence, trainingSet);
    }

    /** Returns an ensemble of just one of the members. */
    public BiomarkerModel withOnlyMember(int member) {
        return new BiomarkerModel(input, trunk, List.of(members.get(member)), outputs, evidence, null);
    }

    Stream<Graph> graphs() {
        return Stream.concat(Stream.ofNullable(trunk), members.stream());
    }
}
