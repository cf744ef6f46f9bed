/**
 * The parts of a recipe, such as its {@link org.octgrader.train.plan.Schedule} and
 * {@link org.octgrader.train.plan.Architecture}, and the {@link org.octgrader.train.plan.Progress} of a run. Start from
 * a ready recipe, such as {@code Recipe.EMBEDDED}.
 */
package org.octgrader.train.plan;
