package org.wireplan.profile;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A kind of built-in part, which is laid over a fabric. It takes the place of any earlier one of its kind. */
public enum Part {
    HOST(
            List.of("sapphire-rapids", "epyc-milan", "grace"),
            List.of("host.copy", "host.reduce", "host.per_message", "node")),
    GPU(List.of("a100", "h100", "mi250x"), List.of("gpu"));

    /** The host of the built-in fabrics of today. */
    public static final String USUAL_HOST = "epyc-milan";

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> names;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> sections;

    Part(List<String> names, List<String> sections) {
        this.names = names;
        this.sections = sections;
    }

    /** The kind of a built-in part, by its name in any letter case. */
    public static Optional<Part> of(String name) {
        return Stream.of(values())
                .filter(part -> part.names.contains(Values.word(name)))
                .findFirst();
    }

    public static List<String> builtInNames() {
        return Stream.of(values()).flatMap(part -> part.names.stream()).toList();
    }

    /** The built-in parts of this kind. */
    public List<String> names() {
        return names;
    }

    /** Whether a key describes this kind of part. */
    private boolean owns(Key key) {
        return sections.stream().anyMatch(section -> Sections.under(section).contains(key));
    }

    void makeRoom(Draft draft) {
        draft.given.keySet().removeIf(this::owns);
    }

    /** Where the link is shared memory, it is the host's. */
    void settle(Draft draft) {
        Setting fabric = draft.given.get(Key.LINK_FABRIC);
        if (this != HOST || fabric == null || fabric.value() != FabricKind.SHARED_MEMORY) {
            return;
        }
        Map.of(
                        Key.LINK_LATENCY,
                        Key.NODE_LATENCY,
                        Key.LINK_BANDWIDTH,
                        Key.NODE_BANDWIDTH,
                        Key.NIC_POST,
                        Key.NODE_OVERHEAD,
                        Key.NIC_ZCOPY_LOOKUP,
                        Key.NODE_LOOKUP,
                        Key.AM_HANDLER,
                        Key.NODE_OVERHEAD)
                .forEach((key, within) -> {
                    Setting own = Objects.requireNonNull(draft.given.get(within));
                    draft.given.computeIfPresent(key, (same, old) -> new Setting(key, own.value(), own.provenance()));
                });
        draft.given.keySet().removeAll(Sections.under("node"));
    }
}
