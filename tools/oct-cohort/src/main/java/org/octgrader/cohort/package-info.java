/**
 * Grading a whole archive. Start with {@link org.octgrader.cohort.Cohort}.
 */
package org.octgrader.cohort;
