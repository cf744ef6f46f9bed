package org.octgrader.io.dicom;

/** How a DICOM file is encoded. */
enum TransferSyntax {
    NATIVE,
    BIG_ENDIAN,
    DEFLATED,
    /** JPEG or JPEG 2000; each frame is told by its own signature. */
    COMPRESSED,
    RLE,
    OTHER;

    private static final String ROOT = "1.2.840.10008.1.2";

    /** Script-made files may state none. */
    static TransferSyntax of(String uid) {
        return switch (uid.isEmpty() ? "" : suffix(uid)) {
            case "", ".1" -> NATIVE;
            case ".2" -> BIG_ENDIAN;
            case ".1.99" -> DEFLATED;
            case ".4.50", ".4.51", ".4.57", ".4.70", ".4.90", ".4.91" -> COMPRESSED;
            case ".5" -> RLE;
            default -> OTHER;
        };
    }

    /** Names one that is not read. */
    static String describe(String uid) {
        String suffix = suffix(uid);
        String name = switch (suffix) {
            case ".4.80", ".4.81" -> "JPEG-LS";
            case ".4.92", ".4.93" -> "JPEG 2000 Part 2";
            case ".4.110", ".4.111", ".4.112" -> "JPEG XL";
            case ".4.201", ".4.202", ".4.203" -> "High-Throughput JPEG 2000";
            default -> suffix.startsWith(".4.10") ? "MPEG video" : "a retired or private encoding";
        };
        return name + " (" + (uid.matches("[0-9.]{1,64}") ? uid : "no valid UID") + ")";
    }

    /** Says how to get a file that is read. */
    static String remedy(String uid) {
        return suffix(uid).startsWith(".4.8")
                ? "Decompress it with DCMTK: dcmdjpls in.dcm out.dcm"
                : "Export or transcode it as uncompressed, RLE, JPEG or JPEG 2000";
    }

    private static String suffix(String uid) {
        return uid.startsWith(ROOT) ? uid.substring(ROOT.length()) : "?";
    }
}
