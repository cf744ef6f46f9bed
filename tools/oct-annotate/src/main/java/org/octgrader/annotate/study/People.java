package org.octgrader.annotate.study;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.storage.Database;
import org.octgrader.annotate.storage.Refusal;
import org.octgrader.annotate.storage.Settings;

/** The coordinator and the graders, each known by the secret token in their link. Thread-safe. */
public final class People {
    private static final String COORDINATOR = "coordinator_token";
    private static final int LONGEST_NAME = 60;
    // What a label table's reader would strip, so that two names here are never one there.
    private static final Pattern BLANKS = Pattern.compile("[\\p{Z}\\p{Cc}\\u200B\\uFEFF]+");
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Someone with a link. The coordinator is a senior grader whose {@code id} is no grader's. */
    public record Person(int id, String name, Role role) {
        private static final Person COORDINATOR = new Person(0, "Coordinator", Role.SENIOR);

        /** Returns the id, or null for the coordinator. */
        public @Nullable Integer graderId() {
            return equals(COORDINATOR) ? null : id;
        }
    }

    private final Database database;
    private final String coordinatorToken;

    public People(Database database, Settings settings, boolean newCoordinatorLink) {
        this.database = database;
        coordinatorToken =
                settings.get(COORDINATOR).filter(kept -> !newCoordinatorLink).orElseGet(People::newToken);
        settings.set(COORDINATOR, coordinatorToken);
    }

    public String coordinatorToken() {
        return coordinatorToken;
    }

    public boolean isCoordinator(String token) {
        return MessageDigest.isEqual(
                token.getBytes(StandardCharsets.UTF_8), coordinatorToken.getBytes(StandardCharsets.UTF_8));
    }

    /** Returns whose link has this token. */
    public Optional<Person> withToken(String token) {
        return isCoordinator(token)
                ? Optional.of(Person.COORDINATOR)
                : database.list(Person.class, "SELECT id, name, role FROM grader WHERE token = ?", token).stream()
                        .findFirst();
    }

    public void add(String name, Role role) {
        database.run(sql -> {
            List<Person> others = allBut(Person.COORDINATOR.id());
            if (others.size() == Settings.MAX_GRADERS) {
                throw Refusal.invalid("A study has at most " + Settings.MAX_GRADERS + " graders.");
            }
            sql.execute(
                    "INSERT INTO grader (name, role, token) VALUES (?, ?, ?)",
                    checkedName(name, others),
                    role,
                    newToken());
        });
    }

    /** Changes a grader's name, in their earlier grades too. */
    public void rename(int grader, String name) {
        database.run(sql ->
                sql.execute("UPDATE grader SET name = ? WHERE id = ?", checkedName(name, allBut(grader)), grader));
    }

    /** Changes what a grader does from now on, and frees what they held. Their grades stay what they were. */
    public void setRole(int grader, Role role) {
        database.run(sql -> {
            if (role != Role.SENIOR
                    && database.number("SELECT count(*) FROM grader WHERE id = ? AND role = 'SENIOR'", grader) > 0) {
                throw Refusal.invalid(
                        "A senior grader may have seen the others' answers, and so cannot grade on their own again.");
            }
            sql.execute("UPDATE grader SET role = ? WHERE id = ?", role, grader);
            release(grader);
        });
    }

    public void replaceLink(int grader) {
        database.update("UPDATE grader SET token = ? WHERE id = ?", newToken(), grader);
    }

    /** Ends a grader's access and frees what they held. Their grades stay. */
    public void revokeLink(int grader) {
        database.run(sql -> {
            sql.execute("UPDATE grader SET token = NULL WHERE id = ?", grader);
            release(grader);
        });
    }

    private void release(int grader) {
        database.update("UPDATE task SET state = 'lapsed' WHERE state = 'held' AND grader = ?", grader);
    }

    /** Returns a name as it is stored, and refuses one that a label table could not tell from another grader's. */
    private static String checkedName(String typedName, List<Person> others) {
        String name = BLANKS.matcher(Normalizer.normalize(typedName, Normalizer.Form.NFC))
                .replaceAll(" ")
                .strip();
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            throw Refusal.invalid("A name has 1 to " + LONGEST_NAME + " characters.");
        }
        if (others.stream().anyMatch(other -> withoutStop(other.name()).equalsIgnoreCase(withoutStop(name)))) {
            throw Refusal.invalid("There is already a grader of that name. Choose another.");
        }
        return name;
    }

    // A grader study takes "J.S." and "J.S" for one grader.
    private static String withoutStop(String name) {
        return name.replaceFirst("\\.$", "");
    }

    private List<Person> allBut(int grader) {
        return database.list(Person.class, "SELECT id, name, role FROM grader WHERE id != ?", grader);
    }

    private static String newToken() {
        byte[] secret = new byte[20];
        RANDOM.nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }
}
