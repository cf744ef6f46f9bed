package org.octgrader.io.testing;

import java.util.List;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.OctVolume;

/** Writes Bioptigen .OCT files of 16-bit samples. */
public final class BioptigenFiles {
    private BioptigenFiles() {}

    /** Writes a rectangular volume with no repeats. */
    public static byte[] write(OctVolume volume) {
        return write(TestScans.images(volume), volume.bScans().size());
    }

    /** Writes frames in the order given, which cover some positions one or more times each. */
    public static byte[] write(List<GreyImage> frames, int positions) {
        GreyImage first = frames.get(0);
        Packer header = new Packer();
        item(header, "FRAMECOUNT", new Packer().i32(frames.size()));
        item(header, "LINECOUNT", new Packer().i32(first.width()));
        item(header, "LINELENGTH", new Packer().i32(first.height()));
        item(header, "SAMPLEFORMAT", new Packer().i32(2));
        item(header, "DESCRIPTION", new Packer().text("test"));
        for (String axis : List.of("X", "Y")) {
            item(header, axis + "MIN", new Packer().f64(0));
            item(header, axis + "MAX", new Packer().f64(1));
            item(header, axis + "CAPTION", new Packer().text("mm"));
        }
        item(header, "SCANTYPE", new Packer().i32(1));
        item(header, "SCANDEPTH", new Packer().f64(1.6));
        for (String key : List.of("SCANLENGTH", "AZSCANLENGTH", "ELSCANLENGTH", "OBJECTDISTANCE", "SCANANGLE")) {
            item(header, key, new Packer().f64(6));
        }
        item(header, "SCANS", new Packer().i32(positions));
        item(header, "FRAMES", new Packer().i32(frames.size() / positions));
        item(header, "DOPPLERFLAG", new Packer().i32(0));
        item(header, "CONFIG", new Packer(8));
        Packer file = item(new Packer().i32(0x0C7DA7A5).u16(0x010A), "FRAMEHEADER", header.i32(0));
        for (GreyImage image : frames) {
            Packer frame = new Packer();
            item(frame, "FRAMEDATETIME", new Packer().u16(2021, 3, 0, 14, 9, 26, 53, 0));
            item(frame, "FRAMETIMESTAMP", new Packer().f64(0));
            item(frame, "FRAMELINES", new Packer().i32(image.width()));
            item(frame, "FRAMESAMPLES", Packer.of(TestScans.words(TestScans.transposed(image), 0, 256)));
            item(file, "FRAMEDATA", frame.i32(0));
        }
        return file.toArray();
    }

    private static Packer item(Packer block, String key, Packer value) {
        return block.i32(key.length()).text(key).i32(value.length()).put(value.toArray());
    }
}
