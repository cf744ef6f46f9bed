/**
 * Whole studies, from tables of grades and predictions: {@link org.octgrader.eval.study.GraderStudy},
 * {@link org.octgrader.eval.study.Evaluation} and {@link org.octgrader.eval.study.StagingStudy}. Every public type is
 * immutable and thread-safe.
 */
package org.octgrader.eval.study;
