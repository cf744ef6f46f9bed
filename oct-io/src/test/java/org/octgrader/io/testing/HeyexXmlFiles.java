package org.octgrader.io.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import org.octgrader.io.decode.Fields;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;

/** Writes HEYEX XML exports as the viewer does: in Windows-1252, with no declaration, the pictures beside. */
public final class HeyexXmlFiles {
    private HeyexXmlFiles() {}

    /** Writes a series for each volume, all of the patient of the first, and returns the XML file. */
    public static Path write(Path folder, OctVolume... volumes) throws IOException {
        StringBuilder series = new StringBuilder();
        for (int number = 0; number < volumes.length; number++) {
            OctVolume volume = volumes[number];
            double[] mm = TestScans.millimetres(volume);
            series.append("<Series>")
                    .append(tag("Laterality", TestScans.side(volume)))
                    .append(tag("ReferenceSeries", date("ExamDate", LocalDate.of(2001, 1, 1))));
            for (int index = 0; index < volume.bScans().size(); index++) {
                // Names fall as the B-scans go on, so that sorting by them would show.
                String name = String.format(Locale.ROOT, "%X%04X.tif", number, 9999 - index);
                Files.write(
                        folder.resolve(name),
                        TestScans.encode(
                                TestScans.buffered(volume.bScans().get(index).image()), "tiff"));
                double y = 7 - index * mm[2];
                series.append(tag(
                                "Image",
                                tag("ImageType", tag("Type", "OCT"))
                                        + tag(
                                                "AcquisitionTime",
                                                tag("Time", tag("Hour", 9) + tag("Minute", 26) + tag("Second", 53)))
                                        + tag(
                                                "OphthalmicAcquisitionContext",
                                                tag("Width", volume.width())
                                                        + tag("Height", volume.height())
                                                        + tag("ScaleX", mm[0])
                                                        + tag("ScaleY", mm[1])
                                                        + point("Start", 1, y)
                                                        + point("End", 1 + volume.width() * mm[0], y))
                                        + tag("ImageData", tag("ExamURL", "file:///C:\\export\\" + name))))
                        .append('\n');
            }
            series.append("</Series>");
        }
        Patient patient = TestScans.patient(volumes[0]);
        String person = tag("PatientID", patient.id().orElse(""))
                + tag("FirstNames", patient.givenName().orElse(""))
                + tag("LastName", patient.familyName().orElse(""))
                + tag("Sex", TestScans.sex(volumes[0]))
                + patient.birthDate().map(born -> date("Birthdate", born)).orElse("");
        String study = TestScans.time(volumes[0])
                        .map(time -> date("StudyDate", time.toLocalDate()))
                        .orElse("")
                + series;
        return Files.writeString(
                folder.resolve("export.xml"),
                tag("HEDX", tag("BODY", tag("Patient", person + tag("Study", study)))),
                Fields.WINDOWS_1252);
    }

    private static String tag(String name, Object content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }

    private static String point(String name, double x, double y) {
        return tag(name, tag("Coord", tag("X", x) + tag("Y", y)));
    }

    private static String date(String name, LocalDate date) {
        return tag(
                name,
                tag(
                        "Date",
                        tag("Year", date.getYear())
                                + tag("Month", date.getMonthValue())
                                + tag("Day", date.getDayOfMonth())));
    }
}
