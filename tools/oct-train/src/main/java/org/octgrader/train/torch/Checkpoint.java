package org.octgrader.train.torch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.InputArchive;
import org.bytedeco.pytorch.OutputArchive;
import org.bytedeco.pytorch.Tensor;
import org.octgrader.errors.MalformedInputException;

/** The weights and optimiser state of some learners after a number of steps, in one file that is replaced whole. */
@SuppressWarnings("try") // A scope acts by being open.
record Checkpoint(Path file, List<Learner> learners) {
    /** Restores the learners if the file exists, and returns the number of steps that they have taken. */
    int restore() {
        if (!Files.exists(file)) {
            return 0;
        }
        try (PointerScope scope = new PointerScope()) {
            InputArchive archive = new InputArchive();
            archive.load_from(file.toString());
            for (int i = 0; i < learners.size(); i++) {
                InputArchive nested = new InputArchive();
                archive.read("learner" + i, nested);
                learners.get(i).load(nested);
            }
            Tensor steps = new Tensor();
            archive.read("steps", steps, true);
            return steps.item_int();
        } catch (RuntimeException e) {
            throw new MalformedInputException(
                    file.toString(), "is not a readable checkpoint", "Delete it to train from the start", e);
        }
    }

    void save(int steps) {
        Path draft = file.resolveSibling(file.getFileName() + ".part");
        try (PointerScope scope = new PointerScope()) {
            Files.createDirectories(draft.toAbsolutePath().getParent());
            OutputArchive archive = new OutputArchive();
            for (int i = 0; i < learners.size(); i++) {
                OutputArchive nested = new OutputArchive(archive.compilation_unit());
                learners.get(i).save(nested);
                archive.write("learner" + i, nested);
            }
            archive.write("steps", Tensor.create(new int[] {steps}), true);
            archive.save_to(draft.toString());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(file + ": the checkpoint cannot be written", e);
        }
    }
}
