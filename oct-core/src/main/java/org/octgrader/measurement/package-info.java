/**
 * What measuring a retina gives: boundaries, en-face maps, figures, and their change between visits. Start at
 * {@link org.octgrader.measurement.Measurements}, which {@code Measurer} in oct-measure makes.
 */
package org.octgrader.measurement;
