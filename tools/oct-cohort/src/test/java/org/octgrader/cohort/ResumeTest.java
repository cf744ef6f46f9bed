package org.octgrader.cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.octgrader.cohort.Archives.volume;
import static org.octgrader.scan.Laterality.OD;
import static org.octgrader.scan.Laterality.OS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.octgrader.errors.InputException;
import org.octgrader.io.testing.HeyexXmlFiles;
import org.octgrader.result.Provenance;

class ResumeTest extends ArchiveFixture {
    @Test
    void aSecondRunGradesOnlyWhatIsNewAndDropsWhatIsGone() throws IOException {
        Path touched = archive.e2e("a.e2e", 'N');
        Path gone = archive.e2e("b.e2e", 'E');
        archive.run(archive.named());
        Files.setLastModifiedTime(touched, FileTime.fromMillis(0));
        Files.delete(gone);
        archive.e2e("c.e2e", 'W');

        archive.run(archive.named());

        assertThat(archive.calls).hasValue(1);
        assertThat(archive.rows("volumes", "image", "stage")).containsExactly("a.e2e|NORMAL", "c.e2e|NEOVASCULAR");
    }

    @Test
    void aChangeShowsEvenWithTheSameSizeAndModificationTime() throws IOException {
        Path scan = archive.e2e("a.e2e", volume('N', "MRN-1", OD, "2020-01-01"));
        FileTime modified = Files.getLastModifiedTime(scan);
        long size = Files.size(scan);
        archive.run(archive.cohort());
        Files.setLastModifiedTime(archive.e2e("a.e2e", volume('N', "MRN-1", OS, "2020-01-01")), modified);

        assertThat(scan).hasSize(size);
        assertThat(archive.run(archive.cohort()).work()).isEqualTo(new CohortSummary.Work(1, 1, 0));
        assertThat(archive.rows("volumes", "eye")).containsExactly("OS");
    }

    @Test
    void aChangedPictureOfAnExportChangesItsScan() throws IOException {
        HeyexXmlFiles.write(archive.root, volume('N', "MRN-1", OD, "2020-01-01"));
        archive.run(archive.cohort());
        try (Stream<Path> files = Files.list(archive.root)) {
            Path picture = files.filter(file -> !file.toString().endsWith(".xml"))
                    .findFirst()
                    .orElseThrow();
            Files.write(picture, new byte[1], StandardOpenOption.APPEND);
        }

        assertThat(archive.run(archive.cohort()).work().changed()).isOne();
    }

    @Test
    void aFileThatBreaksLosesItsRowUntilItIsRestored() throws IOException {
        archive.e2e("a.e2e", 'N');
        archive.run(archive.cohort());
        archive.write("a.e2e", new byte[0]);

        assertThat(archive.run(archive.cohort()).failures()).isOne();
        assertThat(archive.rows("volumes", "image")).isEmpty();

        archive.e2e("a.e2e", 'N');

        assertThat(archive.run(archive.cohort()).scans()).isOne();
        assertThat(archive.rows("failures", "image")).isEmpty();
    }

    @Test
    void anotherBundleIsGradedAgainAndNeverMixedIn() throws IOException {
        archive.e2e("a.e2e", 'N');
        archive.run(archive.cohort());
        archive.e2e("b.e2e", 'N');

        CohortSummary summary = archive.run(archive.cohort(), Archives.provenance("b"));

        assertThat(summary.work()).isEqualTo(new CohortSummary.Work(2, 0, 1));
        assertThat(summary.toString()).contains("the bundle or the options have changed");
        assertThat(archive.rows("volumes", "bundle_digest")).containsExactly("b", "b");
        assertThat(archive.run(archive.cohort()).work().graded()).isOne();
        assertThat(archive.rows("volumes", "bundle_digest")).containsExactly("a", "a");
    }

    @Test
    void anotherVersionOfTheLibraryGradesAgain() throws IOException {
        archive.e2e("a.e2e", 'N');
        archive.run(archive.cohort());
        Provenance later = new Provenance(
                "test",
                "a",
                "none",
                "float",
                "cpu",
                false,
                true,
                false,
                0,
                "none",
                Optional.of("99.0"),
                Optional.empty());

        assertThat(archive.run(archive.cohort(), later).work()).isEqualTo(new CohortSummary.Work(1, 0, 1));
    }

