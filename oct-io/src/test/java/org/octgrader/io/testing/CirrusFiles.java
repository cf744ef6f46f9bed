package org.octgrader.io.testing;

import java.util.stream.IntStream;
import org.octgrader.scan.GreyImage;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;

/** Writes Zeiss Cirrus .img exports. */
public final class CirrusFiles {
    private CirrusFiles() {}

    /** Returns the name that the device would give, which is all the header that the file has. */
    public static String name(OctVolume volume) {
        return "P_17_Macular Cube " + volume.width() + "x" + volume.bScans().size() + "_3-14-2021_9-26-53_"
                + volume.laterality().orElse(Laterality.OD) + "_sn42_cube_z.img";
    }

    public static byte[] write(OctVolume volume) {
        Packer file = new Packer();
        for (GreyImage image : TestScans.images(volume)) {
            byte[] pixels = image.toArray();
            IntStream.range(0, pixels.length).forEach(i -> file.u8(pixels[pixels.length - 1 - i]));
        }
        return file.toArray();
    }
}
