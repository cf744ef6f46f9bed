/**
 * A scan in memory, from any device. Start with {@link org.octgrader.scan.OctVolume}, which holds each
 * {@link org.octgrader.scan.BScan} and can be built from your own pixels.
 */
package org.octgrader.scan;
