package org.wireplan.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.words.Nearest;

/** Finds, reads and writes profiles. Bad input throws an {@link InputException} that lists every problem. */
public final class Profiles {
    private static final List<String> BUILT_IN = List.of(
            "textbook",
            "ib-edr",
            "ib-hdr",
            "ib-ndr",
            "ib-ndr-h100",
            "roce-100g",
            "slingshot-11",
            "efa",
            "omni-path",
            "bgq",
            "myrinet-gm",
            "tcp-10g",
            "shm");

    private Profiles() {}

    public static List<String> builtInNames() {
        return BUILT_IN;
    }

    /** The built-in profile that stands for a kind of network. */
    public static Optional<String> builtInFor(FabricKind fabric) {
        return Optional.ofNullable(
                switch (fabric) {
                    case INFINIBAND -> "ib-edr";
                    case ROCE -> "roce-100g";
                    case SLINGSHOT -> "slingshot-11";
                    case EFA -> "efa";
                    case OMNI_PATH -> "omni-path";
                    case ETHERNET -> "tcp-10g";
                    case SHARED_MEMORY -> "shm";
                    case ARIES, OTHER -> null;
                });
    }

    /** In any letter case. */
    public static boolean isBuiltIn(String name) {
        return BUILT_IN.contains(Values.word(name));
    }

    /** A built-in profile or a file. A built-in name wins over a file that has it; write {@code ./name} for that. */
    public static ProfileDocument load(String nameOrPath) {
        if (isPart(nameOrPath)) {
            throw new InputException(nameOrPath
                    + " is a part, and no whole machine. Lay it over one, as in -p ib-hdr --with " + nameOrPath + ".");
        }
        return read(find(nameOrPath, ""));
    }

    /** Whether it names a built-in {@link Part}. A user's file of that name goes first. */
    public static boolean isPart(String nameOrPath) {
        return Part.of(nameOrPath).isPresent() && !Files.isRegularFile(Path.of(nameOrPath));
    }

    /** The values of a built-in {@link Part}. */
    public static ProfileDocument part(String name) {
        return ProfileReader.readPart(builtIn(Values.word(name)));
    }

    /** Whether a file is one of the built-in ones. A user's file of such a name has a folder before it. */
    static boolean isResource(TextFile file) {
        return BUILT_IN.contains(file.name()) || Part.builtInNames().contains(file.name());
    }

    /** A path in {@code extends} is relative to the file's name. */
    public static ProfileDocument read(TextFile file) {
        return ProfileReader.read(file);
    }

    /** Commented YAML that stands alone, and reads back as an equal document. */
    public static String write(ProfileDocument document) {
        return ProfileWriter.write(document);
    }

    /** Every value as a file would write it, by its key. The items of a list count from 1, as in {@code thresholds[1]}. */
    public static Map<String, String> values(ProfileDocument document) {
        Map<String, String> values = new LinkedHashMap<>();
        document.settings().forEach(setting -> values.put(setting.key().path(), setting.text()));
        for (int i = 0; i < document.thresholds().size(); i++) {
            values.put(
                    "thresholds[" + (i + 1) + "]",
                    PinFormat.write(document.thresholds().get(i)));
        }
        for (int i = 0; i < document.ucxLanes().size(); i++) {
            for (String line : LaneFormat.write(document.ucxLanes().get(i))) {
                String[] parts = line.split(": ", 2);
                values.put("ucx[" + (i + 1) + "]." + parts[0], parts[1]);
            }
        }
        return values;
    }

    /** The JSON Schema of the format, for completion in editors. */
    public static String schema() {
        return ProfileSchema.json();
    }

    static TextFile find(String nameOrPath, String besideFile) {
        if (Part.of(nameOrPath).isPresent()) {
            Path own = Path.of(besideFile).resolveSibling("./" + nameOrPath);
            return !BUILT_IN.contains(besideFile) && Files.isRegularFile(own)
                    ? TextFile.read(own)
                    : builtIn(Values.word(nameOrPath));
        }
        if (isBuiltIn(nameOrPath)) {
            return builtIn(Values.word(nameOrPath));
        }
        Path path;
        try {
            path = Path.of(besideFile).resolveSibling(nameOrPath);
        } catch (InvalidPathException e) {
            throw new InputException("\"" + nameOrPath + "\" is not a path: " + e.getReason() + ".");
        }
        if (nameOrPath.isBlank() || (!Files.exists(path) && !nameOrPath.matches(".*[./\\\\].*"))) {
            throw new InputException("\"" + nameOrPath + "\" is neither a built-in profile nor a file."
                    + Nearest.hint(
                            nameOrPath,
                            Stream.concat(BUILT_IN.stream(), Part.builtInNames().stream())
                                    .toList())
                    + " Built in: " + String.join(", ", BUILT_IN) + ". Parts: " + String.join(", ", Part.builtInNames())
                    + ".");
        }
        return TextFile.read(path);
    }

    private static TextFile builtIn(String name) {
        try (InputStream in = Objects.requireNonNull(Profiles.class.getResourceAsStream(name + ".yaml"), name)) {
            return new TextFile(name, new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
