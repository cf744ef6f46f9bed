package org.octgrader.measurement;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.octgrader.scan.Laterality;

/**
 * What changed in one eye between two scans. Both sets of figures are taken on the retina that was measured in both,
 * with one grid, so they can differ from each scan's own. Immutable.
 *
 * @param eye the eye, where it is known
 * @param alignment how the later scan lies on the earlier
 * @param centre where the grid is centred in the earlier scan
 * @param earlier the figures of the earlier scan
 * @param later the figures of the later scan
 * @param maps the later map less the earlier, laid out as the earlier scan is
 * @param warnings what limits the comparison
 */
public record Change(
        Optional<Laterality> eye,
        Alignment alignment,
        FundusPoint centre,
        Figures earlier,
        Figures later,
        List<EnFaceMap> maps,
        List<String> warnings) {
    /** Copies the lists. */
    public Change {
        maps = List.copyOf(maps);
        warnings = List.copyOf(warnings);
    }

    /** Returns each later figure less the earlier. */
    public Figures difference() {
        return later.minus(earlier);
    }

    /** Returns the change in a year, for scans that were taken this many days apart. */
    public Rates rates(long days) {
        return Rates.of(List.of(
                new Rates.Dated(LocalDate.EPOCH, earlier), new Rates.Dated(LocalDate.EPOCH.plusDays(days), later)));
    }

    @Override
    public String toString() {
        return "The later scan is " + alignment + "\n" + difference()
                + warnings.stream().map(warning -> "\nWarning: " + warning).collect(Collectors.joining());
    }
}
