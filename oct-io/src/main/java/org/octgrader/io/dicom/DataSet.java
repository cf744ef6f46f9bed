package org.octgrader.io.dicom;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Stated;

/** The kept attributes of a DICOM file or of an item in it. An absent attribute reads as an empty one. */
final class DataSet {
    static final DataSet EMPTY = new DataSet();

    // Zeiss separates with a comma where the standard has a backslash.
    private static final Pattern SEPARATOR = Pattern.compile("[\\\\,]");

    // Not EnumMaps, which are large however little they hold, and there is a data set for every item.
    private final Map<Tag, Fields> values = new HashMap<>(4);
    private final Map<Tag, List<DataSet>> sequences = new HashMap<>(4);

    void put(Tag tag, Fields value) {
        values.put(tag, value);
    }

    void put(Tag tag, List<DataSet> items) {
        sequences.put(tag, items);
    }

    boolean has(Tag tag) {
        return (values.containsKey(tag) && values.get(tag).length() > 0)
                || !items(tag).isEmpty();
    }

    List<DataSet> items(Tag tag) {
        return sequences.getOrDefault(tag, List.of());
    }

    DataSet item(Tag tag, int index) {
        return index < items(tag).size() ? items(tag).get(index) : EMPTY;
    }

    /** Returns a code, a date or a UID: a character for each byte. */
    String text(Tag tag) {
        Fields value = values.get(tag);
        return value == null ? "" : value.text(0, value.length(), StandardCharsets.ISO_8859_1);
    }

    /** Returns text that people typed, such as a name, in the character set that this data set states. */
    String typedText(Tag tag) {
        return CharacterSets.decode(text(tag), text(Tag.CHARACTER_SET));
    }

    /** Returns the values of a decimal or integer string. */
    double[] numbers(Tag tag) {
        return SEPARATOR.splitAsStream(text(tag)).mapToDouble(Stated::number).toArray();
    }

    /** Returns one value of a decimal or integer string, or NaN. */
    double number(Tag tag, int index) {
        double[] numbers = numbers(tag);
        return index < numbers.length ? numbers[index] : Double.NaN;
    }

    /** Returns a binary integer of two or four bytes. */
    int unsigned(Tag tag, int otherwise) {
        Fields value = values.get(tag);
        if (value == null || value.length() < 2) {
            return otherwise;
        }
        return value.length() == 4 ? value.i32(0) & Integer.MAX_VALUE : value.u16(0);
    }

    float[] floats(Tag tag) {
        Fields value = values.get(tag);
        return value == null ? new float[0] : value.floats(0, value.length() / 4);
    }
}
