package org.octgrader.train.calibration;

import java.util.regex.Pattern;
import org.octgrader.bundle.Make;
import org.octgrader.train.evidence.Markdown;

/**
 * Keeps one account of each make's calibration in a model card. The thresholds go at the top. The check of the stager goes
 * at the end, in the part that a newly trained stager replaces.
 */
final class CalibrationCard {
    private CalibrationCard() {}

    /** Returns a card with these two parts in place of any that an earlier calibration for the same make left. */
    static String updated(String card, Make make, Markdown thresholds, Markdown stager) {
        // A model's name comes from a scan file, and must not end the comment.
        String name = make.toString().replaceAll("[<>-]", "_");
        String start = "<!-- Calibration for " + name + " -->\n\n";
        String end = "\n<!-- End of the calibration for " + name + " -->\n";
        String rest = card.replaceAll("(?s)" + Pattern.quote(start) + ".*?" + Pattern.quote(end), "")
                .strip();
        return start + thresholds + end + "\n" + rest + "\n\n" + start + stager + end;
    }
}
