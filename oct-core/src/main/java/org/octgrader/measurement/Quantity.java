package org.octgrader.measurement;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/**
 * One figure, or the reason why there is none. Its unit is in the name of whatever returns it. Immutable.
 *
 * @param value the figure, where it was measured
 * @param coverage the share of the figure's region, from 0 to 1, whose columns were scanned and measured
 * @param reason why it was not measured, with the remedy where there is one; present exactly when the value is not
 */
public record Quantity(OptionalDouble value, double coverage, Optional<String> reason) {
    /** Checks that there is either a finite value or a reason. */
    public Quantity {
        if (value.isPresent() == reason.isPresent() || !Double.isFinite(value.orElse(0))) {
            throw new IllegalArgumentException("A quantity has a finite value or a reason: " + value + ", " + reason);
        }
    }

    /** Returns a figure that rests on this share of its region. */
    public static Quantity of(double value, double coverage) {
        return new Quantity(OptionalDouble.of(value), coverage, Optional.empty());
    }

    /** Returns a figure that was not measured. */
    public static Quantity notMeasured(String reason) {
        return new Quantity(OptionalDouble.empty(), 0, Optional.of(reason));
    }

    /** Returns whether there is a value. */
    public boolean isMeasured() {
        return value.isPresent();
    }

    /** Returns a function of the value; what was not measured stays so. */
    public Quantity map(DoubleUnaryOperator function) {
        return isMeasured() ? of(function.applyAsDouble(value.getAsDouble()), coverage) : this;
    }

    /** Returns the difference, which is measured only where both are. */
    public Quantity minus(Quantity other) {
        if (!isMeasured() || !other.isMeasured()) {
            return isMeasured() ? other : this;
        }
        return of(value.getAsDouble() - other.value.getAsDouble(), Math.min(coverage, other.coverage));
    }

    /** Returns the value to three digits with a unit, or "not measured" and the reason. */
    public String describe(String unit) {
        if (!isMeasured()) {
            return "not measured (" + reason.orElseThrow() + ")";
        }
        BigDecimal rounded = BigDecimal.valueOf(value.getAsDouble()).round(new MathContext(3));
        return (rounded.stripTrailingZeros().toPlainString() + " " + unit).strip()
                + (coverage < 0.95 ? String.format(Locale.ROOT, " (on %.0f%% of its region)", 100 * coverage) : "");
    }

    @Override
    public String toString() {
        return describe("");
    }
}
