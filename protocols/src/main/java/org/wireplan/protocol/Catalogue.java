package org.wireplan.protocol;

import static org.wireplan.profile.OperationKind.ACCUMULATE;
import static org.wireplan.profile.OperationKind.ATOMIC;
import static org.wireplan.profile.OperationKind.CSWAP;
import static org.wireplan.profile.OperationKind.FETCH_ATOMIC;
import static org.wireplan.profile.OperationKind.GET;
import static org.wireplan.profile.OperationKind.GET_ACCUMULATE;
import static org.wireplan.profile.OperationKind.MEMSET;
import static org.wireplan.profile.OperationKind.PUT;
import static org.wireplan.profile.OperationKind.SEND;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.wireplan.profile.OperationKind;
import org.wireplan.protocol.Eager.From;
import org.wireplan.protocol.Rendezvous.By;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Mover;

/** The protocols that a planner chooses among. */
public final class Catalogue {
    private static final Set<OperationKind> PUTS = Set.of(PUT);
    private static final Set<OperationKind> GETS = Set.of(GET);
    private static final Set<OperationKind> SENDS = Set.of(SEND);
    private static final Set<OperationKind> SIGNALS = Set.of(OperationKind.PUT_SIGNAL);
    private static final Set<OperationKind> RMA = Set.of(PUT, GET);
    private static final Set<OperationKind> STORES = Set.of(PUT, MEMSET);
    private static final Set<OperationKind> ACCUMULATES = Set.of(ACCUMULATE, GET_ACCUMULATE);
    private static final Set<OperationKind> ATOMICS = Set.of(ATOMIC, FETCH_ATOMIC, CSWAP, ACCUMULATE, GET_ACCUMULATE);
    private static final Set<OperationKind> SIZED = Set.of(PUT, GET, ACCUMULATE, GET_ACCUMULATE);
    private static final Set<OperationKind> HANDLED =
            Set.of(PUT, GET, ATOMIC, FETCH_ATOMIC, CSWAP, ACCUMULATE, GET_ACCUMULATE);
    private static final Set<OperationKind> EMPTY = Set.of(PUT, GET, MEMSET, ACCUMULATE, GET_ACCUMULATE);
    private static final Set<OperationKind> DATA =
            Set.of(PUT, GET, SEND, MEMSET, ATOMIC, FETCH_ATOMIC, CSWAP, ACCUMULATE, GET_ACCUMULATE);

    private static final Catalogue STANDARD = new Catalogue(standardProtocols());

    private final List<Protocol> protocols;

    private Catalogue(List<Protocol> protocols) {
        this.protocols = List.copyOf(protocols);
    }

    public static Catalogue standard() {
        return STANDARD;
    }

    public List<Protocol> protocols() {
        return protocols;
    }

    /** This catalogue and one more protocol. */
    public Catalogue with(Protocol protocol) {
        if (find(protocol.id()).isPresent()) {
            throw new IllegalArgumentException("the catalogue has a " + protocol.id() + " already");
        }
        List<Protocol> more = new ArrayList<>(protocols);
        more.add(protocol);
        return new Catalogue(more);
    }

    public Optional<Protocol> find(String id) {
        return protocols.stream().filter(protocol -> protocol.id().equals(id)).findFirst();
    }

    /** Packing by hand around any of these protocols. That is the user's choice, so it is not one of them. */
    public Protocol byHand() {
        List<Protocol> transfers = protocols.stream()
                .filter(protocol -> protocol.family() != Family.LOCAL)
                .toList();
        return Protocol.of(
                "pack/by-hand",
                "your own loop packs, around a contiguous transfer",
                Set.of(PUT, GET, SEND),
                new Repacked(transfers, Mover.HAND));
    }

