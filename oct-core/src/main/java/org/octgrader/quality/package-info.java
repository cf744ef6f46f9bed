/**
 * Whether a picture can be graded. The grader runs these checks by itself, so start with
 * {@link org.octgrader.quality.Ungradable}, the reasons for a refusal. {@link org.octgrader.quality.BScanFinder} finds
 * the B-scan inside a viewer's export.
 */
package org.octgrader.quality;
