package org.octgrader.examples.service;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.octgrader.inference.CallReport;
import org.octgrader.inference.OctGrader;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Starts the service, with one grader that all requests share. Spring closes it on shutdown. */
@SpringBootApplication
public class GradingService {
    public static void main(String[] args) {
        SpringApplication.run(GradingService.class, args);
    }

    @Bean
    OctGrader grader(
            @Value("${grader.backlog}") int backlog,
            @Value("${grader.deadline}") Duration deadline,
            MeterRegistry meters) {
        OctGrader grader = OctGrader.builder()
                .backlog(backlog, Runtime.getRuntime().maxMemory() / 4)
                .deadline(deadline)
                .listener(call -> count(call, meters))
                .build();
        meters.gauge("octgrader.pending", grader, OctGrader::pendingCalls);
        return grader;
    }

    private static void count(CallReport call, MeterRegistry meters) {
        meters.timer("octgrader.working", "outcome", call.outcome().name()).record(call.working());
        meters.timer("octgrader.waiting", "outcome", call.outcome().name()).record(call.waiting());
        meters.counter("octgrader.bscans").increment(call.bScans());
    }
}
