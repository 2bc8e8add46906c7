package org.wireplan.cli.output;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.wireplan.input.InputException;

/** A file that is written whole or not at all. Making one checks it, so that a refusal comes before slow work. */
public record OutputFile(Path path, boolean replace) {
    public OutputFile {
        check(path, replace);
    }

    public void write(String text) {
        check(path, replace);
        try {
            if (isDevice(path)) {
                Files.writeString(path, text);
                return;
            }
            Path real = Files.exists(path) ? path.toRealPath() : path;
            Path draft =
                    real.resolveSibling(".wireplan-" + ProcessHandle.current().pid() + ".part");
            try {
                Files.writeString(draft, text);
                Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (AccessDeniedException e) {
            throw new InputException(path + ": there is no permission to write it.");
        } catch (IOException e) {
            throw new InputException(path + " cannot be written: " + e.getMessage());
        }
    }

    private static void check(Path path, boolean replace) {
        if (Files.isDirectory(path)) {
            throw new InputException(path + " is a directory. Name a file to write.");
        }
        if (Files.isRegularFile(path) && !replace) {
            throw new InputException(path + " exists already. Pass --force to replace it.");
        }
        Path folder = path.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw new InputException(path + " cannot be written: there is no directory " + folder + ".");
        }
    }

    /** A device or a pipe must be written through, never replaced. */
    private static boolean isDevice(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path);
    }
}
