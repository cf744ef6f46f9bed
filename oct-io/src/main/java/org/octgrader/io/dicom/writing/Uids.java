package org.octgrader.io.dicom.writing;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** Makes UIDs from UUIDs, which needs no registered root (PS3.5 B.2). */
final class Uids {
    private Uids() {}

    static String random() {
        return of(UUID.randomUUID());
    }

    /** Returns the same UID for the same name. */
    static String of(String name) {
        return of(UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)));
    }

    static boolean isUsable(String uid) {
        return uid.matches("[0-9.]{1,64}");
    }

    private static String of(UUID uuid) {
        return "2.25." + new BigInteger(uuid.toString().replace("-", ""), 16);
    }
}
