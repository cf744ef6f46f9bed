package org.octgrader.measure;

/** Where on the fundus a raster of horizontal lines starts, for files that do not say. */
public enum FirstBScan {
    /** At the bottom, as Heidelberg numbers them. */
    INFERIOR,
    /** At the top, as Topcon numbers them. */
    SUPERIOR
}
