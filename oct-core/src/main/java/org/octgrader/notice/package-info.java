/**
 * Warnings and doubts about a scan. Start with {@link org.octgrader.notice.Notice}: show its text, and let programs decide
 * by its {@link org.octgrader.notice.NoticeCode}.
 */
package org.octgrader.notice;
