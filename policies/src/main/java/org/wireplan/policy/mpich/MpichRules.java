package org.wireplan.policy.mpich;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Moves.SOURCE;
import static org.wireplan.policy.rule.Moves.WINDOW;

import java.util.Optional;
import org.wireplan.policy.rule.Knobs;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.Moves;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Question;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** MPICH's choices. Put and get go by the size and by each side's density, its mean contiguous block. */
public record MpichRules(Knobs knobs) implements Rules {
    private static final long PACK_CHUNK_BYTES = 16384;

    @Override
    public Pick pick(Question question) {
        OperationKind kind = question.op().kind();
        Provider provider = new Provider(question, knobs);
        if (kind == OperationKind.MEMSET || kind == OperationKind.BARRIER) {
            throw new Refusal(
                    kind == OperationKind.MEMSET ? "MPI has no remote memset" : "MPICH's barriers are not modelled");
        }
        if (kind != OperationKind.SEND && question.atMost(0)) {
            return Local.nothing(question);
        }
        if (question.op().peer() == Peer.SELF) {
            return Local.copy(question);
        }
        if (kind == OperationKind.SEND) {
            return new Sends(provider).pick();
        }
        return kind.reduces() ? new Accumulates(provider).pick() : putOrGet(provider);
    }

    private Pick putOrGet(Provider provider) {
        Question question = provider.question();
        Optional<String> obstacle = provider.whyNotNative();
        if (obstacle.isPresent()) {
            return new Fallback(provider).pick(obstacle.get());
        }
        if (question.bothContiguous()) {
            return contiguous(provider);
        }
        long least = knobs.get(MpichKnobs.DENSITY);
        String threshold = MpichKnobs.DENSITY.name() + ", " + least;
        if (question.density(TARGET) < least) {
            return new Fallback(provider)
                    .pick("target density " + question.density(TARGET) + " B is under " + threshold);
        }
        if (question.density(ORIGIN) < least) {
            String rule = "origin density " + question.density(ORIGIN) + " B is under " + threshold;
            return new Pick("pack_" + verb(question), Family.PACK, packed(question), rule);
        }
        Flow flow = Moves.each(Moves.pieces(Cut.ANY), transfer(question));
        String rule = "the lesser density, " + Math.min(question.density(ORIGIN), question.density(TARGET))
                + " B, reaches " + threshold;
        return new Pick("iov_" + verb(question), Family.IOV, flow, rule);
    }

    private static Pick contiguous(Provider provider) {
        Question question = provider.question();
        Moves moves = new Moves(question);
        long limit = provider.nic().injectLimitBytes();
        String why = isPut(question) ? "GPU memory is never injected" : "a get is never injected";
        if (isPut(question) && !question.inGpu(ORIGIN)) {
            if (question.atMost(limit)) {
                Place descriptor = Place.descriptor(ORIGIN);
                Flow flow = moves.copy(SOURCE, descriptor).then(Moves.write(descriptor));
                return new Pick(
                        "inject_write",
                        Family.INJECT,
                        flow,
                        question.size() + " is within the provider's inject size, " + limit);
            }
            why = question.size() + " is over the provider's inject size, " + limit;
        }
        return new Pick(
                "rdma_" + verb(question), Family.ZCOPY, transfer(question), "both sides are contiguous, and " + why);
    }

    /** A get unpacks only at the flush, unless the pool of buffers runs out first. */
    private Flow packed(Question question) {
        Moves moves = new Moves(question);
        Cut cut = new Cut(PACK_CHUNK_BYTES, Cut.ANY, 1);
        int pool = knobs.get(MpichKnobs.PACK_BUFFERS).intValue();
        Place buffer = Place.bounce(ORIGIN);
        if (isPut(question)) {
            return new Pipeline(
                    cut,
                    pool == 0 ? Pipeline.OPEN : pool,
                    moves.copy(SOURCE, buffer).then(Moves.write(buffer)));
        }
        if (pool > 0) {
            return new Pipeline(cut, pool, Step.read(WINDOW, buffer).then(Moves.received(moves.copy(buffer, SOURCE))));
        }
        Place all = moves.temporary(ORIGIN);
        return Moves.each(cut, Step.read(WINDOW, all)).then(Moves.received(moves.copy(all, SOURCE)));
    }

    private static Flow transfer(Question question) {
        return isPut(question) ? Moves.write(SOURCE) : Moves.received(Step.read(WINDOW, SOURCE));
    }

    private static String verb(Question question) {
        return isPut(question) ? "write" : "read";
    }

    private static boolean isPut(Question question) {
        return question.op().kind() == OperationKind.PUT;
    }
}
