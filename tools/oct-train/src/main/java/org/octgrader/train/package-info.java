/**
 * Training and calibrating models. Start with {@link org.octgrader.train.Training}, and give it a
 * {@link org.octgrader.train.Recipe} or a {@link org.octgrader.train.StagerRecipe}.
 */
package org.octgrader.train;
