package org.octgrader.cohort.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Where a scan belongs, going by its file and the manifest. Immutable.
 *
 * @param subject what is known; a detail that is in dispute is unknown
 * @param obstacles why it is in no timeline, in words; none where patient, eye and date are all known
 */
public record Placement(Subject subject, List<String> obstacles) {
    /** What a row of the manifest says of one series of a file, or of all. */
    public record Listing(OptionalInt series, Subject subject) {}

    /** Copies the list. */
    public Placement {
        obstacles = List.copyOf(obstacles);
    }

    /** Places a scan by what its file says. */
    public static Placement of(Subject stated) {
        return of(0, stated, List.of(stated), List.of());
    }

    /**
     * Places a scan. The manifest's patient and date replace the file's, which anonymising often changes. An eye is
     * never changed that way, so a difference there is an error in one of the two.
     *
     * @param series its number in its file
     * @param stated what the file says of it
     * @param file what the file says of each of its series
     * @param listings the manifest's rows for the file
     */
    public static Placement of(int series, Subject stated, List<Subject> file, List<Listing> listings) {
        List<Subject> own = rows(listings, OptionalInt.of(series));
        Sources sources = own.isEmpty()
                ? new Sources(stated, file, rows(listings, OptionalInt.empty()), new ArrayList<>())
                : new Sources(stated, List.of(stated), own, new ArrayList<>());
        Optional<String> patient = sources.settle("patient", Subject::patient, true);
        Subject subject = new Subject(
                patient,
                patient.equals(stated.patient()) ? stated.birth() : Optional.empty(),
                sources.settle("eye", Subject::eye, false),
                sources.settle("date", Subject::date, true));
        return new Placement(subject, sources.obstacles());
    }

    private static List<Subject> rows(List<Listing> listings, OptionalInt series) {
        return listings.stream()
                .filter(listing -> listing.series().equals(series))
                .map(Listing::subject)
                .toList();
    }

    /** The rows that speak of a scan, and all the series that they speak of. */
    private record Sources(Subject stated, List<Subject> covered, List<Subject> rows, List<String> obstacles) {
        <T> Optional<T> settle(String detail, Function<Subject, Optional<T>> read, boolean replaceable) {
            Optional<T> own = read.apply(stated);
            List<T> listed = distinct(rows, read);
            // One row cannot describe a file with both eyes or several visits; its series know better.
            boolean several = distinct(covered, read).size() > 1;
            if (listed.isEmpty() || several) {
                if (own.isEmpty()) {
                    obstacles.add("no " + detail);
                }
                return own;
            }
            if (listed.size() == 1 && (replaceable || own.isEmpty() || own.get().equals(listed.get(0)))) {
                return Optional.of(listed.get(0));
            }
            obstacles.add(
                    listed.size() > 1
                            ? "the manifest gives more than one " + detail
                            : "the manifest and the file differ on the " + detail);
            return Optional.empty();
        }

        private static <T> List<T> distinct(List<Subject> subjects, Function<Subject, Optional<T>> read) {
            return subjects.stream()
                    .map(read)
                    .flatMap(Optional::stream)
                    .distinct()
                    .toList();
        }
    }
}
