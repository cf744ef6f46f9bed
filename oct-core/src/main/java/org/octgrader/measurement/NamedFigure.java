package org.octgrader.measurement;

/**
 * A figure with what a table or a page needs to show it. Immutable.
 *
 * @param column its name in tables, such as {@code drusen_volume_mm3}
 * @param title its name in words
 * @param unit the symbol of its unit: µm, mm, mm² or mm³
 * @param quantity the figure
 */
public record NamedFigure(String column, String title, String unit, Quantity quantity) {
    @Override
    public String toString() {
        return title + ": " + quantity.describe(unit);
    }
}