    private static List<Protocol> standardProtocols() {
        List<Protocol> all = new ArrayList<>();
        oneSided(all);
        sends(all);
        atomics(all);
        all.addAll(Barriers.protocols());
        Protocol nothing = Protocol.of("local/nothing", "no bytes, so nothing to do", EMPTY, Local.NOTHING);
        all.add(nothing);
        all.add(Protocol.of("local/copy", "the origin does it in its own memory", DATA, Local.SELF));
        all.add(Protocol.of("local/gpu-copy", "the copy engine reaches the other GPU", RMA, Local.GPU_TO_GPU)
                .onlyForGpus());
        all.add(Protocol.of(
                        "local/gpu-rendezvous",
                        "RTS, then the receiver's copy engine pulls",
                        SENDS,
                        new Rendezvous(By.READ, Local.GPU_TO_GPU))
                .onlyForGpus());
        List<Protocol> whole = all.stream().filter(Protocol::suitsPackedGpuData).toList();
        Protocol kernel = Protocol.of(
                        "pack/gpu-kernel",
                        "GPU kernels pack and unpack, around a contiguous transfer",
                        Set.of(PUT, GET, SEND),
                        new Repacked(whole, Mover.CPU))
                .onlyForGpus()
                .onlyIfScattered();
        withinNode(all);
        for (Protocol put : List.copyOf(all)) {
            if (put.kinds().contains(PUT) && !put.equals(nothing) && !put.aggregates()) {
                all.add(put.signalled());
            }
        }
        all.add(kernel);
        all.add(oneSided(
                "inject/write-immediate",
                "an inline write with the flag as immediate data",
                SIGNALS,
                new Immediate(new InlineWrite())));
        all.add(oneSided(
                "zcopy/write-immediate",
                "RDMA write with the flag as immediate data",
                SIGNALS,
                new Immediate(InPlace.WHOLE)));
        return all;
    }

    private static void oneSided(List<Protocol> all) {
        withMapped(
                all,
                oneSided("inject/write", "inline RDMA write", STORES, new InlineWrite())
                        .in(Tier.INLINE));
        all.add(oneSided("inject/write-blocks", "an inline write for each block", STORES, new InlineBlocks())
                .onlyIfScattered());
        all.add(oneSided("zcopy/write", "RDMA write from the user's buffer", PUTS, InPlace.WHOLE)
                .in(Tier.ZERO_COPY));
        all.add(oneSided("zcopy/read", "RDMA read into the user's buffer", GETS, InPlace.WHOLE)
                .in(Tier.ZERO_COPY));
        all.add(oneSided("zcopy/write-striped", "RDMA writes over several rails", PUTS, new Striping())
                .in(Tier.ZERO_COPY));
        all.add(oneSided("zcopy/read-striped", "RDMA reads over several rails", GETS, new Striping())
                .in(Tier.ZERO_COPY));
        all.add(oneSided("iov/write", "RDMA writes that walk lists of blocks", PUTS, InPlace.LISTED));
        all.add(oneSided("iov/read", "RDMA reads that walk lists of blocks", GETS, InPlace.LISTED));
        withMapped(
                all,
                oneSided("pack/write", "bcopy into a bounce buffer, then RDMA write", STORES, new Packed())
                        .cutIn(Tier.COPIED));
        withMapped(
                all,
                oneSided("pack/read", "RDMA read into a bounce buffer, then copy", GETS, new Packed())
                        .cutIn(Tier.COPIED));
        all.add(oneSided("pack/staged", "long messages between host staging buffers", RMA, LongMessages.STAGED)
                .cutIn(Tier.STAGED)
                .onlyForGpus());
        all.add(Protocol.of(
                        "pack/target-read",
                        "the target reads into a bounce buffer, then unpacks",
                        PUTS,
                        new ThroughTheTarget())
                .onlyIfScattered());
        all.add(Protocol.of(
                        "pack/target-write",
                        "the target packs into a bounce buffer, then writes",
                        GETS,
                        new ThroughTheTarget())
                .onlyIfScattered());
        all.add(Protocol.of(
                        "pack/target-pack",
                        "the target packs it all, and the origin reads",
                        GETS,
                        new PackedByTheTarget())
                .onlyIfScattered());
        all.add(Protocol.of(
                        "emulation/target-read",
                        "the target is asked to read the data",
                        PUTS,
                        new ByTheTarget(InPlace.WHOLE))
                .in(Tier.INDIRECT));
        all.add(Protocol.of(
                        "emulation/target-write",
                        "the target is asked to write the data back",
                        GETS,
                        new ByTheTarget(InPlace.WHOLE))
                .in(Tier.INDIRECT));
        withMapped(
                all,
                oneSided("am/short", "an inline message; a handler does the work", HANDLED, Handled.SHORT)
                        .in(Tier.SHORT_MESSAGE));
        all.add(oneSided("am/short-blocks", "an inline message for each block", RMA, Handled.SHORT_BLOCKS)
                .onlyIfScattered());
        withMapped(
                all,
                oneSided("am/medium", "one copied message; a handler does the work", HANDLED, Handled.MEDIUM)
                        .in(Tier.MEDIUM_MESSAGE));
        all.add(oneSided("am/chunked", "a pipeline of copied messages and handlers", SIZED, Handled.CHUNKED)
                .cutIn(Tier.MEDIUM_MESSAGE));
        all.add(oneSided(
                "am/streamed",
                "a few copied messages, with one request or reply for all",
                Set.of(PUT, GET, ACCUMULATE),
                Handled.STREAMED));
        all.add(oneSided("am/batch", "many operations and their addresses in each message", HANDLED, new Aggregated()));
        all.add(oneSided("am/long", "messages that land in place, then a handler", RMA, LongMessages.IN_PLACE)
                .cutIn(Tier.LONG_MESSAGE));
        all.add(oneSided("am/long-blocks", "a message that lands in place for each block", RMA, LongMessages.BY_BLOCK)
                .onlyIfScattered());
        all.add(oneSided("am/fill", "a message with no payload; the target fills", Set.of(MEMSET), new RemoteFill()));
    }

