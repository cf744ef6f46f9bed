package org.octgrader.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.octgrader.grading.Biomarker;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.synthetic.SyntheticRetina;

/** Writes drawn eyes and their labels. Patients take the three kinds of eye in turn. */
final class DrawnSite {
    /** A label that the library does not know. */
    static final String OWN_LABEL = "BARE_PATCH";

    static final Biomarker DRAWN_AS_OWN_LABEL = Biomarker.GA;
    static final int SIZE = 192;

    private static final List<Biomarker> KINDS = List.of(Biomarker.HEALTHY, Biomarker.SRF, DRAWN_AS_OWN_LABEL);
    private static final String HEADER = "image,bscan,patient,HEALTHY,SRF,Bare patch,MNV,MA,NORMAL\n";
    private static final int B_SCANS = 19;

    private DrawnSite() {}

    /** Writes a Topcon volume for each patient. */
    static void topconFiles(Path folder, List<Integer> patients) throws IOException {
        Files.createDirectories(folder);
        for (int patient : patients) {
            Files.write(
                    folder.resolve(patient + ".fds"),
                    TopconFile.fds(eye(patient).volume(B_SCANS, SIZE, SIZE)).toArray());
        }
    }

    /** Returns a table that gives each patient's volume, and its central B-scan, the labels of the matching eye. */
    static String labels(List<Integer> patients, List<Integer> eyes) {
        StringBuilder table = new StringBuilder(HEADER);
        for (int i = 0; i < patients.size(); i++) {
            String image = "scans/" + patients.get(i) + ".fds,";
            String who = ",P" + patients.get(i);
            Biomarker kind = kind(eyes.get(i));
            table.append(
                    image + B_SCANS / 2 + who + bScanLabels(eye(eyes.get(i)).drawnIn(B_SCANS / 2, B_SCANS)));
            table.append(image + who + ",,,," + flag(kind == Biomarker.SRF) + "," + flag(kind == Biomarker.GA) + ","
                    + flag(kind == Biomarker.HEALTHY) + "\n");
        }
        return table.toString();
    }

    /** Returns the first patients, from a number on, who have one of these kinds of eye. */
    static List<Integer> patients(int from, int count, Biomarker... kinds) {
        return IntStream.iterate(from, patient -> patient + 1)
                .filter(patient -> List.of(kinds).contains(kind(patient)))
                .limit(count)
                .boxed()
                .toList();
    }

    private static Biomarker kind(int patient) {
        return KINDS.get(patient % KINDS.size());
    }

    static SyntheticRetina eye(int patient) {
        return kind(patient) == Biomarker.HEALTHY
                ? SyntheticRetina.of(patient)
                : SyntheticRetina.of(patient, kind(patient));
    }

    private static String bScanLabels(Set<Biomarker> drawn) {
        return KINDS.stream().map(label -> flag(drawn.contains(label))).collect(Collectors.joining(",", ",", ",,,\n"));
    }

    private static String flag(boolean present) {
        return present ? "1" : "0";
    }
}
