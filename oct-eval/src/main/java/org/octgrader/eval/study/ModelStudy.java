package org.octgrader.eval.study;

import java.util.List;
import java.util.Map;
import org.octgrader.eval.metrics.Bootstrap;
import org.octgrader.eval.metrics.MacroMean;

/** The model's part in a {@link GraderStudy}. */
public final class ModelStudy {
    private final Evaluation againstFull;
    private final Map<String, ModelAgreement> labels;

    ModelStudy(
            GradeTable table,
            Map<String, LabelAgreement> panels,
            Predictions predictions,
            Evaluation againstFull,
            Bootstrap bootstrap) {
        this.againstFull = againstFull;
        Predictions.Aligned model = predictions.on(table.images());
        labels = Keyed.mapInParallel(
                againstFull.labels().keySet(),
                label -> new ModelAgreement(
                        table.graders(),
                        Keyed.get(panels, label),
                        againstFull.label(label),
                        model.calls(label),
                        model.scores(label),
                        bootstrap));
    }

    /** Returns every metric against the vote of all the graders. */
    public Evaluation againstFull() {
        return againstFull;
    }

    /** Returns the results for each label that the model assesses. */
    public Map<String, ModelAgreement> labels() {
        return labels;
    }

    /** Returns the results for one of {@link #labels()}. */
    public ModelAgreement label(String label) {
        return Keyed.get(labels, label);
    }

    /** Returns the mean kappa across labels. */
    public MacroMean meanKappa(Majority majority) {
        return MacroMean.over(labels.keySet(), name -> label(name).kappa(majority));
    }

    /** Returns the mean kappa across labels when the model votes too, which flatters it. */
    public MacroMean meanKappaAsVoter() {
        return MacroMean.over(
                labels.keySet(), name -> label(name).asVoter().kappa().value());
    }

    /** Returns the labels on which the model's kappa is higher than the median grader's. */
    public List<String> aboveMedianGrader(Majority majority) {
        return labels.keySet().stream()
                .filter(name -> label(name).beatsMedianGrader(majority))
                .toList();
    }

    @Override
    public String toString() {
        return "model's leave-out kappa across labels " + meanKappa(Majority.LEAVE_OUT);
    }
}
