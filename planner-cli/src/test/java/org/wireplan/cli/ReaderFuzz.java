package org.wireplan.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Gives every reader mutated samples. Each must end in an answer or a refusal within ten seconds. The arguments are a
 * folder to work in, the first seed and the number of seeds; a failure leaves its file there.
 */
final class ReaderFuzz {
    private static final List<String> JUNK = List.of(
            " ",
            "\t",
            "\n",
            ",",
            ";",
            "|",
            "\"",
            "'",
            "#",
            ":",
            "-",
            "=",
            ".",
            "[",
            "]",
            "(",
            "{",
            "*",
            "\\",
            "$",
            "\0",
            "\033[",
            "\u00b5",
            "0",
            "9",
            "a",
            "a ",
            "1 ",
            "1,",
            "1.",
            "0: ",
            "e999",
            "-1",
            "NaN",
            "inf",
            "null",
            "0x",
            "99999999999999999999",
            "1e-320",
            "%s",
            "size ",
            "- ",
            "a: ",
            "size,time_us\n",
            "...\n");

    private record Subject(String name, String command, String text) {}

    private ReaderFuzz() {}

    public static void main(String[] args) throws Exception {
        List<Subject> subjects = subjects();
        int failures = 0;
        long first = Long.parseLong(args[1]);
        for (long seed = first; seed < first + Long.parseLong(args[2]); seed++) {
            Subject subject = subjects.get((int) (seed % subjects.size()));
            Path file = Path.of(args[0], seed + "-" + subject.name());
            Files.writeString(file, mutated(subject.text(), new SplittableRandom(seed)), ISO_8859_1);
            String command = subject.command() + file;
            try {
                Cli run = CompletableFuture.supplyAsync(() -> Cli.run(command)).get(10, TimeUnit.SECONDS);
                if (run.status() <= 2 && !run.err().contains("not enough memory")) {
                    Files.delete(file);
                    continue;
                }
                System.out.println(command + ": " + run.err().lines().limit(6).toList());
            } catch (ExecutionException e) {
                System.out.println(command + ": " + e);
            } catch (TimeoutException e) {
                System.out.println(command + ": no end in ten seconds");
                System.exit(1);
            }
            failures++;
        }
        System.exit(failures == 0 ? 0 : 1);
    }

    private static List<Subject> subjects() throws Exception {
        List<Subject> subjects = new ArrayList<>();
        for (Path sample : SampleFiles.all()) {
            subjects.add(subject(sample, SampleFiles.command(sample) + " "));
        }
        try (Stream<Path> more =
                Files.list(Path.of(ReaderFuzz.class.getResource("/fuzz").toURI()))) {
            for (Path sample : more.sorted().toList()) {
                subjects.add(subject(
                        sample,
                        switch (sample.getFileName().toString().split("-", -1)[0]) {
                            case "blocks" -> "plan put --origin-layout list:";
                            case "histogram" -> "plan --workload ";
                            case "knobs" -> "plan send 8 --policy open-mpi --knob-file ";
                            case "dump" -> "import ";
                            default -> "validate -p ib-ndr-h100 --against ";
                        }));
            }
        }
        return subjects;
    }

    private static Subject subject(Path sample, String command) throws IOException {
        return new Subject(sample.getFileName().toString(), command, Files.readString(sample, ISO_8859_1));
    }

    private static String mutated(String sample, SplittableRandom random) {
        StringBuilder text = new StringBuilder(sample);
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            int lineStart = text.lastIndexOf("\n", at - 1) + 1;
            int lineEnd = text.indexOf("\n", at) < 0 ? text.length() : text.indexOf("\n", at) + 1;
            String junk = JUNK.get(random.nextInt(JUNK.size()));
            switch (random.nextInt(8)) {
                case 0 -> text.setLength(at);
                case 1 -> text.delete(lineStart, lineEnd);
                case 2 ->
                    text.insert(
                            lineStart,
                            text.substring(lineStart, Math.min(lineEnd, lineStart + 200))
                                    .repeat(random.nextBoolean() ? 1 : 2000));
                case 3 -> text.insert(at, junk.repeat(90_000 / junk.length()));
                case 4 -> text.insert(random.nextInt(text.length() + 1), text.substring(lineStart, lineEnd));
                case 5 -> text.replace(at, at + 1, String.valueOf((char) random.nextInt(256)));
                default -> text.replace(at, at + random.nextInt(4), junk);
            }
        }
        return text.toString();
    }
}
