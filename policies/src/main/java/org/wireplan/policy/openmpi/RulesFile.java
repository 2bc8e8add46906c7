package org.wireplan.policy.openmpi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.Variant;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;
import org.wireplan.words.Counted;

/** The rules file of {@code coll/tuned}: a stream of integers, in which {@code #} starts a comment. */
public record RulesFile(Map<OperationKind, List<Block>> blocks) {
    private static final Map<OperationKind, Integer> IDS = Map.of(
            OperationKind.ALLGATHER,
            0,
            OperationKind.ALLREDUCE,
            2,
            OperationKind.ALLTOALL,
            3,
            OperationKind.BCAST,
            7,
            OperationKind.GATHER,
            9,
            OperationKind.REDUCE,
            11,
            OperationKind.REDUCE_SCATTER,
            12,
            OperationKind.SCATTER,
            15);

    /** The rules from this many ranks up. */
    public record Block(long fromRanks, List<Rule> rules) {}

    /**
     * One line of a block.
     *
     * @param fromBytes as the file counts: for a collective of blocks, those of all ranks
     * @param variant empty to leave it to the fixed decision
     */
    public record Rule(long fromBytes, Optional<Variant> variant, String comment) {}

    /** A size as the file counts it. */
    public static long bytes(OperationKind kind, int ranks, long sizeBytes) {
        return kind.movesBlocks() ? sizeBytes * ranks : sizeBytes;
    }

    /** Refuses what Open MPI would drop without a word, or abort on. */
    public static RulesFile read(TextFile file) {
        Deque<String> words = file.lines().stream()
                .flatMap(line -> Stream.of(line.replaceFirst("#.*", "").split("\\s+")))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.toCollection(ArrayDeque::new));
        if ("rule-file-version-2".equals(words.peek())) {
            throw new InputException(file.name() + ": version 2 of the rules file is not read.");
        }
        return InputException.placed(file.name(), () -> {
            Map<OperationKind, List<Block>> blocks = new EnumMap<>(OperationKind.class);
            for (long left = next(words); left > 0; left--) {
                long id = next(words);
                Optional<OperationKind> kind = IDS.keySet().stream()
                        .filter(each -> IDS.getOrDefault(each, -1) == id)
                        .findFirst();
                List<Block> own = new ArrayList<>();
                for (long count = next(words); count > 0; count--) {
                    own.add(block(words, kind));
                }
                kind.ifPresent(known -> blocks.put(known, own));
            }
            return new RulesFile(blocks);
        });
    }

    /** The first block serves smaller communicators too, and each search stops at the first entry that is too large. */
    public Optional<Variant> find(Operation op) {
        int ranks = op.conditions().ranks();
        List<Block> own = blocks.getOrDefault(op.kind(), List.of());
        return own.stream()
                .takeWhile(block -> block.fromRanks() <= ranks)
                .reduce((first, last) -> last)
                .or(() -> own.stream().findFirst())
                .flatMap(block -> block.rules().stream()
                        .takeWhile(rule -> rule.fromBytes() <= bytes(op.kind(), ranks, op.sizeBytes()))
                        .reduce((first, last) -> last))
                .flatMap(Rule::variant);
    }

    /** In the first version of the format, which every release reads. */
    public List<String> lines() {
        List<String> lines =
                new ArrayList<>(List.of(line(Integer.toString(blocks.size()), "collectives in this file")));
        blocks.forEach((kind, own) -> {
            lines.add(line(IDS.get(kind) + " " + own.size(), kind.toString()));
            for (Block block : own) {
                lines.add(line(
                        block.fromRanks() + " " + block.rules().size(),
                        "  from " + Counted.of(block.fromRanks(), "rank")));
                for (Rule rule : block.rules()) {
                    String choice = rule.variant()
                            .map(variant -> (Algorithms.openMpi(kind).indexOf(variant.algorithm()) + 1) + " "
                                    + variant.fanout() + " " + variant.segmentBytes())
                            .orElse("0 0 0");
                    lines.add(line(rule.fromBytes() + " " + choice, "    " + rule.comment()));
                }
            }
        });
        return lines;
    }

    private static String line(String numbers, String comment) {
        return String.format(Locale.ROOT, "%-24s # %s", numbers, comment);
    }

    private static Block block(Deque<String> words, Optional<OperationKind> kind) {
        long fromRanks = next(words);
        List<Rule> rules = new ArrayList<>();
        for (long count = next(words); count > 0; count--) {
            long fromBytes = next(words);
            long number = next(words);
            int fanout = (int) Math.min(Integer.MAX_VALUE, next(words));
            long segment = next(words);
            List<Algorithm> known = kind.map(Algorithms::openMpi).orElse(List.of());
            if (rules.isEmpty() && fromBytes != 0) {
                throw new InputException("a block's first rule starts at " + fromBytes
                        + " and not at 0, so Open MPI would drop the whole file.");
            }
            if (kind.isPresent() && number > known.size()) {
                throw new InputException(kind.get() + " has no algorithm " + number + ", so Open MPI would abort.");
            }
            rules.add(new Rule(
                    fromBytes,
                    kind.filter(any -> number > 0)
                            .map(any -> new Variant(known.get((int) number - 1), 0, fanout, 4, 0).withSegment(segment)),
                    ""));
        }
        return new Block(fromRanks, rules);
    }

    /** As C reads it, so a leading 0 makes it octal. */
    private static long next(Deque<String> words) {
        String word = words.poll();
        if (word == null) {
            throw new InputException(
                    "it ends before all that its counts announce, so Open MPI would drop the whole file.");
        }
        if (!word.matches("0[0-7]{0,18}|0[xX]\\p{XDigit}{1,15}|[1-9]\\d{0,17}")) {
            throw new InputException("\"" + word + "\" is not a whole number, in digits and with no unit.");
        }
        return Long.decode(word);
    }
}
