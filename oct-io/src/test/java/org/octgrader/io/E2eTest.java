package org.octgrader.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.Packer;
import org.octgrader.io.testing.TestScans;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Boundary;
import org.octgrader.scan.Distance;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;
import org.octgrader.scan.Patient;
import org.octgrader.scan.Photograph;
import org.octgrader.scan.ScanDetails;
import org.octgrader.scan.ScanPath;
import org.octgrader.scan.ScanPattern;
import org.octgrader.scan.SeriesInfo;
import org.octgrader.scan.Spacing;

/** Each fault here is one that users of other E2E readers have reported, or one of its kind. */
class E2eTest {
    private final E2eFile file = new E2eFile().addVolume(1, 1, Scans.VOLUME);

    private OctVolume read() {
        return Scans.read(file.toArray());
    }

    private E2eFile addToSeries(int slice, int type, Packer payload) {
        return file.add(1, 1, 1, slice, type, payload);
    }

    private int entryOf(int slice, int type) {
        return 88
                + 52
                + 44
                        * IntStream.range(0, file.entries().size())
                                .filter(i -> file.entries().get(i).slice() == slice
                                        && file.entries().get(i).type() == type)
                                .findFirst()
                                .orElseThrow();
    }

    @Test
    void keepsALoneBScanWhateverItsSliceNumber() {
        E2eFile lone = new E2eFile().addVolume(1, 1, TestScans.volume(1, 52, 44));
        lone.entries()
                .replaceAll(entry ->
                        entry.slice() < 0 ? entry : new E2eFile.Entry(1, 1, 1, 2, entry.type(), entry.payload()));

        OctVolume volume = Scans.read(lone.toArray());

        assertThat(volume.bScans()).hasSize(1);
        assertThat(volume.pattern()).contains(ScanPattern.LINE);
        assertThat(volume.warnings()).isEmpty();
    }

    @Test
    void sortsSlicesAndReportsAGapWithoutStretchingTheSpacing() {
        file.entries().removeIf(entry -> entry.slice() == 4);
        Collections.reverse(file.entries());

        OctVolume volume = read();

        assertThat(volume.bScans())
                .map(bScan -> bScan.numberInFile().orElseThrow())
                .containsExactly(0, 1, 3, 4);
        assertThat(volume.lostBScans()).isOne();
        assertThat(Scans.millimetres(volume.spacing().bScan())).isCloseTo(0.12, within(1e-6));
    }

