package org.octgrader.io.heidelberg;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Reading;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.BScan;

/** Makes of stored E2E B-scans what the viewer shows and exports: matched in brightness, aligned, with boundaries. */
final class E2eDecoder {
    // The brightest 0.1% of the pixels in three real .vol exports start at 0.82 to 0.91.
    private static final float USUAL_PEAK = 0.8f;
    private static final float DARK_PEAK = 0.25f;
    private static final int BOUNDARY_POINTS = 36;

    private final E2eIndex index;
    private final List<E2eSlice> slices;
    private final Reading reading;
    private final float[] gains;
    private final float displayGain;

    E2eDecoder(E2eIndex index, List<E2eSlice> slices, Reading reading) {
        this.index = index;
        this.slices = slices;
        this.reading = reading;
        E2eRecord first = slices.get(0).image().record();
        Fields divisors = E2eIndex.latest(index.ofSeries(first.ids(), E2eRecord.BRIGHTNESS_DIVISORS))
                .orElse(Fields.wrap(first.source(), new byte[0]));
        double[] stated =
                slices.stream().mapToDouble(slice -> slice.gain(divisors)).toArray();
        OptionalDouble typical = Arrays.stream(stated).filter(Double::isFinite).average();
        gains = new float[stated.length];
        for (int i = 0; i < gains.length; i++) {
            gains[i] = (float) (Double.isNaN(stated[i]) ? typical.orElse(1) : stated[i]);
        }
        displayGain = typical.isPresent() ? 1 : estimateGain();
    }

    private float estimateGain() {
        double peak = Reading.sample(
                        slices.size(), i -> peak(slices.get(i).image().readWords()))
                .values()
                .stream()
                .mapToDouble(Float::doubleValue)
                .average()
                .orElse(0);
        if (peak < 1e-4 || peak >= DARK_PEAK) {
            return 1;
        }
        reading.warn(
                NoticeCode.GREY_LEVELS_GUESSED,
                "the file has no brightness records, so the gain was estimated from the pixels");
        return (float) (USUAL_PEAK / peak);
    }

    // The words rise with their values, so they can be counted in place of them.
    private static float peak(short[] words) {
        int[] histogram = new int[E2eWords.NO_DATA + 1];
        for (short word : words) {
            histogram[word & 0xFFFF]++;
        }
        int word = E2eWords.NO_DATA;
        for (int above = 0; word > 0 && above <= words.length / 1000; ) {
            above += histogram[--word];
        }
        return E2eWords.value(word);
    }

    BScan.Builder decode(int position) {
        E2eSlice slice = slices.get(position);
        E2eImage image = slice.image();
        short[] words = image.readChecked(reading);
        E2eAlignment alignment = E2eIndex.latest(beside(image, E2eRecord.ALIGNMENT))
                .or(() -> E2eIndex.latest(beside(image, E2eRecord.STAR_ALIGNMENT)))
                .map(record -> E2eAlignment.read(record, reading))
                .orElse(E2eAlignment.NONE);
        LinearFrame frame = new LinearFrame(image.width(), image.height(), displayGain, reading);
        E2eResampler.resample(words, E2eWords.valuesAt(gains[position]), image.width(), alignment, frame);

        BScan.Builder bScan = frame.toBScan().vendorQuality(slice.quality());
        reading.optional("the layer boundaries", () -> addBoundaries(bScan, image, alignment));
        for (E2eRecord flow : beside(image, E2eRecord.FLOW_IMAGE)) {
            E2eImage.of(flow)
                    .filter(picture -> !picture.wide())
                    .ifPresent(picture -> bScan.flow(picture.read().toGrey(null)));
        }
        return bScan;
    }

    private void addBoundaries(BScan.Builder bScan, E2eImage image, E2eAlignment alignment) {
        Map<Long, Fields> latestBySlot = new TreeMap<>();
        for (E2eRecord record : beside(image, E2eRecord.BOUNDARY)) {
            Fields line = record.payload();
            latestBySlot.merge(line.u32(4), line, (old, other) -> other.u32(0) >= old.u32(0) ? other : old);
        }
        latestBySlot.forEach((slot, line) -> {
            if (line.i32(12) == image.width()) {
                Spectralis.addBoundary(bScan, slot, alignment.move(line.floats(BOUNDARY_POINTS, image.width())));
            }
        });
    }

    private List<E2eRecord> beside(E2eImage image, int type) {
        return index.ofSlice(image.record().ids(), image.record().slice(), type);
    }
}
