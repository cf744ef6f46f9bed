package org.octgrader.cohort.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.octgrader.io.report.Focus;
import org.octgrader.io.report.Frames;
import org.octgrader.io.report.Verdict;

/** The two lists of cases that the page offers for review. Not thread-safe. */
final class Reviews {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    // The page holds the frames of its cases' scans until it is written, so their number has a limit of its own.
    private static final int MOST_SCANS_PICTURED = 300;

    private final ReviewQueue conversions = new ReviewQueue();
    private final ReviewQueue doubts = new ReviewQueue();

    void add(ReviewCase review) {
        (review.before().isPresent() ? conversions : doubts).add(review);
    }

    /** Returns the scans of the most pressing cases, taken from both lists in turn. */
    Set<ScanName> firstScans(int most) {
        List<List<ReviewCase>> lists = List.of(conversions.first(), doubts.first());
        Set<ScanName> scans = new HashSet<>();
        IntStream.range(0, ReviewQueue.MOST)
                .boxed()
                .flatMap(rank ->
                        lists.stream().filter(list -> rank < list.size()).map(list -> list.get(rank)))
                .flatMap(review -> Stream.concat(Stream.of(review.scan()), review.before().stream()))
                .takeWhile(unused -> scans.size() < Math.min(most, MOST_SCANS_PICTURED))
                .forEach(pointer -> scans.add(pointer.name()));
        return scans;
    }

    /** Adds both lists to the page's data, with the frames of the scans that have any. */
    void describe(ObjectNode page, Map<ScanName, JsonNode> frames) {
        page.set("conversions", describe(conversions, frames));
        page.set("doubts", describe(doubts, frames));
    }

    private static ObjectNode describe(ReviewQueue queue, Map<ScanName, JsonNode> frames) {
        ObjectNode node = JSON.objectNode().put("total", queue.total());
        ArrayNode cases = node.putArray("first");
        for (ReviewCase review : queue.first()) {
            ObjectNode row = cases.addObject()
                    .put("patient", review.subject().patient().orElse(null))
                    .put("eye", review.subject().eye().map(Verdict::inWords).orElse(null))
                    .put("claim", review.claim())
                    .put("grounds", review.grounds());
            SamePlace.Stack stack = stack(review.scan(), frames);
            ArrayNode looks = scan(row.putObject("scan"), review.scan());
            review.scan()
                    .looks()
                    .forEach(focus -> look(looks, stack, focus.bScan(), inWords(focus))
                            .put("label", focus.label().name())
                            .set("extents", Frames.extents(focus.finding())));
            review.before().ifPresent(before -> {
                SamePlace.Stack earlier = stack(before, frames);
                ArrayNode earlierLooks = scan(row.putObject("before"), before);
                for (Focus focus : review.scan().looks()) {
                    SamePlace place = SamePlace.in(earlier, stack, focus.bScan());
                    look(earlierLooks, earlier, place.bScan(), place.how())
                            .put("label", focus.label().name());
                }
            });
        }
        return node;
    }

    private static SamePlace.Stack stack(Pointer pointer, Map<ScanName, JsonNode> frames) {
        return new SamePlace.Stack(pointer.bScans(), frames.getOrDefault(pointer.name(), MissingNode.getInstance()));
    }

    private static ArrayNode scan(ObjectNode node, Pointer pointer) {
        return node.put("name", pointer.name().toString())
                .put("key", pointer.name().key())
                .put("date", pointer.date().map(LocalDate::toString).orElse(null))
                .putArray("looks");
    }

    private static ObjectNode look(ArrayNode looks, SamePlace.Stack stack, int bScan, String words) {
        ObjectNode look = looks.addObject().put("bscan", bScan).put("words", words);
        JsonNode frame = stack.frames().path(bScan);
        return ScanPictures.hasPicture(frame) ? look.set("frame", frame) : look;
    }

    private static String inWords(Focus focus) {
        return focus.label().description() + " " + focus.finding();
    }
}
