package org.octgrader.labels;

import java.util.OptionalInt;

/**
 * What a row of a table is about. Immutable.
 *
 * @param image the path of a scan file, an image or a folder, relative to the table
 * @param series the series in that file, from 0, where the table gives one
 * @param bScan the B-scan in that series, from 0; empty for a whole volume or a lone image
 */
public record ImageKey(String image, OptionalInt series, OptionalInt bScan) {}
