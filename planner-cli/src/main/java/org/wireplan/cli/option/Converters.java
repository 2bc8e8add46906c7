package org.wireplan.cli.option;

import java.math.BigDecimal;
import java.nio.file.Path;
import org.wireplan.cli.output.Format;
import org.wireplan.cli.output.OutputFile;
import org.wireplan.input.InputException;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.ProgressMode;
import org.wireplan.operation.RegistrationState;
import org.wireplan.policy.Library;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;

/**
 * Reads flags' values. Counts and the library's enums need nothing; a quantity names its class, as in {@code converter =
 * Converters.Size.class}. An {@link InputException} from any converter is reported with its flag.
 */
public final class Converters {
    private Converters() {}

    public static void register(CommandLine line) {
        // Java 17 crashes while it archives a class that has two equal lambdas for one of picocli's interfaces.
        ITypeConverter<Integer> count = Converters::count;
        line.registerConverter(Integer.class, count)
                .registerConverter(int.class, count)
                .registerConverter(OperationKind.class, OperationKind::parse)
                .registerConverter(Memory.class, Memory::parse)
                .registerConverter(Datatype.class, Datatype::parse)
                .registerConverter(AtomicOp.class, AtomicOp::parse)
                .registerConverter(ProgressMode.class, ProgressMode::parse)
                .registerConverter(AtomicDomain.class, AtomicDomain::parse)
                .registerConverter(Peer.class, Peer::parse)
                .registerConverter(Goal.class, Goal::parse)
                .registerConverter(RegistrationState.class, RegistrationState::parse)
                .registerConverter(Library.class, Library::parse)
                .registerConverter(Format.class, Format::parse);
    }

    /** Bytes. */
    public static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Sizes.parse(text);
        }
    }

    /** A file to write. Any name of standard output becomes {@code -}. */
    public static final class Output implements ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            Path path = Path.of(text);
            return OutputFile.isStandardOutput(path) ? Path.of("-") : path;
        }
    }

    /** A rank's number, from 0 up. */
    public static final class Rank implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.strip().matches("\\d{1,9}")) {
                throw new InputException("\"" + text + "\" is not a rank. Ranks count from 0.");
            }
            return Integer.valueOf(text.strip());
        }
    }

    /** Nanoseconds. */
    public static final class Time implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return Times.parse(text);
        }
    }

    /** A whole number from 1 up. */
    public static int count(String text) {
        try {
            int count = new BigDecimal(text.strip()).intValueExact();
            if (count >= 1) {
                return count;
            }
        } catch (NumberFormatException | ArithmeticException expected) {
            // Refused below, in the same words as a number that is too small.
        }
        throw new InputException("\"" + text + "\" is not a whole number from 1 to " + Integer.MAX_VALUE + ".");
    }

    /** {@code 2%} or {@code 0.02}. */
    public static final class Fraction implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            String number = text.replace("%", "").strip();
            if (!text.strip().matches("(\\d{1,9}(\\.\\d*)?|\\.\\d+)([eE]-\\d{1,2})? ?%?")) {
                throw new InputException("\"" + text + "\" is not a fraction, such as 2% or 0.02.");
            }
            double value = Double.parseDouble(number);
            if (text.contains("%")) {
                return value / 100;
            }
            if (value >= 1) {
                throw new InputException("\"" + text + "\" has no unit. Write " + number + "%, or a fraction below 1.");
            }
            return value;
        }
    }
}
