/** Who grades what, and what their grades amount to. Internal. Start from {@link org.octgrader.annotate.study.Study}. */
@NullMarked
package org.octgrader.annotate.study;

import org.jspecify.annotations.NullMarked;
