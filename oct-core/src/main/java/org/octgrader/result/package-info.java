/**
 * The result of grading a scan. Start with {@link org.octgrader.result.Grading}. Let your code depend on
 * {@link org.octgrader.result.Grader}, so that its tests need no model.
 */
package org.octgrader.result;
