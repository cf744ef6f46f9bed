package org.octgrader.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.octgrader.grading.Biomarker;
import org.octgrader.inference.OctGrader;
import org.octgrader.io.OctFiles;
import org.octgrader.io.Results;
import org.octgrader.io.testing.E2eFile;
import org.octgrader.io.testing.TopconFile;
import org.octgrader.result.GradedScan;
import org.octgrader.scan.OctVolume;
import org.octgrader.synthetic.SyntheticRetina;

/** The example service under a bounded load. The slow profile builds its jar first. */
@Tag("slow")
@Timeout(1200)
class ServiceTest {
    private static final int CLIENTS = 32;
    private static final int WARM_UP_ROUNDS = 3;
    private static final int ROUNDS = 10;

    /** Outside the heap, which has a fixed size. It allows 125 kB for each call, a quarter of its pixels. */
    private static final int MOST_GROWTH_MB = 40;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Upload(String name, byte[] content, String answer) {}

    @TempDir
    Path folder;

    private final AtomicInteger refusals = new AtomicInteger();

    @Test
    @EnabledOnOs(OS.LINUX)
    void everyClientGetsItsOwnAnswerAndMemoryStaysFlat() throws Exception {
        try (RunningService service = new RunningService(folder, "--grader.deadline=5m")) {
            List<Upload> uploads = oneForEachClient();
            service.awaitStart();
            load(service, uploads, WARM_UP_ROUNDS);
            long before = service.residentMegabytes();
            load(service, uploads, ROUNDS);
            long growth = service.residentMegabytes() - before;
            System.out.println("The service grew by " + growth + " MB from " + before + ", and refused " + refusals);

            assertThat(growth).isLessThan(MOST_GROWTH_MB);
            assertThat(service.metric("octgrader.working?tag=outcome:GRADED"))
                    .isEqualTo(CLIENTS * (WARM_UP_ROUNDS + ROUNDS));
            assertThat(service.metric("octgrader.working?tag=outcome:REFUSED"))
                    .isPositive()
                    .isEqualTo(refusals.get());
            assertThat(service.metric("octgrader.pending")).isZero();

            HttpResponse<String> damaged =
                    service.grade("cut.e2e", Arrays.copyOf(uploads.get(0).content(), 100));
            assertThat(damaged.statusCode()).isEqualTo(422);
            assertThat(damaged.body()).contains("cut.e2e: ");
            assertThat(service.log()).doesNotContain("ERROR");
        }
        assertThat(folder.resolve("uploads")).isEmptyDirectory();
    }

    @Test
    void aLateOrOversizedScanGetsItsStatus() throws Exception {
        try (RunningService service =
                new RunningService(folder, "--grader.deadline=1ns", "--spring.servlet.multipart.max-file-size=2MB")) {
            service.awaitStart();
            assertThat(service.grade(
                                    "late.e2e",
                                    E2eFile.write(SyntheticRetina.of(1).volume(2)))
                            .statusCode())
                    .isEqualTo(504);
            assertThat(service.grade("large.e2e", new byte[(2 << 20) + 1]).statusCode())
                    .isEqualTo(413);
        }
    }

    /** Every fourth is JPEG 2000, whose decoder must load from inside the executable jar too. */
    private static List<Upload> oneForEachClient() {
        List<Upload> uploads = new ArrayList<>();
        try (OctGrader grader = OctGrader.create()) {
            for (int client = 0; client < CLIENTS; client++) {
                OctVolume volume = SyntheticRetina.of(client, Biomarker.SRF).volume(2);
                String name = client % 4 == 3 ? "scan.fda" : "scan.e2e";
                byte[] content = client % 4 == 3 ? TopconFile.fda(volume).toArray() : E2eFile.write(volume);
                uploads.add(new Upload(
                        name,
                        content,
                        Results.toJson(new GradedScan(name, grader.grade(OctFiles.read(content, name))))));
            }
        }
        assertThat(uploads).map(Upload::answer).doesNotHaveDuplicates();
        return uploads;
    }

    private void load(RunningService service, List<Upload> uploads, int rounds) throws Exception {
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            List<Callable<Integer>> work = IntStream.range(0, CLIENTS)
                    .<Callable<Integer>>mapToObj(client -> () -> {
                        for (int round = 0; round < rounds; round++) {
                            sendUntilTaken(service, uploads.get(client));
                        }
                        return client;
                    })
                    .toList();
            for (Future<Integer> client : clients.invokeAll(work)) {
                client.get();
            }
        } finally {
            clients.shutdownNow();
        }
    }

    private void sendUntilTaken(RunningService service, Upload upload) throws Exception {
        HttpResponse<String> response = service.grade(upload.name(), upload.content());
        while (response.statusCode() == 503) {
            refusals.incrementAndGet();
            Thread.sleep(
                    1000 * response.headers().firstValueAsLong("Retry-After").orElseThrow());
            response = service.grade(upload.name(), upload.content());
        }
        assertThat(response.body()).isEqualTo(upload.answer());
        assertThat(response.statusCode()).isEqualTo(200);
    }
}
