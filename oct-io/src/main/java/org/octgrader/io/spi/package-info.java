/**
 * Adding a file format. Start with {@link org.octgrader.io.spi.ScanReader}, and register yours as a service.
 */
package org.octgrader.io.spi;
