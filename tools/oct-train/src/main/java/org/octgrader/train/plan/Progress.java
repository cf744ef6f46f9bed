package org.octgrader.train.plan;

import java.time.Duration;
import java.util.Locale;

/**
 * How far a phase of training has come. Immutable.
 *
 * @param phase what is being trained
 * @param step the steps taken
 * @param steps the steps in this phase
 * @param loss the mean loss over about the last 50 steps
 * @param left the time to the end of this phase, at the pace so far
 */
public record Progress(String phase, int step, int steps, double loss, Duration left) {
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s: step %d of %d, loss %.4f, %d:%02d:%02d left",
                phase,
                step,
                steps,
                loss,
                left.toHours(),
                left.toMinutesPart(),
                left.toSecondsPart());
    }
}
