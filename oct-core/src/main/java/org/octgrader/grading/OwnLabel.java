package org.octgrader.grading;

import java.util.Set;
import java.util.regex.Pattern;

/** A label that is none of the biomarkers. Its name goes into tables, JSON and pages as it is, so it is kept plain. */
record OwnLabel(String name) implements Label {
    private static final Pattern PLAIN = Pattern.compile("[A-Z][A-Z0-9_]{0,31}");

    /** The other columns of label tables and results. Tables ignore underscores in a column's name. */
    private static final Set<String> TAKEN = Set.of(
            "IMAGE",
            "SERIES",
            "BSCAN",
            "PATIENT",
            "PATIENTID",
            "FOLD",
            "GRADER",
            "GRADERID",
            "GRADABLE",
            "GRADEABLE",
            "CLASS",
            "PRESENT",
            "KERMANYCLASS",
            "WARNINGS",
            "BIOMARKERSOURCE",
            "MNV",
            "MA",
            "NORMAL");

    OwnLabel {
        if (!PLAIN.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "A label's name must be a letter and up to 31 more letters, digits or underscores");
        }
        String letters = name.replace("_", "");
        if (TAKEN.contains(letters)
                || Biomarker.ALL.stream().anyMatch(known -> known.name().equals(letters))) {
            throw new IllegalArgumentException(name + " cannot name a label, because tables use it for something else");
        }
    }

    @Override
    public String description() {
        return name;
    }

    @Override
    public String toString() {
        return name;
    }
}
