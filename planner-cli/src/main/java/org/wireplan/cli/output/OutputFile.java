package org.wireplan.cli.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.wireplan.input.InputException;

/**
 * A file that a command writes. Making one checks it, so that a refusal comes before slow work.
 *
 * @param inputs the files that it must never replace
 */
public record OutputFile(Path path, boolean replace, List<Path> inputs) {
    private static final int MOST_LINKS = 40;

    public OutputFile {
        check(path, replace, inputs);
    }

    /** For a file whose name the program made up, which may therefore be no link and no device. */
    public static OutputFile unnamed(Path path, boolean replace, List<Path> inputs) {
        if (Files.exists(path, NOFOLLOW_LINKS) && !Files.isRegularFile(path, NOFOLLOW_LINKS)) {
            throw new InputException(
                    path + " would be written too, but is a link or no plain file. Remove it, or choose another name.");
        }
        return new OutputFile(path, replace, inputs);
    }

    /** Whether a name such as {@code /dev/stdout} leads there. */
    public static boolean isStandardOutput(Path path) {
        return isDescriptor(behindLinks(path), "1");
    }

    /** A new file appears whole or not at all, and so does the new text of one that has no other name or owner. */
    public void write(String text) {
        check(path, replace, inputs);
        Path real = behindLinks(path);
        try {
            if (isStream(real)) {
                Files.writeString(real, text, WRITE, APPEND);
            } else if (Files.exists(real) && !Files.isWritable(folder(real))) {
                Files.writeString(real, text);
            } else {
                writeThroughADraft(real, text);
            }
        } catch (AccessDeniedException e) {
            throw new InputException(path + ": there is no permission to write it.");
        } catch (IOException e) {
            throw new InputException(path + " cannot be written: " + e.getMessage());
        }
    }

    private static void writeThroughADraft(Path real, String text) throws IOException {
        Path draft = Files.createFile(real.resolveSibling(".wireplan-" + UUID.randomUUID() + ".part"));
        // Ctrl-C skips the finally block.
        draft.toFile().deleteOnExit();
        try {
            boolean exists = Files.exists(real);
            PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
            boolean movable = !exists;
            if (exists && view != null) {
                PosixFileAttributes old = Files.readAttributes(real, PosixFileAttributes.class);
                PosixFileAttributes fresh = view.readAttributes();
                view.setPermissions(old.permissions());
                movable = Files.getAttribute(real, "unix:nlink").equals(1)
                        && old.owner().equals(fresh.owner())
                        && old.group().equals(fresh.group());
            }
            // Even where the file must be written in place, the draft first shows that there is room.
            Files.writeString(draft, text, WRITE, NOFOLLOW_LINKS);
            if (movable) {
                Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.delete(draft);
                Files.writeString(real, text);
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void check(Path path, boolean replace, List<Path> inputs) {
        if (Files.isDirectory(path)) {
            throw new InputException(path + " is a directory. Name a file to write.");
        }
        Path real = behindLinks(path);
        if (isStream(real)) {
            return;
        }
        if (inputs.stream().anyMatch(input -> isSameFile(input, real))) {
            throw new InputException(
                    path + " is an input of this command, and is never replaced. Choose another name.");
        }
        if (Files.exists(real) && !replace) {
            throw new InputException(path + " exists already. Pass --force to replace it.");
        }
        if (!Files.isDirectory(folder(real))) {
            throw new InputException(path + " cannot be written: there is no directory " + folder(real) + ".");
        }
        if (!Files.isWritable(Files.exists(real) ? real : folder(real))) {
            throw new InputException(path + ": there is no permission to write it.");
        }
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.exists(one) && Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }

    /** Where a chain of links ends, whether or not a file is there. It stops at a process's open descriptor. */
    public static Path behindLinks(Path path) {
        Path real = path.toAbsolutePath();
        try {
            for (int links = 0; Files.isSymbolicLink(real) && !isDescriptor(real, "\\d+"); links++) {
                if (links == MOST_LINKS) {
                    throw new InputException(path + " cannot be written: its links go round in a circle.");
                }
                real = real.resolveSibling(Files.readSymbolicLink(real));
            }
        } catch (IOException e) {
            throw new InputException(path + " cannot be written: " + e.getMessage());
        }
        return real;
    }

    private static boolean isDescriptor(Path path, String number) {
        return path.normalize().toString().matches("/(?:dev|proc/self)/fd/" + number);
    }

    /** A device, a pipe or an open descriptor is written through, never replaced. */
    public static boolean isStream(Path path) {
        Path real = behindLinks(path);
        return isDescriptor(real, "\\d+") || (Files.exists(real) && !Files.isRegularFile(real));
    }

    private static Path folder(Path real) {
        return Objects.requireNonNullElse(real.getParent(), real);
    }
}
