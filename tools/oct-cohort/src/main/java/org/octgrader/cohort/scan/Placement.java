package org.octgrader.cohort.scan;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.octgrader.scan.Laterality;

/**
 * Where a scan belongs, going by its file and the manifest. Immutable.
 *
 * @param subject what is known; a detail that is in dispute is unknown
 * @param obstacles why it is in no timeline, in words; none where patient, eye and date are all known and credible
 * @param manifestRow the first line of the manifest that speaks of it, if any does
 */
public record Placement(Subject subject, List<String> obstacles, OptionalInt manifestRow) {
    // The first OCT picture of a retina was published in this year.
    private static final int FIRST_YEAR_OF_OCT = 1991;

    /** What a row of the manifest says of one series of a file, or of all. */
    public record Listing(int line, OptionalInt series, Subject subject, boolean brokenId) {}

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
     * never changed that way, so a difference there is an error in one of the two. So is a date with day and month swapped.
     *
     * @param series its number in its file
     * @param stated what the file says of it
     * @param file what the file says of each of its series
     * @param listings the manifest's rows for the file
     */
    public static Placement of(int series, Subject stated, List<Subject> file, List<Listing> listings) {
        List<Listing> own = rows(listings, OptionalInt.of(series));
        List<Listing> rows = own.isEmpty() ? rows(listings, OptionalInt.empty()) : own;
        List<String> obstacles = new ArrayList<>();
        Sources sources = new Sources(
                stated,
                own.isEmpty() ? file : List.of(stated),
                rows.stream().map(Listing::subject).toList(),
                obstacles);
        Optional<String> patient = Optional.empty();
        if (rows.stream().anyMatch(Listing::brokenId)) {
            obstacles.add("the manifest has a spreadsheet's error in place of the patient id");
        } else {
            patient = sources.settle("patient", Subject::patient, true);
        }
        Optional<Laterality> eye = sources.settle("eye", Subject::eye, false);
        Optional<LocalDate> date = sources.settle("date", Subject::date, true);
        date.flatMap(day -> faultOf(day, stated.date())).ifPresent(obstacles::add);
        // The date of birth stays the file's under any id, since it is what shows that one id covers two people.
        return new Placement(
                new Subject(patient, stated.birth(), eye, date),
                obstacles,
                rows.stream().mapToInt(Listing::line).min());
    }

    private static Optional<String> faultOf(LocalDate date, Optional<LocalDate> inFile) {
        if (date.getYear() < FIRST_YEAR_OF_OCT) {
            return Optional.of("the date is from before there was OCT");
        }
        // This offset gives the latest date that it is anywhere on earth.
        if (date.isAfter(LocalDate.now(ZoneOffset.MAX))) {
            return Optional.of("the date is in the future");
        }
        return inFile.filter(own -> !own.equals(date)
                        && own.getYear() == date.getYear()
                        && own.getMonthValue() == date.getDayOfMonth()
                        && own.getDayOfMonth() == date.getMonthValue())
                .map(own -> "the manifest has the file's date with day and month swapped");
    }

    private static List<Listing> rows(List<Listing> listings, OptionalInt series) {
        return listings.stream()
                .filter(listing -> listing.series().equals(series))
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
