package org.octgrader.eval.report;

import java.util.ArrayList;
import java.util.List;
import org.octgrader.eval.study.StudyOptions;

/** What a report holds, collected in order before the report is made. */
final class Contents {
    /** Figures of one kind, under a caption that says how to read them. */
    record Gallery(String title, String caption, List<Figure> figures) {}

    final String title;
    final List<String> summary = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    final List<Table> tables = new ArrayList<>();
    /** Long tables, which the page shows last and the printed report leaves out. */
    final List<Table> details = new ArrayList<>();

    final List<Gallery> galleries = new ArrayList<>();

    Contents(String title) {
        this.title = title;
    }

    void describeIntervals(StudyOptions options, int patients) {
        if (options.bootstrapSamples() > 0) {
            summary.add("Ranges in brackets are 95% intervals, from " + options.bootstrapSamples() + " resamples of "
                    + patients + " patients (or files that name none), with seed " + options.seed() + ".");
        }
    }

    void gallery(String title, String caption, List<Figure> figures) {
        if (!figures.isEmpty()) {
            galleries.add(new Gallery(title, caption, List.copyOf(figures)));
        }
    }
}
