/**
 * Arithmetic on logits that grading and training share. Start with {@link org.octgrader.logits.Ensemble}. For
 * OctGrader's own modules only.
 */
package org.octgrader.logits;
