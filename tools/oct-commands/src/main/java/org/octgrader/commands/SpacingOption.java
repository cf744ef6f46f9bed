package org.octgrader.commands;

import org.octgrader.scan.Distance;
import org.octgrader.scan.Spacing;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The spacing of the scans whose files do not state one. */
public final class SpacingOption {
    @Option(
            names = "--spacing",
            paramLabel = "A,D,B",
            converter = Parser.class,
            description =
                    "Millimetres between A-scans, rows and B-scans, where a file does not say. B may be left out.")
    private Spacing spacing = Spacing.UNKNOWN;

    public Spacing spacing() {
        return spacing;
    }

    /** Reads the option's text. Larger steps than these are micrometres, or the size of the whole scan. */
    public static final class Parser implements ITypeConverter<Spacing> {
        private static final double WIDEST_COLUMN_MM = 0.2;
        private static final double DEEPEST_ROW_MM = 0.05;
        private static final double WIDEST_GAP_MM = 3;

        @Override
        public Spacing convert(String text) {
            String[] parts = text.split(",", -1);
            if (parts.length < 2 || parts.length > 3) {
                throw refusal(text);
            }
            return new Spacing(
                    distance(parts[0], WIDEST_COLUMN_MM, text),
                    distance(parts[1], DEEPEST_ROW_MM, text),
                    parts.length == 2 ? Distance.UNKNOWN : distance(parts[2], WIDEST_GAP_MM, text));
        }

        private static Distance distance(String part, double most, String text) {
            try {
                double millimetres = Double.parseDouble(part);
                if (millimetres <= most) {
                    return Distance.ofMillimetres(millimetres);
                }
            } catch (IllegalArgumentException notAPositiveNumber) {
                throw refusal(text);
            }
            throw refusal(text);
        }

        private static TypeConversionException refusal(String text) {
            return new TypeConversionException(
                    "'" + text + "' is not the millimetres between neighbouring A-scans, rows"
                            + " and B-scans, such as 0.0117,0.00387,0.125");
        }
    }
}
