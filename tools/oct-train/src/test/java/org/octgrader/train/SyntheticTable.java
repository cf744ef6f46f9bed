package org.octgrader.train;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.octgrader.grading.Biomarker;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;
import org.octgrader.testing.Pictures;

/** Writes drawn retinas and their label table. Patients take the given lesions in turn, and the folds in turn after that. */
final class SyntheticTable {
    private static final String HEADER = "image,bscan,patient,fold,"
            + Biomarker.ALL.stream().map(Enum::name).collect(Collectors.joining(",")) + ",MNV,MA,NORMAL\n";

    private SyntheticTable() {}

    /** With more than one B-scan, each patient has a folder, a row for the volume, and a row for its central B-scan. */
    static Path write(Path folder, int patients, int bScans, Biomarker... lesions) throws IOException {
        StringBuilder table = new StringBuilder(HEADER);
        for (int patient = 0; patient < patients; patient++) {
            Biomarker lesion = lesions[patient % lesions.length];
            SyntheticRetina eye =
                    lesion == Biomarker.HEALTHY ? SyntheticRetina.of(patient) : SyntheticRetina.of(patient, lesion);
            OctVolume volume = eye.volume(bScans, 192, 192);
            for (int i = 0; i < bScans; i++) {
                Pictures.save(volume.bScans().get(i).image(), folder.resolve("eye" + patient + "/" + i + ".png"));
            }
            String who = ",P" + patient + "," + patient / lesions.length % 2 + ",";
            Set<Biomarker> drawn = eye.drawnIn(bScans / 2, bScans);
            String labels = Biomarker.ALL.stream()
                    .map(label -> flag(drawn.contains(label)))
                    .collect(Collectors.joining(","));
            table.append("eye" + patient + "," + bScans / 2 + who + labels + ",,,\n");
            if (bScans > 1) {
                table.append("eye" + patient + "," + who + ",,,," + flag(lesion == Biomarker.DRUSEN) + ",,,,,,,"
                        + flag(lesion == Biomarker.SRF) + "," + flag(lesion == Biomarker.GA) + ","
                        + flag(lesion == Biomarker.HEALTHY) + "\n");
            }
        }
        return Files.writeString(folder.resolve("labels.csv"), table);
    }

    private static String flag(boolean present) {
        return present ? "1" : "0";
    }
}
