package org.octgrader.io.matlab;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.octgrader.io.decode.Stated;
import org.octgrader.scan.BScan;
import org.octgrader.scan.Vendor;

/**
 * The boundaries in a Duke volume. Their layout also tells the two data sets apart. Rows count from 1, as in MATLAB.
 *
 * @param vendor the maker of the device that this data set was taken on
 */
record DukeLayers(MatVariable variable, Vendor vendor, List<String> names) {
    private static final List<String> AMD_NAMES = List.of("ILM", "RPEDC", "BM");
    private static final List<String> DME_NAMES = List.of("ILM", "RNFL", "IPL", "INL", "OPL", "PR1", "PR2", "BM");

    static Optional<DukeLayers> find(Map<String, MatVariable> variables, MatVariable images) {
        MatVariable amd = variables.get("layerMaps");
        if (amd != null && hasShape(amd, images.size(2), images.size(1), AMD_NAMES.size())) {
            return Optional.of(new DukeLayers(amd, Vendor.BIOPTIGEN, AMD_NAMES));
        }
        return Stream.of("manualLayers1", "manualLayers2", "automaticLayersDME", "automaticLayersNormal")
                .flatMap(name -> Stream.ofNullable(variables.get(name)))
                .filter(dme -> hasShape(dme, DME_NAMES.size(), images.size(1), images.size(2)))
                .findFirst()
                .map(dme -> new DukeLayers(dme, Vendor.HEIDELBERG, DME_NAMES));
    }

    private static boolean hasShape(MatVariable variable, int first, int second, int third) {
        return variable.size(0) == first
                && variable.size(1) == second
                && variable.size(2) == third
                && (long) first * second * third < Integer.MAX_VALUE;
    }

    void addTo(List<BScan.Builder> bScans) {
        int fastest = variable.size(0);
        int width = variable.size(1);
        float[] values;
        try (InputStream stream = variable.openValues()) {
            values = variable.next(stream, fastest * width * variable.size(2));
        } catch (IOException e) {
            throw variable.source().malformed("is cut short or damaged", e);
        }
        boolean bScansFastest = vendor == Vendor.BIOPTIGEN;
        for (int index = 0; index < bScans.size(); index++) {
            for (int layer = 0; layer < names.size(); layer++) {
                int first = bScansFastest ? index + layer * fastest * width : layer + index * fastest * width;
                float[] rows = new float[width];
                for (int x = 0; x < width; x++) {
                    rows[x] = values[first + x * fastest] - 1;
                }
                Stated.addBoundary(bScans.get(index), names.get(layer), variable.name() + " " + (layer + 1), rows);
            }
        }
    }
}
