package org.octgrader.bundle;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.octgrader.grading.Label;
import org.octgrader.grading.LabelRule;
import org.octgrader.logits.Ensemble;
import org.octgrader.resampling.ModelInput;

/**
 * An ensemble that gives each B-scan its labels. Immutable.
 *
 * @param input how a B-scan is prepared
 * @param trunk early layers that all members share, run once; null where each member takes the picture itself
 * @param members the members
 * @param graphOutputs what the graphs give; where this is empty, each member gives {@code logits} or else its first output,
 *     and may give {@code maps}
 * @param outputs what each logit stands for, in order
 * @param evidence what the outputs were checked against, in words
 * @param trainingSet a fingerprint of the pictures and folds that it was trained on, by which the trainer knows them again
 */
public record BiomarkerModel(
        ModelInput input,
        @Nullable Graph trunk,
        List<Graph> members,
        List<GraphOutput> graphOutputs,
        List<Output> outputs,
        String evidence,
        @Nullable String trainingSet) {

    /**
     * One output.
     *
     * @param label what it detects
     * @param threshold the probability from which it is present
     * @param columnThreshold the probability from which a column lies in its extent; null for 0.5
     * @param evidence how it did; where that fails the gate the output is not assessed, and null asks for no gate
     * @param spread how far the members' logits stray from their mean near the threshold; fast mode needs it
     */
    public record Output(
            Label label,
            double threshold,
            @Nullable Double columnThreshold,
            @Nullable Evidence evidence,
            @Nullable Double spread) {
        /** Checks the thresholds. */
        public Output {
            if (!isProbability(threshold) || (columnThreshold != null && !isProbability(columnThreshold))) {
                throw new IllegalArgumentException("the threshold of " + label + " is not between 0 and 1");
            }
        }

        /** Returns an output with no gate, which is present from this probability on. */
        public static Output of(Label label, double threshold) {
            return new Output(label, threshold, null, null, null);
        }

        /** Returns whether the output is reported. */
        public boolean isAssessed() {
            return evidence == null || evidence.passesGate();
        }

        /** Returns the logit from which a column lies in the extent. */
        public double columnLogit() {
            return columnThreshold == null ? 0 : Ensemble.logit(columnThreshold);
        }

        /** Returns what a result records of this output. */
        public LabelRule rule() {
            return new LabelRule(label, threshold, Optional.ofNullable(evidence).flatMap(Evidence::shortfall));
        }

        private static boolean isProbability(double value) {
            return value > 0 && value < 1;
        }
    }

    /** Checks and copies the lists. */
    public BiomarkerModel {
        members = List.copyOf(members);
        graphOutputs = List.copyOf(graphOutputs);
        outputs = List.copyOf(outputs);
        if (members.isEmpty() || outputs.isEmpty()) {
            throw new IllegalArgumentException("an ensemble needs a member and an output");
        }
        if (outputs.stream().map(Output::label).distinct().count() < outputs.size()) {
            throw new IllegalArgumentException("a label has two outputs");
        }
        if (graphOutputs.stream().map(GraphOutput::kind).distinct().count() < graphOutputs.size()) {
            throw new IllegalArgumentException("two of the graph_outputs are of one kind");
        }
    }

    /** Returns what each logit stands for, in order. */
    public List<Label> labels() {
        return outputs.stream().map(Output::label).toList();
    }

    /** Returns the same ensemble with other thresholds and evidence. */
    public BiomarkerModel withOutputs(List<Output> others, String otherEvidence) {
        return new BiomarkerModel(input, trunk, members, graphOutputs, others, otherEvidence, trainingSet);
    }

    /** Returns an ensemble of just one of the members. */
    public BiomarkerModel withOnlyMember(int member) {
        return new BiomarkerModel(input, trunk, List.of(members.get(member)), graphOutputs, outputs, evidence, null);
    }

    Stream<Graph> graphs() {
        return Stream.concat(Stream.ofNullable(trunk), members.stream());
    }
}
