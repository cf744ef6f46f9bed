/**
 * The stage of AMD. Start with {@link org.octgrader.staging.Staging}, which gives the
 * {@link org.octgrader.staging.Stage}, the findings behind it, and whether it is confident.
 */
package org.octgrader.staging;
