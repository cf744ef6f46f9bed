/**
 * How a B-scan becomes a model's input. Start with {@link org.octgrader.resampling.ModelInput};
 * {@link org.octgrader.resampling.Resampler} resizes any grey picture.
 */
package org.octgrader.resampling;
