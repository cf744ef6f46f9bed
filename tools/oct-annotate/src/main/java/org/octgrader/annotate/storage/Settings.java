package org.octgrader.annotate.storage;

import java.util.Optional;

/** The choices that outlast a restart. Thread-safe. */
public final class Settings {
    public static final int MAX_GRADERS = 200;

    private final Database database;

    public Settings(Database database) {
        this.database = database;
    }

    public int gradersPerScan() {
        return get("graders_per_scan").map(Integer::parseInt).orElse(1);
    }

    public void gradersPerScan(int graders) {
        set("graders_per_scan", Integer.toString(checkGradersPerScan(graders)));
    }

    public static int checkGradersPerScan(int graders) {
        if (graders < 1 || graders > MAX_GRADERS) {
            throw new IllegalArgumentException("A scan can have 1 to " + MAX_GRADERS + " graders, not " + graders);
        }
        return graders;
    }

    boolean picturesApart() {
        return get("pictures_apart").map(Boolean::parseBoolean).orElse(false);
    }

    public void picturesApart(boolean apart) {
        set("pictures_apart", Boolean.toString(apart));
    }

    /** Returns whether graders are asked where each lesion lies. */
    public boolean extents() {
        return get("extents").map(Boolean::parseBoolean).orElse(false);
    }

    public void extents(boolean ask) {
        set("extents", Boolean.toString(ask));
    }

    public Optional<String> get(String name) {
        return database
                .list((row, context) -> row.getString(1), "SELECT value FROM setting WHERE name = ?", name)
                .stream()
                .findFirst();
    }

    public void set(String name, String value) {
        database.update("REPLACE INTO setting VALUES (?, ?)", name, value);
    }
}
