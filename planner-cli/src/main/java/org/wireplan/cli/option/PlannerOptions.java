package org.wireplan.cli.option;

import static org.wireplan.input.InputException.placed;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Rejection;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.protocol.Catalogue;
import org.wireplan.protocol.Protocol;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say who chooses. Every command makes its {@link Planner} here. */
public final class PlannerOptions {
    @Option(
            names = "--protocol",
            paramLabel = "ID",
            completionCandidates = Ids.class,
            description = "Use this protocol, or the fastest of this family, in place of the planner's pick.")
    private @Nullable String protocol;

    @Option(
            names = "--fragment",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "Use this fragment size wherever there is a choice.")
    private @Nullable Long fragmentBytes;

    @Option(
            names = "--algorithm",
            paramLabel = "NAME",
            description = "Use this algorithm for a collective, by the policy's name for it or else Open MPI's.")
    private @Nullable String algorithm;

    @Option(
            names = "--segment",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "Use this segment size in a collective's algorithms; 0 for no segments.")
    private @Nullable Long segmentBytes;

    @Mixin
    private PolicyOptions policy = new PolicyOptions();

    public Planner planner(HardwareProfile machine, Terminal terminal) {
        Planner planner = policy.apply(Planner.on(machine), terminal);
        if (protocol != null && planner.policy().isPresent()) {
            throw new InputException("--protocol and --policy both make the choice. Give one of them.");
        }
        planner = algorithm == null ? planner : planner.withAlgorithm(algorithm);
        return narrowed(segmentBytes == null ? planner : planner.withSegment(segmentBytes));
    }

    /** Refuses the flags of a collective beside operations of which none is one. */
    public void check(Collection<Operation> operations) {
        if ((algorithm != null || segmentBytes != null)
                && operations.stream().noneMatch(op -> op.kind().isCollective())) {
            throw new InputException((algorithm == null ? "--segment" : "--algorithm")
                    + " is for a collective. A transfer between two ranks takes "
                    + (algorithm == null ? "--fragment." : "--protocol."));
        }
    }

    private Planner narrowed(Planner planner) {
        Long fragment = fragmentBytes;
        String forced = protocol;
        Planner cut = fragment == null ? planner : placed("--fragment", () -> planner.withFragment(fragment));
        return forced == null ? cut : placed("--protocol", () -> cut.forcing(forced));
    }

    /** Says in the answer which library chose, if one did. */
    public void describe(Answer answer, Terminal terminal) {
        policy.get(terminal).ifPresent(library -> {
            answer.field("policy", library.name()).field("knobs", library.settings());
            policy.notes().forEach(answer::note);
        });
    }

    /** Whether {@code --protocol} names this protocol or its family. */
    public boolean names(Rejection rejection) {
        return rejection.protocol().equalsIgnoreCase(algorithm == null ? protocol : algorithm)
                || rejection.family().toString().equalsIgnoreCase(protocol);
    }

    /** Whether no flag takes the choice away from the planner. */
    public boolean isFree() {
        return protocol == null && algorithm == null && !policy.isGiven();
    }

    /** The words that make another command choose as this one does. */
    public List<String> words() {
        return wordsWithAlgorithm(algorithm);
    }

    /** The words that make another command take this algorithm. */
    public List<String> wordsWithAlgorithm(@Nullable String forced) {
        List<String> words = words(protocol);
        if (forced != null) {
            words.addAll(List.of("--algorithm", forced));
        }
        if (segmentBytes != null) {
            words.addAll(List.of("--segment", OperationWords.size(segmentBytes)));
        }
        return words;
    }

    /** The words that make another command take this protocol. */
    public List<String> words(@Nullable String forced) {
        List<String> words = new ArrayList<>();
        if (forced != null) {
            words.addAll(List.of("--protocol", forced));
        } else {
            words.addAll(policy.words());
        }
        if (fragmentBytes != null) {
            words.addAll(List.of("--fragment", OperationWords.size(fragmentBytes)));
        }
        return words;
    }

    /** The catalogue's protocols, for completion. */
    static final class Ids implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Catalogue.standard().protocols().stream().map(Protocol::id).iterator();
        }
    }

    public PolicyOptions policy() {
        return policy;
    }
}
