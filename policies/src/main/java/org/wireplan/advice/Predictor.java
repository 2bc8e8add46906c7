package org.wireplan.advice;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says what settings would do, against those that a search starts from. */
public interface Predictor {
    /** The gain in what the user asked about; empty where the library would fail, or nothing is known. */
    Optional<Ratio> gain(Map<String, String> settings);

    /** One for each operation and goal that the settings move, whether or not the user asked about it. */
    List<Effect> effects(Map<String, String> settings);

    /** What the gain rests on. */
    Basis basis(Map<String, String> settings);
}
