package org.octgrader.annotate;

import java.util.Optional;

/** The choices that outlast a restart. Thread-safe. */
final class Settings {
    static final int MAX_GRADERS = 200;

    private final Database database;

    Settings(Database database) {
        this.database = database;
    }

    int gradersPerScan() {
        return get("graders_per_scan").map(Integer::parseInt).orElse(1);
    }

    void gradersPerScan(int graders) {
        set("graders_per_scan", Integer.toString(checkGradersPerScan(graders)));
    }

    static int checkGradersPerScan(int graders) {
        if (graders < 1 || graders > MAX_GRADERS) {
            throw new IllegalArgumentException("A scan can have 1 to " + MAX_GRADERS + " graders, not " + graders);
        }
        return graders;
    }

    boolean picturesApart() {
        return get("pictures_apart").map(Boolean::parseBoolean).orElse(false);
    }

    void picturesApart(boolean apart) {
        set("pictures_apart", Boolean.toString(apart));
    }

    Optional<String> get(String name) {
        return database
                .list((row, context) -> row.getString(1), "SELECT value FROM setting WHERE name = ?", name)
                .stream()
                .findFirst();
    }

    void set(String name, String value) {
        database.update("REPLACE INTO setting VALUES (?, ?)", name, value);
    }
}