    @Test
    void onlyTheSeriesThatFailedIsTriedAgain() throws IOException {
        archive.e2e("a.e2e", volume('N', "MRN-1", OD, "2020-01-01"), volume('N', "MRN-1", OS, "2020-01-01"));
        archive.cohort()
                .grade(
                        volume -> {
                            if (volume.series() == 1) {
                                throw new IllegalStateException("Oakeshott");
                            }
                            return Archives.grade(volume, Archives.PROVENANCE);
                        },
                        Archives.PROVENANCE);

        assertThat(archive.rows("failures", "series", "problem"))
                .containsExactly("1|failed unexpectedly with java.lang.IllegalStateException");
        assertThat(archive.run(archive.cohort()).scans()).isEqualTo(2);
        assertThat(archive.calls).hasValue(1);
    }

    @Test
    void anInterruptedRunResumesAndCountsOnFromWhereItWas() throws IOException {
        for (int i = 0; i < 6; i++) {
            archive.e2e(i + ".e2e", 'N');
        }
        Cohort stopping = archive.cohort().progress(progress -> {
            if (progress.done() == 2) {
                Thread.currentThread().interrupt();
            }
        });
        assertThatThrownBy(() -> archive.run(stopping)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        List<CohortProgress> seen = new ArrayList<>();

        assertThat(archive.run(archive.cohort().progress(seen::add)).work().graded())
                .isEqualTo(4);
        assertThat(seen).extracting(CohortProgress::done).containsExactly(2L, 3L, 4L, 5L, 6L);
        assertThat(seen.get(1).timeLeft().orElseThrow()).isPositive();
        assertThat(new CohortProgress(1200, 175_869, Optional.of(Duration.ofMinutes(8415))))
                .hasToString("1,200 of 175,869 files, about 140 h 15 min left");
    }

    @Test
    void aFullDiskIsAClearErrorThatLosesNothing() throws IOException {
        assumeTrue(Files.exists(Path.of("/dev/full")), "needs a device that is always full");
        archive.e2e("a.e2e", 'N');
        archive.run(archive.named());
        archive.e2e("b.e2e", 'N');
        Files.createSymbolicLink(archive.out.resolve(".bscans.csv.part"), Path.of("/dev/full"));

        assertThatThrownBy(() -> archive.run(archive.named()))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(archive.out.toString(), "No space left", "are kept");
        assertThat(archive.rows("volumes", "image")).containsExactly("a.e2e");
        assertThat(archive.run(archive.named()).scans()).isEqualTo(2);
        assertThat(archive.calls).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.e2e", "other.e2e"})
    void anotherArchiveDoesNotReplaceTheResultsEvenUnderTheSameNames(String name) throws IOException {
        archive.e2e("a.e2e", 'N');
        archive.run(archive.named());
        Archives other = new Archives(folder.resolve("other"));
        other.e2e(name, 'W');

        assertThatThrownBy(() -> other.run(Cohort.of(other.root, archive.out)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("holds the results of another archive");
        assertThat(archive.rows("volumes", "stage")).containsExactly("NORMAL");
    }

    @Test
    void anArchiveThatHasMovedOrGainedAManifestResumes() throws IOException {
        archive.e2e("a.e2e", 'N');
        archive.run(archive.cohort());
        archive.e2e("b.e2e", 'W');
        Path moved = Files.move(archive.root, folder.resolve("moved"));
        assertThat(archive.run(Cohort.of(moved, archive.out)).work().graded()).isOne();

        Path manifest = Files.writeString(moved.resolve("list.csv"), "path\nb.e2e\n");
        assertThat(archive.run(Cohort.of(manifest, archive.out)).work().graded())
                .isZero();
    }

    @Test
    void ofTwoRunsThatStartTogetherOneAlwaysFinishes() throws Exception {
        archive.e2e("a.e2e", 'N');
        ExecutorService threads = Executors.newFixedThreadPool(2);
        for (int round = 0; round < 10; round++) {
            Path out = folder.resolve("out" + round);
            CyclicBarrier start = new CyclicBarrier(2);
            Callable<Boolean> run = () -> {
                start.await();
                try {
                    return archive.run(Cohort.of(archive.root, out).pictures(false))
                                    .scans()
                            == 1;
                } catch (InputException e) {
                    assertThat(e).hasMessageContaining("in use by another run");
                    return false;
                }
            };
            List<Future<Boolean>> finished = threads.invokeAll(List.of(run, run));
            assertThat(List.of(finished.get(0).get(), finished.get(1).get())).contains(true);
        }
        threads.shutdown();
    }

    @Test
    void twoRunsCannotShareAFolder() throws IOException {
        archive.e2e("a.e2e", 'N');

        CohortSummary first = archive.run(archive.cohort()
                .progress(progress -> assertThatThrownBy(() -> archive.run(archive.cohort()))
                        .isInstanceOf(InputException.class)
                        .hasMessageContaining("in use by another run")));

        assertThat(first.scans()).isOne();
    }
}
