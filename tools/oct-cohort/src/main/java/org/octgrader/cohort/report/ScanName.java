package org.octgrader.cohort.report;

import org.apache.commons.codec.digest.DigestUtils;
import org.octgrader.cohort.scan.CohortScan;

/** One series of one file, under the name that the outputs show. */
record ScanName(String image, int series) {
    private static final int KEY_DIGITS = 16;

    static ScanName of(CohortScan scan) {
        return new ScanName(scan.image(), scan.grading().series());
    }

    /** Returns the name of its report's file, which is safe on any file system and the same in every run. */
    String key() {
        return DigestUtils.sha256Hex(series + " " + image).substring(0, KEY_DIGITS);
    }

    @Override
    public String toString() {
        return image + (series == 0 ? "" : ", series " + series);
    }
}
