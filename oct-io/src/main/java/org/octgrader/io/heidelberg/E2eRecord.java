package org.octgrader.io.heidelberg;

import org.jspecify.annotations.Nullable;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.spi.ScanSource;

/**
 * One record of an E2E container. An id of -1 puts it on the level above: slice, series, study, patient.
 *
 * @param offset where its header starts in the source
 * @param length of its payload
 */
record E2eRecord(ScanSource source, long offset, long length, Ids ids, int slice, int type) {
    static final int HEADER = 60;
    static final String MAGIC = "MDbData";

    static final int SERIES_KIND = 3;
    static final int LOCALIZER_INFO = 5;
    static final int EYE_MEASUREMENTS = 7;
    static final int PATIENT = 9;
    static final int VISIT = 10;
    static final int SERIES = 11;
    static final int CAMERA = 39;
    static final int VISIT_AND_OPERATOR = 58;
    static final int SERIES_ALTERNATIVE = 59;
    static final int DEVICE_NAME = 9001;
    static final int STRUCTURE_NAME = 9005;
    static final int B_SCAN_INFO = 10004;
    static final int EXAM = 10005;
    static final int BRIGHTNESS_DIVISORS = 10010;
    static final int ALIGNMENT = 10012;
    static final int BOUNDARY = 10019;
    static final int STAR_ALIGNMENT = 10022;
    static final int IMAGE = 0x40000000;
    static final int FLOW_IMAGE = 0x4000275D;

    private static final int LARGEST_METADATA = 1 << 20;

    /** Whose record it is. The generated equals and hashCode would cost a cold JVM a fifth of its first reading. */
    record Ids(int patient, int study, int series) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Ids ids && patient == ids.patient && study == ids.study && series == ids.series;
        }

        @Override
        public int hashCode() {
            return (patient * 8191 + study) * 8191 + series;
        }
    }

    /** Reads the ids and type, which a directory entry and a record header both hold in the same 24 bytes. */
    static E2eRecord of(ScanSource source, long offset, long length, Fields key) {
        return new E2eRecord(
                source, offset, length, new Ids(key.i32(0), key.i32(4), key.i32(8)), key.i32(12), key.i32(20));
    }

    long payloadOffset() {
        return offset + HEADER;
    }

    /** Returns whether the record is really where its directory entry says. */
    boolean isSound() {
        if (!source.contains(offset, HEADER + length)) {
            return false;
        }
        Fields header = Fields.read(source, offset, HEADER);
        E2eRecord found = of(source, offset, length, header.slice(32, 24));
        return header.text(0, 12).equals(MAGIC) && ids.equals(found.ids) && slice == found.slice && type == found.type;
    }

    /** Reads the payload of a record that is no image. */
    Fields payload() {
        return Fields.read(source, payloadOffset(), Math.min(length, LARGEST_METADATA));
    }
}
