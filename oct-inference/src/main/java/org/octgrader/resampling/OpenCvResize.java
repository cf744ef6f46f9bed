package org.octgrader.resampling;

import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Size;
import org.octgrader.scan.GreyImage;

/** The filters that OpenCV provides. A class of its own, so that the natives load only when one is used. */
final class OpenCvResize {
    private OpenCvResize() {}

    static GreyImage resize(GreyImage image, int width, int height, Filter filter) {
        int interpolation = switch (filter) {
            case BILINEAR -> opencv_imgproc.INTER_LINEAR;
            case AREA -> opencv_imgproc.INTER_AREA;
            case CUBIC -> opencv_imgproc.INTER_CUBIC;
            case NEAREST -> opencv_imgproc.INTER_NEAREST_EXACT;
            case ANTIALIASED_BILINEAR -> throw new IllegalArgumentException("OpenCV has no " + filter);
        };
        try (Mat source = new Mat(image.height(), image.width(), opencv_core.CV_8UC1);
                Mat target = new Mat();
                Size size = new Size(width, height)) {
            source.data().put(image.toArray());
            opencv_imgproc.resize(source, target, size, 0, 0, interpolation);
            byte[] pixels = new byte[width * height];
            target.data().get(pixels);
            return GreyImage.adopt(width, height, pixels);
        }
    }
}
