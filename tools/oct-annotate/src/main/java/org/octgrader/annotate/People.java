package org.octgrader.annotate;

import io.javalin.http.BadRequestResponse;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The coordinator and the graders, each known by the secret token in their link. Thread-safe. */
final class People {
    private static final String COORDINATOR = "coordinator_token";
    private static final int LONGEST_NAME = 60;
    // What a label table's reader would strip, so that two names here are never one there.
    private static final Pattern BLANKS = Pattern.compile("[\\p{Z}\\p{Cc}\\u200B\\uFEFF]+");
    private static final SecureRandom RANDOM = new SecureRandom();

    record Grader(int id, String name) {}

    private final Database database;
    private final String coordinatorToken;

    People(Database database, Settings settings, boolean newCoordinatorLink) {
        this.database = database;
        coordinatorToken =
                settings.get(COORDINATOR).filter(kept -> !newCoordinatorLink).orElseGet(People::newToken);
        settings.set(COORDINATOR, coordinatorToken);
    }

    String coordinatorToken() {
        return coordinatorToken;
    }

    boolean isCoordinator(String token) {
        return MessageDigest.isEqual(
                token.getBytes(StandardCharsets.UTF_8), coordinatorToken.getBytes(StandardCharsets.UTF_8));
    }

    Optional<Grader> grader(String token) {
        return database
                .list(
                        (row, context) -> new Grader(row.getInt(1), row.getString(2)),
                        "SELECT id, name FROM grader WHERE token = ?",
                        token)
                .stream()
                .findFirst();
    }

    void add(String typedName) {
        String name = BLANKS.matcher(Normalizer.normalize(typedName, Normalizer.Form.NFC))
                .replaceAll(" ")
                .strip();
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            throw new BadRequestResponse("A name has 1 to " + LONGEST_NAME + " characters.");
        }
        database.run(sql -> {
            List<String> names =
                    sql.select("SELECT name FROM grader").mapTo(String.class).list();
            if (names.stream().anyMatch(name::equalsIgnoreCase)) {
                throw new BadRequestResponse("There is already a grader of that name. Choose another.");
            }
            if (names.size() == Settings.MAX_GRADERS) {
                throw new BadRequestResponse("A study has at most " + Settings.MAX_GRADERS + " graders.");
            }
            sql.execute("INSERT INTO grader (name, token) VALUES (?, ?)", name, newToken());
        });
    }

    void replaceLink(int grader) {
        database.update("UPDATE grader SET token = ? WHERE id = ?", newToken(), grader);
    }

    /** Ends a grader's access and frees what they held. Their grades stay. */
    void revokeLink(int grader) {
        database.run(sql -> {
            sql.execute("UPDATE grader SET token = NULL WHERE id = ?", grader);
            sql.execute("UPDATE task SET state = 'lapsed' WHERE state = 'held' AND grader = ?", grader);
        });
    }

    private static String newToken() {
        byte[] secret = new byte[20];
        RANDOM.nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }
}