    private static void sends(List<Protocol> all) {
        withMapped(
                all, eager("inject/send", "inline send", From.DESCRIPTOR, false).in(Tier.INLINE));
        withMapped(
                all,
                eager("pack/eager", "bcopy into a bounce buffer, and send", From.BOUNCE_BUFFER, false)
                        .in(Tier.COPIED));
        all.add(eager("pack/eager-multi", "bcopy and send, fragment by fragment", From.BOUNCE_BUFFER, true)
                .cutIn(Tier.COPIED));
        all.add(eager("zcopy/eager", "send from the user's buffer", From.USER_BUFFER, false)
                .in(Tier.GATHERED));
        all.add(eager("zcopy/eager-multi", "send fragments from the user's buffer", From.USER_BUFFER, true)
                .cutIn(Tier.GATHERED));
        all.add(eager("iov/eager", "the NIC gathers the blocks into one message", From.USER_BLOCKS, false));
        all.add(rendezvous("zcopy/rendezvous-read", "RTS, then the receiver reads", By.READ, InPlace.WHOLE)
                .in(Tier.ZERO_COPY));
        all.add(rendezvous("zcopy/rendezvous-write", "RTS and CTS, then the sender writes", By.WRITE, InPlace.WHOLE)
                .in(Tier.INDIRECT));
        all.add(rendezvous(
                        "zcopy/rendezvous-read-striped", "RTS, then reads over several rails", By.READ, new Striping())
                .in(Tier.ZERO_COPY));
        all.add(rendezvous(
                        "zcopy/rendezvous-write-striped",
                        "RTS and CTS, then writes over several rails",
                        By.WRITE,
                        new Striping())
                .in(Tier.INDIRECT));
        all.add(rendezvous("iov/rendezvous-read", "RTS, then reads that scatter", By.READ, InPlace.LISTED));
        all.add(rendezvous("iov/rendezvous-write", "RTS and CTS, then writes that gather", By.WRITE, InPlace.LISTED));
        all.add(rendezvous("pack/rendezvous-read", "RTS, then the receiver reads and unpacks", By.READ, new Packed()));
        all.add(rendezvous(
                "pack/rendezvous-write", "RTS and CTS, then the sender packs and writes", By.WRITE, new Packed()));
        all.add(rendezvous(
                        "pack/rendezvous-staged",
                        "RTS and CTS, then stage through host buffers",
                        By.MESSAGES,
                        LongMessages.STAGED)
                .cutIn(Tier.STAGED)
                .onlyForGpus());
        all.add(rendezvous("am/rendezvous", "RTS and CTS, then copied messages", By.MESSAGES, Handled.ANY_NUMBER)
                .cutIn(Tier.LONG_MESSAGE));
        all.add(rendezvous(
                        "am/rendezvous-long",
                        "RTS and CTS, then messages that land in place",
                        By.MESSAGES,
                        LongMessages.IN_PLACE)
                .cutIn(Tier.INDIRECT));
    }

