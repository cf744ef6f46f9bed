/** Measures the retina in a scan, and its change between two. Start at {@link org.octgrader.measure.Measurer}. */
package org.octgrader.measure;