    @Test
    void shiftsEveryOffsetBehindTheMultiVolumePrefix() {
        OctVolume volume = Scans.read(new Packer(64)
                .text("E2EMultipleVolumeFile")
                .at(64)
                .put(file.toArray())
                .toArray());

        assertThat(TestScans.images(volume)).isEqualTo(Scans.IMAGES);
        assertThat(volume.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {-5, 9000})
    void findsARecordWhoseEntryPointsPastTheEndOrIntoPixels(int offset) {
        OctVolume volume = Scans.read(Packer.of(file.toArray())
                .at(entryOf(2, E2eFile.IMAGE) + 4)
                .i32(offset)
                .toArray());

        assertThat(TestScans.images(volume)).isEqualTo(Scans.IMAGES);
        assertThat(volume.warnings()).singleElement().asString().contains("directory entries are damaged");
    }

    @ParameterizedTest
    @CsvSource({"76, 123456789", "88, 0", "132, 88"})
    void recoversFromADirectoryThatIsLostOrLoops(int position, int value) {
        OctVolume volume =
                Scans.read(Packer.of(file.toArray()).at(position).i32(value).toArray());

        assertThat(TestScans.images(volume)).isEqualTo(Scans.IMAGES);
        assertThat(volume.warnings()).singleElement().asString().contains("directory is damaged");
    }

    @Test
    void followsAChainOfDirectories() {
        assertThat(Scans.read(E2eFile.write(TestScans.volume(400, 4, 4))).bScans())
                .hasSize(400);
    }

    @Test
    void checksAnImageAgainstItsRecordAndItsPixelType() {
        file.payloads(E2eFile.IMAGE).get(2).at(12).i32(5000, 5000);
        addToSeries(-1, E2eFile.IMAGE, E2eFile.image(Scans.IMAGES.get(0)).at(6).u8(0x77));
        addToSeries(-1, 0x40002710, E2eFile.image(Scans.IMAGES.get(0)));

        assertThat(read().bScans()).hasSize(4);
        assertThat(read().lostBScans()).isOne();
        assertThat(Scans.open(file.toArray()).photographs()).hasSize(1);
    }

    @Test
    void warnsOfPixelsThatFailTheirChecksum() {
        byte[] bytes = file.toArray();
        bytes[bytes.length - 1000] ^= 1;

        assertThat(Scans.read(bytes).doubts()).singleElement().asString().contains("checksum");
    }

    @Test
    void carriesNothingOverFromAnotherSeriesOrPatient() {
        ScanDetails other = ScanDetails.builder()
                .laterality(Laterality.OD)
                .patient(Patient.withId("other"))
                .build();
        file.addVolume(
                1,
                2,
                OctVolume.builder(Scans.VOLUME.bScans())
                        .details(Scans.VOLUME.details())
                        .laterality(null)
                        .build());
        file.addVolume(
                2, 3, OctVolume.builder(Scans.VOLUME.bScans()).details(other).build());

        List<ScanDetails> details = Scans.open(file.toArray()).series().stream()
                .map(SeriesInfo::details)
                .toList();

        assertThat(details)
                .map(one -> one.laterality().orElse(null))
                .containsExactly(Laterality.OS, null, Laterality.OD);
        assertThat(details)
                .map(one -> one.patient().flatMap(Patient::id).orElseThrow())
                .containsExactly("id-4711", "id-4711", "other");
        assertThat(details.get(2).acquisitionTime()).isEmpty();
    }

    @Test
    void keepsEveryPhotograph() {
        addToSeries(-1, E2eFile.IMAGE, E2eFile.image(Scans.IMAGES.get(0)))
                .add(1, 1, 2, -1, E2eFile.IMAGE, E2eFile.image(Scans.IMAGES.get(1)));

        OctFile opened = Scans.open(file.toArray());

        assertThat(opened.photographs(0)).hasSize(2);
        assertThat(opened.photographs())
                .map(Photograph::grey)
                .containsExactly(Scans.VOLUME.localizer().orElseThrow(), Scans.IMAGES.get(0), Scans.IMAGES.get(1));
        assertThat(opened.read().localizer()).isEqualTo(Scans.VOLUME.localizer());
    }

    @Test
    void appliesTheGainAndSoEqualsTheRawExport() {
        assertThat(Scans.first(Scans.open(file.toArray()).readWithRawValues(0))
                        .raw()
                        .orElseThrow()
                        .toArray())
                .isEqualTo(Scans.first(Scans.open(Format.VOL.write()).readWithRawValues(0))
                        .raw()
                        .orElseThrow()
                        .toArray());
    }

    @Test
    void derivesTheLateralScaleFromTheFocusAndTheCornealRadiusOfThatEye() {
        file.payloads(E2eFile.B_SCAN_INFO).forEach(info -> info.at(136).f64(-5 * 1000 / 1.043));
        file.add(1, 1, -1, -1, 7, new Packer(68).text("R").at(17).f64(7.0))
                .add(1, 1, -1, -1, 7, new Packer(68).text("L").f64(16, -3, 8.2));

        Distance along = read().spacing().aScan();

        double perDegree = 1.02302 / (17.21 / 8.2 + 1.247 - 5 / 17.455);
        assertThat(Scans.millimetres(along)).isCloseTo(6.0 / 52 * perDegree / E2eFile.MM_PER_DEGREE, within(1e-6));
        assertThat(along.origin()).isEqualTo(Distance.Origin.DERIVED);
    }

    @Test
    void placesBScansOnALocalizerOfAnyField() {
        file.payloads(E2eFile.B_SCAN_INFO).get(0).at(12).f32(-11, 5.5, 11, 5.5);
        addToSeries(-1, 5, new Packer(59).at(24).u16(55));

        ScanPath.Point start = Scans.first(read()).path().orElseThrow().start();

        assertThat(start.distanceTo(new ScanPath.Point(48 * 0.3, 48 * 0.6))).isLessThan(1e-6);
    }

    @Test
    void alignsPixelsAndBoundariesTogether() {
        addToSeries(0, 10012, E2eFile.alignment(3, -2, 0.5));

        BScan aligned = Scans.first(Scans.open(file.toArray()).readWithRawValues(0));

        // Column 30 is four to the right of the middle, where the shear cancels the shift.
        for (int y = 0; y < 40; y++) {
            assertThat(aligned.image().get(30, y)).isEqualTo(Scans.IMAGES.get(0).get(33, y));
            assertThat(aligned.image().get(26, y + 2))
                    .isEqualTo(Scans.IMAGES.get(0).get(29, y));
        }
        Boundary stored = Scans.first(Scans.VOLUME).boundary("ILM").orElseThrow();
        assertThat(aligned.boundary("ILM").orElseThrow().rowAt(26))
                .hasValue(stored.rowAt(29).orElseThrow() + 2);
        assertThat(aligned.boundary("ILM").orElseThrow().rowAt(50)).isEmpty();
        assertThat(aligned.raw().orElseThrow().get(50, 10)).isNaN();
    }

    @Test
    void takesTheBirthDateThatAnAnonymiserLeavesAsUnknown() {
        file.payloads(9).get(0).at(93).i32(0, 19000101);

        assertThat(read().details().patient().orElseThrow().birthDate()).isEmpty();
    }

    @Test
    void mergesTheThreeFilesOfADatabaseFolder(@TempDir Path folder) throws IOException {
        for (Map.Entry<Integer, String> part :
                Map.of(9, "00000001.PDB", 11, "00000001.edb").entrySet()) {
            E2eFile companion = new E2eFile();
            file.entries().stream()
                    .filter(entry -> entry.type() == part.getKey())
                    .forEach(companion.entries()::add);
            file.entries().removeAll(companion.entries());
            Files.write(folder.resolve(part.getValue()), companion.toArray());
        }
        Path series = Files.write(folder.resolve("00000001.sdb"), file.toArray());

        for (Path path : List.of(series, folder)) {
            assertThat(OctFiles.read(path).details().patient())
                    .isEqualTo(Scans.VOLUME.details().patient());
            assertThat(OctFiles.read(path).laterality()).contains(Laterality.OS);
        }
        assertThatThrownBy(() -> OctFiles.read(folder.resolve("00000001.PDB"))).hasMessageContaining("no B-scans");
    }

    @Test
    void readsBScansThatHaveNothingElse() {
        file.entries().removeIf(entry -> entry.type() != E2eFile.IMAGE || entry.slice() < 0);

        OctVolume volume = read();

        assertThat(volume.bScans()).hasSize(5);
        assertThat(volume.spacing()).isEqualTo(Spacing.UNKNOWN);
        assertThat(volume.localizer()).isEmpty();
    }

    @Test
    void keepsFlowApartFromStructure() {
        addToSeries(0, 0x4000275D, E2eFile.image(Scans.IMAGES.get(4)));

        assertThat(TestScans.images(read())).isEqualTo(Scans.IMAGES);
        assertThat(Scans.first(read()).flow()).contains(Scans.IMAGES.get(4));
        assertThatThrownBy(() -> OctFiles.read(Format.VOL.write(), "scan_Angio.vol"))
                .hasMessageContaining("angiography");
    }

    @Test
    void tellsAStarFromARasterAndGivesCirclesOfAnotherWidthTheirOwnSeries() {
        List<Packer> infos = file.payloads(E2eFile.B_SCAN_INFO);
        for (int i = 0; i < 4; i++) {
            infos.get(i).at(12).f32(-10 * Math.cos(i), -10 * Math.sin(i), 10 * Math.cos(i), 10 * Math.sin(i));
        }
        infos.get(4).at(12).f32(-6, 0).at(72).i32(2).f32(0, 0);
        file.payloads(E2eFile.IMAGE).get(5).at(16).i32(40);

        List<OctVolume> volumes = Scans.open(file.toArray()).readAll();

        assertThat(volumes)
                .map(volume -> volume.pattern().orElseThrow())
                .containsExactly(ScanPattern.RADIAL, ScanPattern.CIRCLE);
        assertThat(volumes)
                .allMatch(volume -> volume.spacing().bScan().equals(Distance.UNKNOWN) && volume.lostBScans() == 0);
        assertThat(Scans.millimetres(volumes.get(1).spacing().aScan()))
                .isCloseTo(2 * Math.PI * 6 * E2eFile.MM_PER_DEGREE / 40, within(1e-6));
    }

    @Test
    void listsWithoutReadingPixels(@TempDir Path folder) throws IOException {
        Path counters = Path.of("/proc/thread-self/io");
        assumeTrue(Files.isReadable(counters), "needs the I/O counters of Linux");
        Path large = Files.write(folder.resolve("large.e2e"), E2eFile.write(TestScans.volume(12, 512, 496)));
        OctFiles.list(large);

        long before = Long.parseLong(Files.readAllLines(counters).get(0).replaceAll("\\D", ""));
        OctFiles.list(large);
        long read = Long.parseLong(Files.readAllLines(counters).get(0).replaceAll("\\D", "")) - before;

        assertThat(read).isLessThan(Files.size(large) / 100);
    }
}