    private static void withinNode(List<Protocol> all) {
        Stream.of(
                        Protocol.of(
                                        "local/bounce",
                                        "copy into shared bounce buffers, and out again",
                                        RMA,
                                        WithinNode.BOUNCE)
                                .cutIn(Tier.LONG_MESSAGE),
                        Protocol.of("local/kernel-copy", "one copy by a system call", RMA, WithinNode.KERNEL_COPY)
                                .in(Tier.ZERO_COPY),
                        Protocol.of(
                                        "local/attach",
                                        "map the other rank's buffer, then one copy",
                                        RMA,
                                        WithinNode.ATTACH)
                                .in(Tier.ZERO_COPY),
                        rendezvous(
                                        "local/rendezvous-bounce",
                                        "RTS and CTS, then copy through shared bounce buffers",
                                        By.MESSAGES,
                                        WithinNode.BOUNCE)
                                .cutIn(Tier.LONG_MESSAGE),
                        rendezvous(
                                        "local/rendezvous-kernel-copy",
                                        "RTS, then the receiver copies by a system call",
                                        By.READ,
                                        WithinNode.KERNEL_COPY)
                                .in(Tier.ZERO_COPY),
                        rendezvous(
                                        "local/rendezvous-attach",
                                        "RTS, then the receiver maps the buffer and copies",
                                        By.READ,
                                        WithinNode.ATTACH)
                                .in(Tier.ZERO_COPY))
                .map(Protocol::onlyWithinNode)
                .forEach(all::add);
    }

    private static void atomics(List<Protocol> all) {
        all.add(oneSided("zcopy/atomic", "the target's NIC applies it", ATOMICS, NicAtomic.DIRECT)
                .in(Tier.NIC_ATOMIC));
        withMapped(
                all,
                oneSided("pack/atomic", "stage the values; the target's NIC applies it", ATOMICS, NicAtomic.STAGED)
                        .in(Tier.NIC_ATOMIC));
        all.add(oneSided("emulation/split-atomics", "many small NIC atomics", ACCUMULATES, NicAtomic.SPLIT)
                .cutIn(Tier.INDIRECT));
        all.add(Protocol.of(
                "emulation/target-reduce",
                "the target reads the operands, then reduces",
                ACCUMULATES,
                new ThroughTheTarget()));
        all.add(oneSided(
                "emulation/cswap-loop",
                "read, compute, and compare-and-swap until it holds",
                ATOMICS,
                new CompareAndSwapLoop()));
    }

    private static Protocol oneSided(String id, String summary, Set<OperationKind> kinds, Recipe transfer) {
        return Protocol.of(id, summary, kinds, new OneSided(transfer));
    }

    private static Protocol eager(String id, String summary, From from, boolean fragmented) {
        return Protocol.of(id, summary, SENDS, new Eager(from, fragmented));
    }

    private static Protocol rendezvous(String id, String summary, By by, Recipe transfer) {
        return Protocol.of(id, summary, SENDS, new Rendezvous(by, transfer));
    }

    private static void withMapped(List<Protocol> all, Protocol protocol) {
        all.add(protocol);
        all.add(protocol.mapped());
    }
}
