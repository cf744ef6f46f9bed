package org.octgrader.io.heidelberg;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.codec.Pictures;
import org.octgrader.io.decode.ScanGeometry;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.decode.ToneTables;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.Patient;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.Spacing;

/** One series of a HEYEX XML export. Its pictures are aligned and display-mapped already. */
record HeyexXmlSeries(ScanSource source, XmlNode patient, XmlNode study, XmlNode series) {
    private static final String CONTEXT = "OphthalmicAcquisitionContext";
    private static final Pattern BLANKS = Pattern.compile("\\s+");
    private static final double DEVICE_DEPTH_MM = 0.00387167;

    List<SeriesPlan> plans() {
        return SizeGroups.plans(
                source,
                images("OCT"),
                image -> List.of(image.integer(CONTEXT, "Width"), image.integer(CONTEXT, "Height")),
                this::plan,
                images("LOCALIZER").stream().map(this::photograph).toList());
    }

    private Supplier<Photograph> photograph(XmlNode image) {
        return () -> Pictures.first(file(image)).decode().toPhotograph();
    }

    private List<XmlNode> images(String type) {
        return series.all("Image").stream()
                .filter(image -> image.textAt("ImageType", "Type").equals(type))
                .toList();
    }

    private SeriesPlan plan(List<XmlNode> images) {
        XmlNode first = images.get(0);
        int width = first.integer(CONTEXT, "Width");
        int height = first.integer(CONTEXT, "Height");
        SeriesPlan plan = new SeriesPlan(source, width, height);
        describe(plan, first);
        Map<Integer, ScanPath> paths = new HashMap<>();
        for (int index = 0; index < images.size(); index++) {
            int number = index;
            path(images.get(index).at(CONTEXT)).ifPresent(path -> paths.put(number, path));
        }
        ScanGeometry geometry = ScanGeometry.of(paths);
        geometry.applyTo(plan, null);
        Distance across = Stated.distance(geometry.step(), Distance.Origin.DERIVED);
        for (int index = 0; index < images.size(); index++) {
            XmlNode context = images.get(index).at(CONTEXT);
            plan.addFrame(index, new Spacing(along(context, paths.get(index)), depth(context), across));
        }
        XmlNode localizer =
                images("LOCALIZER").stream().findFirst().orElse(series).at(CONTEXT);
        plan.details().focusDioptres(Spectralis.focus(localizer.number("Focus")));
        plan.decoder(reading -> {
            IntFunction<BScan.Builder> pixels = reading.toned(
                    images.size(),
                    index -> {
                        ScanSource file = file(images.get(index));
                        return Pictures.first(file)
                                .decode()
                                .toBScan(file, reading)
                                .requireSize(file, width, height);
                    },
                    ToneTables::forDisplayValues);
            return index -> withBoundaries(pixels.apply(index), images.get(index), width)
                    .vendorQuality(images.get(index).number(CONTEXT, "ImageQuality"))
                    .path(ScanGeometry.inPixels(
                            paths.get(index), localizer.number("ScaleX"), localizer.number("ScaleY")));
        });
        return plan;
    }

    private void describe(SeriesPlan plan, XmlNode image) {
        Spectralis.describeDevice(plan, series.textAt("GeneralEquipment", "ManufacturerModelName"));
        // The date under ReferenceSeries is that of the baseline, and is not to be taken.
        LocalDate ownDate = date(series.at("ExamDate"));
        XmlNode clock = image.at("AcquisitionTime", "Time");
        double seconds = clock.number("Second");
        Laterality eye = Stated.eye(series.textAt("Laterality"));
        plan.details()
                .laterality(eye == null ? Stated.eye(image.textAt("Laterality")) : eye)
                .region(Spectralis.region(series.textAt("ExaminedStructure")))
                .acquisitionTime(Stated.time(
                        ownDate == null ? date(study.at("StudyDate")) : ownDate,
                        clock.integer("Hour"),
                        clock.integer("Minute"),
                        Double.isNaN(seconds) ? 0 : seconds,
                        Stated.offset(clock.number("UTCBias"))))
                .patient(Patient.of(
                        patient.textAt("PatientID"),
                        patient.textAt("FirstNames"),
                        patient.textAt("LastName"),
                        date(patient.at("Birthdate")),
                        Stated.sex(patient.textAt("Sex"))));
    }

    private static @Nullable LocalDate date(XmlNode owner) {
        XmlNode date = owner.at("Date");
        return Stated.date(date.integer("Year"), date.integer("Month"), date.integer("Day"));
    }

    private static Optional<ScanPath> path(XmlNode context) {
        boolean circle = context.all("End").isEmpty();
        XmlNode start = context.at("Start", "Coord");
        XmlNode other = context.at(circle ? "Center" : "End", "Coord");
        return ScanGeometry.path(circle, start.number("X"), start.number("Y"), other.number("X"), other.number("Y"));
    }

    // Scales are often rounded to four decimals, and then the length of the line is the finer measure.
    private static Distance along(XmlNode context, @Nullable ScanPath path) {
        double stated = context.number("ScaleX");
        double measured = path == null ? Double.NaN : path.length() / context.number("Width");
        boolean refines =
                Math.abs(measured - stated) <= 5e-5 && context.textAt("ScaleX").length() <= "0.0000".length();
        return refines || Double.isNaN(stated)
                ? Stated.distance(measured, Distance.Origin.DERIVED)
                : Stated.distance(stated, Distance.Origin.STORED);
    }

    private static Distance depth(XmlNode context) {
        return context.textAt("ScaleY").equals("0.0039")
                ? Distance.ofMillimetres(DEVICE_DEPTH_MM, Distance.Origin.DERIVED)
                : Stated.distance(context.number("ScaleY"), Distance.Origin.STORED);
    }

    // The address is a path on the exporting computer. Only its last part is used, and only in the folder of the XML.
    private ScanSource file(XmlNode image) {
        String address = image.textAt("ImageData", "ExamURL");
        String name = address.substring(Math.max(address.lastIndexOf('/'), address.lastIndexOf('\\')) + 1);
        return source.sibling(name)
                .orElseThrow(() -> new MissingInputException(
                        source.name(),
                        "refers to a picture that is not in its folder",
                        "Keep the exported pictures beside the XML file, and read it from its path"));
    }

    private static BScan.Builder withBoundaries(BScan.Builder bScan, XmlNode image, int width) {
        for (XmlNode line : image.at("Segmentation").all("SegLine")) {
            double[] values = BLANKS.splitAsStream(line.textAt("Array"))
                    .mapToDouble(Stated::number)
                    .toArray();
            if (values.length == width) {
                float[] rows = new float[width];
                for (int x = 0; x < width; x++) {
                    rows[x] = (float) values[x];
                }
                Stated.addBoundary(bScan, line.textAt("Name"), line.textAt("Name"), rows);
            }
        }
        return bScan;
    }
}
