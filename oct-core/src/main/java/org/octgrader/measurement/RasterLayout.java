package org.octgrader.measurement;

import java.util.List;

/**
 * Where the A-scans of a raster lie on the fundus. A raster is a grid of columns and evenly spaced lines. Each line
 * holds one B-scan, unless that was lost from the file. Whole columns and lines are the middles of samples. Immutable.
 *
 * @param columns the A-scans in a B-scan
 * @param lineOfBScan the line of each B-scan of the volume, rising from 0
 * @param columnStep the way from one column to the next
 * @param lineStep the way from one line to the next, at a right angle to that
 */
public record RasterLayout(int columns, List<Integer> lineOfBScan, FundusPoint columnStep, FundusPoint lineStep) {
    /** Copies the list. */
    public RasterLayout {
        lineOfBScan = List.copyOf(lineOfBScan);
    }

    /** Returns the number of lines, lost ones included. */
    public int lines() {
        return lineOfBScan.get(lineOfBScan.size() - 1) + 1;
    }

    /** Returns the millimetres between columns. */
    public double columnMm() {
        return columnStep.distanceTo(FundusPoint.ORIGIN);
    }

    /** Returns the millimetres between lines. */
    public double lineMm() {
        return lineStep.distanceTo(FundusPoint.ORIGIN);
    }

    /** Returns the place of a column on a line. */
    public FundusPoint place(double column, double line) {
        double along = column - (columns - 1) / 2.0;
        double across = line - (lines() - 1) / 2.0;
        return new FundusPoint(
                along * columnStep.x() + across * lineStep.x(), along * columnStep.y() + across * lineStep.y());
    }

    /** Returns the column at a place, which may lie outside the raster. */
    public double columnAt(FundusPoint place) {
        return steps(place, columnStep) + (columns - 1) / 2.0;
    }

    /** Returns the line at a place, which may lie outside the raster. */
    public double lineAt(FundusPoint place) {
        return steps(place, lineStep) + (lines() - 1) / 2.0;
    }

    private static double steps(FundusPoint place, FundusPoint step) {
        return (place.x() * step.x() + place.y() * step.y()) / (step.x() * step.x() + step.y() * step.y());
    }

    @Override
    public String toString() {
        return "RasterLayout[" + columns + " x " + lines() + "]";
    }
}
