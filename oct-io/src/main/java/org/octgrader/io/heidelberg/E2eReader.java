package org.octgrader.io.heidelberg;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.NoticeCode;

/** Reads Heidelberg .e2e exports, and the .sdb files of a HEYEX database with the .edb and .pdb beside them. */
public final class E2eReader implements ScanReader {
    @Override
    public String format() {
        return "Heidelberg E2E";
    }

    @Override
    public boolean recognises(ScanSource source) {
        String head = source.head(E2eContainer.MULTI_VOLUME_MAGIC.length());
        return head.startsWith(E2eContainer.MAGIC) || head.equals(E2eContainer.MULTI_VOLUME_MAGIC);
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        E2eContainer container = new E2eContainer(source);
        List<String> warnings = new ArrayList<>();
        List<E2eRecord.Ids> allSeries = Stream.concat(container.records().stream(), container.lost().stream())
                .filter(record -> record.type() == E2eRecord.IMAGE || record.type() == E2eRecord.B_SCAN_INFO)
                .map(E2eRecord::ids)
                .distinct()
                .sorted(Comparator.comparingInt(E2eRecord.Ids::patient)
                        .thenComparingInt(E2eRecord.Ids::study)
                        .thenComparingInt(E2eRecord.Ids::series))
                .toList();
        E2eIndex index = new E2eIndex();
        for (ScanSource companion : companions(source, allSeries)) {
            E2eContainer other = companion.whileOpen(() -> new E2eContainer(companion));
            index.addAll(other.records());
            other.warnings().forEach(warning -> warnings.add("in the patient or study file, " + warning));
        }
        index.addAll(container.records());

        Map<E2eRecord.Ids, List<E2eRecord>> lost =
                container.lost().stream().collect(Collectors.groupingBy(E2eRecord::ids));
        List<SeriesPlan> plans = new ArrayList<>();
        int unreadable = 0;
        boolean anyBScans = false;
        for (E2eRecord.Ids ids : allSeries) {
            E2eSeries series = new E2eSeries(source, index, ids, lost.getOrDefault(ids, List.of()));
            plans.addAll(series.plans());
            anyBScans |= series.hasBScans();
            unreadable += !series.hasBScans() && series.announcedBScans() > 0 ? 1 : 0;
        }
        if (!anyBScans
                && (unreadable > 0
                        || !warnings.isEmpty()
                        || !container.warnings().isEmpty())) {
            throw source.malformed("is cut short or damaged, and no B-scan could be recovered");
        }
        if (unreadable > 0) {
            warnings.add(unreadable + " other series of the file lost all B-scans");
        }
        plans.forEach(plan -> {
            // A search also finds records that were deleted or replaced, and may miss the one that names the region.
            container.warnings().forEach(damage -> plan.warn(NoticeCode.FILE_DAMAGED, damage));
            warnings.forEach(warning -> plan.warn(NoticeCode.DETAIL_UNUSABLE, warning));
        });
        return SeriesPlan.toSeries(plans);
    }

    private static List<ScanSource> companions(ScanSource source, List<E2eRecord.Ids> allSeries) {
        if (!isDatabaseSeries(source) || allSeries.isEmpty()) {
            return List.of();
        }
        E2eRecord.Ids ids = allSeries.get(0);
        return Stream.of(
                        String.format(Locale.ROOT, "%08d.pdb", ids.patient()),
                        String.format(Locale.ROOT, "%08d.edb", ids.study()))
                .flatMap(name -> source.sibling(name).stream())
                .toList();
    }

    /** Returns whether a file is named as one series of a HEYEX database folder. */
    public static boolean isDatabaseSeries(ScanSource source) {
        return source.fileName().toLowerCase(Locale.ROOT).endsWith(".sdb");
    }
}
