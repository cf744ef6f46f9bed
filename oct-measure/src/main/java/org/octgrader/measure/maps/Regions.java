package org.octgrader.measure.maps;

import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;

/** The connected regions of a map in which its values are positive. */
final class Regions {
    /** The region of each cell, from 1; 0 is none. */
    final int[] labels;

    /** One more than the highest label. */
    final int count;

    Regions(float[] values, int columns) {
        byte[] inside = new byte[values.length];
        for (int cell = 0; cell < values.length; cell++) {
            inside[cell] = (byte) (values[cell] > 0 ? 1 : 0);
        }
        labels = new int[values.length];
        try (Mat mask = new Mat(values.length / columns, columns, opencv_core.CV_8UC1);
                Mat labelled = new Mat()) {
            mask.data().put(inside);
            count = opencv_imgproc.connectedComponents(mask, labelled, 4, opencv_core.CV_32S);
            new IntPointer(labelled.data()).get(labels);
        }
    }

    /** Returns the highest value in each region. */
    float[] peaks(float[] values) {
        float[] peaks = new float[count];
        for (int cell = 0; cell < values.length; cell++) {
            if (labels[cell] > 0) {
                peaks[labels[cell]] = Math.max(peaks[labels[cell]], values[cell]);
            }
        }
        return peaks;
    }
}
