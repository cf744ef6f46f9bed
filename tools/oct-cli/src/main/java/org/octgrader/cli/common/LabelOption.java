package org.octgrader.cli.common;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.octgrader.grading.Label;
import org.octgrader.io.LabelTables;
import org.octgrader.labels.LabelTable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The option by which a table's column becomes a label of the user's own. */
public final class LabelOption {
    @Option(
            names = "--label",
            paramLabel = "NAME",
            split = ",",
            converter = Name.class,
            description = "A column that is a label of your own, such as SHRM. Repeat it for several.")
    public List<Label> labels = new ArrayList<>();

    /** Reads a table of grades, which must have a column for each label that was named. */
    public LabelTable readGrades(Path file) {
        return LabelTables.read(file, labels).requiring(labels);
    }

    /** A column may be headed "macular hole", and its label is then MACULAR_HOLE. */
    static final class Name implements CommandLine.ITypeConverter<Label> {
        @Override
        public Label convert(String name) {
            try {
                return Label.of(name.strip().replaceAll("[\\h-]+", "_"));
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        }
    }
}
