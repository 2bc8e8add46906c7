package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.wireplan.measurement.ProtocolTable.Range;
import org.wireplan.measurement.ProtocolTable.Use;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/**
 * Reads the tables of {@code UCX_PROTO_INFO}. UCX prints them in the middle of other output, and under a launcher the
 * lines of several ranks' tables alternate.
 */
final class ProtocolTables {
    /** UCX's {@code [host:pid :thread]}, which a time of day can look like. */
    private static final Pattern PRINTER =
            Pattern.compile("\\[(?!\\d\\d:\\d\\d:\\d\\d])[^\\[\\]:]++:\\d++\\h*+:\\w++]");

    private static final Pattern CALL =
            Pattern.compile("\\|\\h*+((?:[a-z][^|]* by ucp_|rendezvous data )[^|]*?)\\h*+\\|$");
    private static final Pattern RANGE = Pattern.compile("\\|(?:\\h*+\\d++\\h*+\\|)??"
            + "\\h*+(?<from>\\d{1,18}[KMG]?)(?:\\.\\.(?<to>\\d{1,18}[KMG]?|inf))?\\h*+\\|"
            + "\\h*+(?<protocol>[a-z(][^|]*+)\\|(?<lanes>[^|]*+)");

    private record Draft(int index, String call, Peer peer, List<Range> ranges) {}

    private final Log log;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<String, Draft> openByPrinter = new HashMap<>();
    private final Map<String, String> lastLineByPrinter = new HashMap<>();

    private ProtocolTables(Log log) {
        this.log = log;
    }

    /** Every table, in the order of their titles. Their lines are marked as used. */
    static List<ProtocolTable> read(Log log) {
        ProtocolTables reader = new ProtocolTables(log);
        for (int at = 0; at < log.size(); at++) {
            reader.take(at);
        }
        List<ProtocolTable> tables = new ArrayList<>();
        for (Draft draft : reader.drafts) {
            if (draft.ranges().isEmpty()) {
                log.skip(draft.index(), "this protocol table has no ranges.");
            } else if (draft.call().contains(" by ucp_")) {
                // The others are for the steps within a rendezvous, which no program calls.
                tables.add(table(log.file(), draft));
            }
        }
        return List.copyOf(tables);
    }

    static boolean isTitle(String line) {
        return (line.contains(" by ucp_") || line.contains("rendezvous data "))
                && line.matches("[#|].*")
                && CALL.matcher(line).find();
    }

    private void take(int at) {
        Matcher mark = PRINTER.matcher(log.withPrefix(at));
        boolean marked = mark.find();
        String printer = marked ? mark.group() : "";
        String line = marked ? log.withPrefix(at).substring(mark.end()).strip() : log.line(at);
        String above = lastLineByPrinter.put(printer, line);
        Matcher call = CALL.matcher(line);
        Draft open = openByPrinter.get(printer);
        if (isTitle(line) && call.find()) {
            Draft draft = new Draft(
                    at, call.group(1), peer(line.contains(" cfg") ? line : String.valueOf(above)), new ArrayList<>());
            drafts.add(draft);
            openByPrinter.put(printer, draft);
            log.use(at);
        } else if (open != null && !goesOn(open, line.replaceFirst("^#\\h*", ""), at)) {
            openByPrinter.remove(printer);
        }
    }

    private boolean goesOn(Draft draft, String line, int at) {
        Matcher range = RANGE.matcher(line);
        if (!range.lookingAt()) {
            return draft.ranges().isEmpty() && (line.startsWith("+") || line.contains("Description"));
        }
        draft.ranges()
                .add(new Range(
                        bytes(range.group("from")),
                        bytes(range.group(range.group("to") == null ? "from" : "to")),
                        range.group("protocol").replace("(?)", "").strip(),
                        range.group("lanes").strip()));
        log.use(at);
        return true;
    }

    private static Peer peer(String endpoint) {
        if (endpoint.contains("self cfg")) {
            return Peer.SELF;
        }
        return endpoint.contains("intra-node cfg") ? Peer.NODE : Peer.REMOTE;
    }

    private static long bytes(String text) {
        return text.equals("inf") ? Long.MAX_VALUE : (long) Row.scaled(text, 1024);
    }

    private static ProtocolTable table(String file, Draft draft) {
        String call = draft.call();
        Use use = call.contains("(multi)")
                ? Use.STREAM
                : call.contains("(fast-completion)") ? Use.FAST_COMPLETION : Use.SINGLE;
        Memory memory = call.matches("(?i).*\\b(?:cuda|rocm|ze)\\b.*") ? Memory.GPU : Memory.HOST;
        return new ProtocolTable(
                file, draft.index() + 1, call, operation(call), use, memory, draft.peer(), draft.ranges());
    }

    private static OperationKind operation(String call) {
        if (call.contains("ucp_atomic")) {
            return call.contains("compare")
                    ? OperationKind.CSWAP
                    : call.contains("posted") ? OperationKind.ATOMIC : OperationKind.FETCH_ATOMIC;
        }
        return call.contains("ucp_put")
                ? OperationKind.PUT
                : call.contains("ucp_get") ? OperationKind.GET : OperationKind.SEND;
    }
}
