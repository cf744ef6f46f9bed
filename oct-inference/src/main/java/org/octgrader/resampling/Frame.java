package org.octgrader.resampling;

import java.util.function.UnaryOperator;
import org.octgrader.scan.GreyImage;

/**
 * What a model is shown of one B-scan. Immutable.
 *
 * @param picture the model's input, before it is normalised
 * @param unframing lays a picture that is aligned with it, such as an activation map, over the B-scan; it holds none of
 *     the B-scan's pixels, so a result may keep it
 */
public record Frame(GreyImage picture, UnaryOperator<GreyImage> unframing) {}
