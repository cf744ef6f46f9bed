/** How an eye changes from visit to visit. Start with {@link org.octgrader.timeline.Timeline#of(java.util.Collection)}. */
package org.octgrader.timeline;
