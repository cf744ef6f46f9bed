package org.octgrader.eval.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.octgrader.labels.ImageKey;
import org.octgrader.labels.LabelRow;
import org.octgrader.labels.LabelTable;

/** Tables for tests, since this module reads no files. */
public final class Tables {
    private Tables() {}

    /** Takes lines of comma-separated cells. Columns named in upper case are labels. */
    public static LabelTable table(String source, String... lines) {
        List<String> header = List.of(lines[0].split(",", -1));
        List<String> labels = header.stream()
                .filter(name -> name.equals(name.toUpperCase(Locale.ROOT)))
                .toList();
        List<LabelRow> rows = new ArrayList<>();
        for (int line = 1; line < lines.length; line++) {
            Map<String, String> cells = new HashMap<>();
            String[] parts = lines[line].split(",", -1);
            IntStream.range(0, parts.length)
                    .filter(i -> !parts[i].isEmpty())
                    .forEach(i -> cells.put(header.get(i), parts[i]));
            Map<String, Double> values = new HashMap<>();
            labels.stream()
                    .filter(cells::containsKey)
                    .forEach(label -> values.put(label, Double.valueOf(cells.remove(label))));
            rows.add(new LabelRow(
                    line + 1,
                    new ImageKey(cells.remove("image"), index(cells.remove("series")), index(cells.remove("bscan"))),
                    Optional.ofNullable(cells.remove("patient")),
                    OptionalInt.empty(),
                    Optional.ofNullable(cells.remove("grader")),
                    values,
                    cells));
        }
        return new LabelTable(source, labels, rows);
    }

    /** Returns noisy graders of all 11 biomarkers, with 49 images to a patient. */
    static LabelTable panel(int images, int graders, long seed) {
        Random random = new Random(seed);
        List<String> lines =
                new ArrayList<>(List.of("image,patient,grader," + String.join(",", TableLevel.BIOMARKERS)));
        for (int image = 0; image < images; image++) {
            double[] truth = random.doubles(TableLevel.BIOMARKERS.size()).toArray();
            for (int grader = 0; grader < graders; grader++) {
                StringBuilder line = new StringBuilder(image + ".png," + image / 49 + ",grader " + grader);
                for (double value : truth) {
                    line.append((value < 0.2) != (random.nextDouble() < 0.08) ? ",1" : ",0");
                }
                lines.add(line.toString());
            }
        }
        return table("panel", lines.toArray(String[]::new));
    }

    private static OptionalInt index(String cell) {
        return cell == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(cell));
    }
}
