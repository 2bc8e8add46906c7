package org.wireplan.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.mozilla.universalchardet.ReaderFactory;

/**
 * A user's file as text, without a byte order mark and with {@code \n} line ends.
 *
 * @param name what errors call it
 */
public record TextFile(String name, String text) {
    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_LINES = 2_000_000;
    private static final int MAX_LINE_CHARS = 100_000;

    public TextFile {
        text = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        checkLines(name, text);
    }

    public static TextFile read(Path path) {
        if (Files.isDirectory(path)) {
            throw new InputException(path + " is a directory, not a file.");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return read(path.toString(), in);
        } catch (NoSuchFileException e) {
            throw new InputException(path + ": there is no such file.");
        } catch (AccessDeniedException e) {
            throw new InputException(path + ": there is no permission to read it.");
        } catch (IOException e) {
            throw new InputException(path + " cannot be read: " + e.getMessage());
        }
    }

    public static TextFile read(String name, InputStream in) {
        try {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InputException(name + " is over the limit of 16 MiB for an input file.");
            }
            StringWriter text = new StringWriter();
            ReaderFactory.createBufferedReader(bytes, UTF_8).transferTo(text);
            return new TextFile(name, text.toString());
        } catch (IOException e) {
            throw new InputException(name + " cannot be read: " + e.getMessage());
        }
    }

    public List<String> lines() {
        return text.lines().toList();
    }

    private static void checkLines(String name, String text) {
        int line = 0;
        for (int start = 0; start < text.length(); ) {
            int end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            if (++line > MAX_LINES) {
                throw new InputException(name + " is over the limit of 2,000,000 lines for an input file.");
            }
            if (end - start > MAX_LINE_CHARS) {
                throw new InputException(name + ":" + line + ": the line is over the limit of 100,000 characters.");
            }
            start = end + 1;
        }
    }
}
