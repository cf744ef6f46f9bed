package org.octgrader.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** A page as it was printed, read back with Poppler's tools. */
public record Printout(Path pdf) {
    /** Returns the text that is on the paper, with single spaces between words. */
    public String text() throws IOException {
        return new String(run("pdftotext", "-raw", pdf.toString(), "-"), StandardCharsets.UTF_8)
                .replaceAll("\\s+", " ");
    }

    /** Returns how many pixels of a sheet, counted from 1 and seen at 72 to the inch, have nearly this colour. */
    public long pixelsOf(int rgb, int sheet) throws IOException {
        String number = Integer.toString(sheet);
        BufferedImage picture = ImageIO.read(new ByteArrayInputStream(
                run("pdftoppm", "-png", "-r", "72", "-f", number, "-l", number, pdf.toString())));
        return Arrays.stream(picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
                .filter(pixel -> IntStream.of(0, 8, 16)
                        .allMatch(shift -> Math.abs(((pixel >> shift) & 255) - ((rgb >> shift) & 255)) < 16))
                .count();
    }

    private static byte[] run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(Browser.onPath(program).getPath()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] output = process.getInputStream().readAllBytes();
        assertThat(process.onExit().join().exitValue()).as(program).isZero();
        return output;
    }
}
