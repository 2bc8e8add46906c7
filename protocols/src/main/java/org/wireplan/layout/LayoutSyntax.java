package org.wireplan.layout;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.units.Sizes;

/** Layouts as they are written in flags and workloads. */
final class LayoutSyntax {
    private static final String LIST = "list:";
    private static final Pattern CHOICE = Pattern.compile(",(?=(?:offset|length)=)");

    private LayoutSyntax() {}

    static Layout parse(String text, long elementBytes) {
        String spec = text.strip();
        if (spec.equalsIgnoreCase("contiguous")) {
            return Layout.contiguous();
        }
        if (spec.toLowerCase(Locale.ROOT).startsWith(LIST)) {
            List<String> parts = List.of(CHOICE.split(spec.substring(LIST.length()), -1));
            ColumnChoice choice =
                    ColumnChoice.parse(parts.subList(1, parts.size()), List.of("offset", "length"), "list:FILE,");
            return BlockListReader.read(spec, file(parts.get(0)), choice);
        }
        String[] parts = spec.split(":", -1);
        if (parts[0].equalsIgnoreCase("subarray") && (parts.length == 3 || parts.length == 4)) {
            long[] sizes = counts(parts[1]);
            long[] starts = parts.length == 4 ? counts(parts[3]) : new long[sizes.length];
            return Layout.subarray(sizes, counts(parts[2]), starts, elementBytes);
        }
        if (parts.length == 2 && spec.matches("[-+\\d.].*")) {
            return Layout.strided(Sizes.parse(parts[0]), Sizes.parse(parts[1]));
        }
        throw new InputException("\"" + text + "\" is not a layout. Expected BLOCK:STRIDE as in 64:256, "
                + "subarray:SIZES:SUBSIZES[:STARTS] as in subarray:64x64x64:64x64x1, list:FILE, or contiguous.");
    }

    private static TextFile file(String name) {
        try {
            return name.equals("-") ? TextFile.read("standard input", System.in) : TextFile.read(Path.of(name));
        } catch (InvalidPathException e) {
            throw new InputException("\"" + name + "\" is not a file name: " + e.getReason() + ".");
        }
    }

    private static long[] counts(String text) {
        try {
            return Arrays.stream(text.split("[xX,]", -1))
                    .mapToLong(count -> Long.parseLong(count.strip()))
                    .toArray();
        } catch (NumberFormatException e) {
            throw new InputException("\"" + text + "\" is not a list of element counts, such as 64x64x1.");
        }
    }
}
