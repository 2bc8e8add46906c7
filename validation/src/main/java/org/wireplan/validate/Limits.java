package org.wireplan.validate;

/** The most that a validation may find and still pass, as fractions. No limit allows a wrong byte. */
public record Limits(double medianError, double maxError, double meanRegret, double maxRegret) {
    public static final Limits STANDARD = new Limits(0.01, 0.10, 0.005, 0.05);

    /** Ranks that get to a NIC at the same moment may be served in either order, so a collective has more room. */
    public static final Limits COLLECTIVES = new Limits(0.02, 0.15, 0.005, 0.15);
}
