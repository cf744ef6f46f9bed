package org.octgrader.io.dicom;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.errors.InputException;
import org.octgrader.errors.MissingInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.NoticeCode;

/** Reads DICOM Ophthalmic Tomography: a multi-frame file, or a folder with one frame in each file. */
public final class DicomReader implements ScanReader {
    // The localizer is another file. A flat archive of thousands is not searched for it again for every scan.
    private static final int MAX_FOLDER_TO_SEARCH = 500;

    @Override
    public String format() {
        return "DICOM";
    }

    @Override
    public boolean recognises(ScanSource source) {
        return DicomParser.recognises(source);
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        DicomFile file = DicomParser.parse(source);
        if (file.attributes().has(Tag.DIRECTORY_RECORDS)) {
            throw source.unsupported(
                    "is a DICOMDIR, the index of other files",
                    "Keep that name, and give its path or a ZIP of its folder");
        }
        Optional<String> other = file.otherContent();
        if (other.isPresent()) {
            throw source.unsupported(
                    "is DICOM, but " + other.get() + ", not OCT B-scans", "Give the Ophthalmic Tomography (OPT) file");
        }
        return SeriesPlan.toSeries(plans(source.name(), frames(file), uid -> findBeside(source, uid)));
    }

    /** Returns whether a file is the index of DICOM media, whose name the standard fixes. */
    public static boolean isIndex(ScanSource source) {
        return source.fileName().equalsIgnoreCase("DICOMDIR") && DicomParser.recognises(source);
    }

    /** Returns the path of each file that an index names, as its folders and then its own name. */
    public static List<List<String>> indexedFiles(ScanSource index) {
        List<List<String>> paths = DicomParser.parse(index).attributes().items(Tag.DIRECTORY_RECORDS).stream()
                .filter(record -> record.has(Tag.REFERENCED_FILE) && record.unsigned(Tag.RECORD_IN_USE, 1) != 0)
                .map(record -> Stream.of(record.text(Tag.REFERENCED_FILE).split("[\\\\/]"))
                        .map(String::strip)
                        .toList())
                .distinct()
                .toList();
        if (paths.isEmpty()) {
            throw index.malformed("is a DICOMDIR that names no file");
        }
        return paths;
    }

    /** Finds the series in the files of a folder; a damaged or missing file is left out with a warning. */
    public static List<StoredSeries> openFolder(String folder, List<ScanSource> sources, List<InputException> missing) {
        List<DicomFrame> frames = new ArrayList<>();
        Map<String, DicomFile> photographs = new LinkedHashMap<>();
        Set<String> instances = new HashSet<>();
        List<InputException> failures = new ArrayList<>(missing);
        for (ScanSource source : sources) {
            try {
                DicomFile file = DicomParser.parse(source);
                String uid = file.attributes().text(Tag.SOP_INSTANCE);
                if (file.isPhotograph()) {
                    photographs.put(uid, file);
                } else if (file.otherContent().isEmpty()) {
                    List<DicomFrame> own = file.statesOct() ? frames(file) : framesIfReadable(file);
                    // Archives often hold a copy of a file. Scripts reuse UIDs, so the number must match too.
                    if (uid.isEmpty()
                            || own.isEmpty()
                            || instances.add(uid + " " + own.get(0).instanceNumber())) {
                        frames.addAll(own);
                    }
                }
            } catch (InputException e) {
                failures.add(e);
            }
        }
        // Beside the B-scans of a study, its secondary captures are screenshots and printouts.
        Set<String> studiesWithOct = frames.stream()
                .filter(frame -> frame.file().statesOct())
                .map(frame -> frame.file().attributes().text(Tag.STUDY_INSTANCE))
                .collect(Collectors.toSet());
        frames.removeIf(frame -> !frame.file().statesOct()
                && studiesWithOct.contains(frame.file().attributes().text(Tag.STUDY_INSTANCE)));
        if (frames.isEmpty() && !failures.isEmpty()) {
            throw failures.get(0);
        }
        Map<String, DicomFile> unused = new LinkedHashMap<>(photographs);
        List<SeriesPlan> plans = new ArrayList<>(plans(folder, frames, uid -> {
            unused.remove(uid);
            return Optional.ofNullable(photographs.get(uid));
        }));
        if (!failures.isEmpty()) {
            plans.forEach(plan -> plan.warn(
                    NoticeCode.FILE_DAMAGED,
                    failures.size() + " files of the folder could not be read, so B-scans may be missing: one "
                            + failures.get(0).problem()));
        }
        for (DicomFile photograph : unused.values()) {
            SeriesPlan plan = SeriesPlan.ofPhotographs(photograph.source());
            plan.addPhotograph(() -> DicomGreyLevels.photograph(photograph));
            plans.add(plan);
        }
        return SeriesPlan.toSeries(plans);
    }

    // A screenshot that cannot be read is no sign that B-scans are missing.
    private static List<DicomFrame> framesIfReadable(DicomFile capture) {
        try {
            return frames(capture);
        } catch (UnsupportedInputException e) {
            return List.of();
        }
    }

    private static List<DicomFrame> frames(DicomFile file) {
        DicomPixels pixels = new DicomPixels(file);
        List<DicomFrame> frames = IntStream.range(0, pixels.present())
                .mapToObj(index -> new DicomFrame(file, pixels, index))
                .filter(frame -> !frame.isEnFace())
                .toList();
        if (frames.isEmpty()) {
            throw file.source().unsupported("holds en face frames, not B-scans", "Export the B-scans of the volume");
        }
        return frames;
    }

    private static List<SeriesPlan> plans(
            String name, List<DicomFrame> frames, Function<String, Optional<DicomFile>> photographByUid) {
        return frames.stream()
                .collect(Collectors.groupingBy(DicomReader::volumeOf, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(members -> new DicomSeries(members).plan(name, photographByUid))
                .toList();
    }

    // A multi-frame file is a volume of its own, unless it says that it is part of one.
    private static List<Object> volumeOf(DicomFrame frame) {
        DicomFile file = frame.file();
        DataSet attributes = file.attributes();
        String concatenation = attributes.text(Tag.CONCATENATION);
        return List.of(
                file.statedFrames() > 1 && concatenation.isEmpty() ? file.source() : concatenation,
                attributes.text(Tag.PATIENT_ID),
                attributes.text(Tag.SERIES_INSTANCE),
                DicomExam.eye(frame),
                file.width(),
                file.height());
    }

    private static Optional<DicomFile> findBeside(ScanSource source, String uid) {
        try {
            List<String> names = source.siblingNames();
            return names.stream()
                    .filter(name -> names.size() <= MAX_FOLDER_TO_SEARCH || name.contains(uid))
                    .flatMap(name -> photographIn(source, name).stream())
                    .filter(file -> file.attributes().text(Tag.SOP_INSTANCE).equals(uid))
                    .findFirst();
        } catch (MissingInputException e) {
            return Optional.empty();
        }
    }

    private static Optional<DicomFile> photographIn(ScanSource beside, String name) {
        try {
            return beside.sibling(name)
                    .filter(DicomParser::recognises)
                    .map(DicomParser::parse)
                    .filter(DicomFile::isPhotograph);
        } catch (InputException e) {
            // A damaged neighbour is no fault of the file that was asked for.
            return Optional.empty();
        }
    }
}
