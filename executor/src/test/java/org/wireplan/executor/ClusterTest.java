package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.executor.Fixtures.TEXTBOOK;
import static org.wireplan.executor.Fixtures.cluster;
import static org.wireplan.executor.Fixtures.textbook;
import static org.wireplan.executor.Request.State.COMPLETE;
import static org.wireplan.executor.Request.State.FAILED;
import static org.wireplan.executor.Request.State.PENDING;
import static org.wireplan.profile.AtomicOp.PROD;
import static org.wireplan.profile.AtomicOp.SUM;
import static org.wireplan.profile.Datatype.INT64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.schedule.Schedule;

class ClusterTest {
    private final Cluster cluster = cluster(TEXTBOOK, 3, RunOptions.DEFAULT);
    private final Rank origin = cluster.rank(0);
    private final Buffer word = origin.allocate(8);
    private final Buffer window = cluster.rank(1).allocate(8);
    private final Access largePut =
            Access.put(origin.allocate(1 << 20), cluster.rank(2).allocate(1 << 20));

    @AfterEach
    void close() {
        cluster.close();
    }

    @Test
    void anExplicitHandleFinishesWhenTheOriginKnows() {
        word.putLong(0, 42);
        Request put = origin.start(Access.put(word, window));
        cluster.advance(2000);
        assertThat(window.getLong(0)).isEqualTo(42);
        assertThat(put.state()).isEqualTo(PENDING);
        assertThat(put.test()).isTrue();
        assertThat(cluster.nowNanos()).isCloseTo(10.4 + 100 + 0.8 + 2000 + 50, within(0.01));
    }

    @Test
    void layoutsPlaceTheBytesWhereTheySay() {
        Buffer source = origin.allocate(4);
        source.putBytes(0, new byte[] {1, 2, 3, 4});
        Buffer wide = cluster.rank(1).allocate(8);
        origin.start(Access.put(source, wide.slice(1, 7).withLayout(Layout.strided(2, 5), 4)))
                .await();
        assertThat(wide.getBytes(0, 8)).containsExactly(0, 1, 2, 0, 0, 0, 3, 4);
    }

    @Test
    void aCompareAndSwapStoresOnlyOverTheValueThatItExpects() {
        Buffer expected = origin.allocate(8);
        Buffer old = origin.allocate(8);
        Access swap = Access.compareAndSwap(word, expected, window, old, INT64);
        word.putLong(0, 7);
        origin.start(swap).await();
        word.putLong(0, 8);
        origin.start(swap).await();
        assertThat(window.getLong(0)).isEqualTo(7);
        assertThat(old.getLong(0)).isEqualTo(7);
    }

    @Test
    void oneMemsetCanBeStartedByOneRankAfterAnother() {
        Access memset = Access.memset(window, (byte) 1);
        origin.start(memset).await();
        double remoteNanos = cluster.nowNanos();
        window.putLong(0, 0);
        cluster.rank(1).start(memset).await();
        assertThat(window.getLong(0)).isEqualTo(0x0101010101010101L);
        assertThat(cluster.nowNanos() - remoteNanos).isCloseTo(10.4, within(0.01));
    }

    @Test
    void implicitPutsAndGetsAreCountedApart() {
        origin.startImplicit(Access.get(window, word));
        origin.startImplicit(largePut);
        assertThat(origin.awaitGets()).isEmpty();
        assertThat(origin.pendingGets()).isZero();
        assertThat(origin.pendingPuts()).isOne();
        assertThat(origin.awaitPuts()).isEmpty();
        assertThat(cluster.nowNanos()).isGreaterThan(104_857);
    }

    @Test
    void anOuterRegionIncludesItsInnerOnesButNotTheOtherWayRound() {
        origin.beginRegion();
        origin.beginRegion();
        origin.startImplicit(Access.put(word, window));
        Request inner = origin.endRegion();
        origin.beginRegion();
        origin.startImplicit(largePut);
        origin.endRegion();
        Request outer = origin.endRegion();
        assertThat(origin.pendingPuts()).isZero();
        assertThat(inner.await()).isEqualTo(COMPLETE);
        assertThat(outer.state()).isEqualTo(PENDING);
        assertThat(outer.await()).isEqualTo(COMPLETE);
        assertThatThrownBy(origin::endRegion).hasMessageContaining("no open access region");
    }

    @Test
    void aFlushWaitsForItsTargetAlone() {
        Request small = origin.start(Access.put(word, window));
        Request large = origin.start(largePut);
        origin.flush(1);
        assertThat(List.of(small.state(), large.state())).containsExactly(COMPLETE, PENDING);
        origin.flush();
        assertThat(large.state()).isEqualTo(COMPLETE);
    }

    @Test
    void aFenceKeepsALaterGetBehindAHandlerThatIsLate() {
        window.putLong(0, 5);
        word.putLong(0, 3);
        cluster.rank(1).compute(50_000);
        Buffer early = origin.allocate(8);
        Buffer late = origin.allocate(8);
        origin.startImplicit(Access.accumulate(word, window, INT64, PROD));
        origin.startImplicit(Access.get(window, early));
        origin.fence();
        origin.startImplicit(Access.get(window, late));
        origin.flush();
        assertThat(List.of(early.getLong(0), late.getLong(0))).containsExactly(5L, 15L);
    }

    @Test
    void switchingFromHandlerToNicAtomicsDrainsThatLocationOnly() {
        window.putLong(0, 5);
        word.putLong(0, 3);
        cluster.rank(1).compute(50_000);
        Request byHandler = origin.start(Access.accumulate(word, window, INT64, PROD));
        Request elsewhere = origin.start(Access.accumulate(word, cluster.rank(1).allocate(8), INT64, SUM));
        Request inNic = origin.start(Access.accumulate(word, window, INT64, SUM));
        Map<Request, Double> finishedNanos = new HashMap<>();
        for (Request request : List.of(byHandler, inNic, elsewhere)) {
            request.whenFinished(finished -> finishedNanos.put(finished, cluster.nowNanos()));
        }
        origin.flush();
        assertThat(window.getLong(0)).isEqualTo(5 * 3 + 3);
        assertThat(finishedNanos.get(elsewhere)).isLessThan(3000);
        assertThat(finishedNanos.get(inNic) - finishedNanos.get(byHandler)).isCloseTo(2300.8, within(0.01));
    }

    @Test
    void refusedPostsKeepTheirOrder() {
        try (Cluster narrow = cluster(textbook("nic.queue_depth=1"), 2, RunOptions.DEFAULT)) {
            Access put = Access.put(narrow.rank(0).allocate(8), narrow.rank(1).allocate(8));
            List<Integer> order = new ArrayList<>();
            for (int i = 0; i < 200; i++) {
                int number = i;
                narrow.rank(0).start(put).whenFinished(done -> order.add(number));
            }
            narrow.rank(0).flush();
            assertThat(order).hasSize(200).isSorted();
            assertThat(narrow.counts().refusals()).isEqualTo(199);
        }
    }

    @Test
    void aBrokenRuleAbortsItsOwnRequestAndNoOther() {
        Schedule inject = Fixtures.offered("inject/write", Fixtures.put(8), TEXTBOOK);
        try (Cluster naive = Cluster.of(TEXTBOOK, 2, 1, op -> inject, RunOptions.DEFAULT)) {
            Rank rank = naive.rank(0);
            Request tooLong =
                    rank.start(Access.put(rank.allocate(129), naive.rank(1).allocate(129)));
            Request fine = rank.start(Access.put(rank.allocate(8), naive.rank(1).allocate(8)));
            assertThat(List.of(tooLong.await(), fine.await())).containsExactly(FAILED, COMPLETE);
            assertThat(tooLong.error().orElseThrow()).contains("nic.inject_limit");
        }
    }

    @Test
    void aBarrierLetsNobodyGoBeforeTheLastHasNotified() {
        Request first = origin.notifyBarrier();
        Request second = cluster.rank(1).notifyBarrier();
        assertThatThrownBy(first::await)
                .isInstanceOf(DeadlockException.class)
                .hasMessageContaining("rank 0's barrier waits for rank 2 to notify");
        Request third = cluster.rank(2).notifyBarrier();
        assertThat(List.of(first.await(), second.await(), third.await())).containsOnly(COMPLETE);
    }

    @Test
    void misuseIsNamed() {
        assertThatThrownBy(() -> Access.put(origin.allocate(9), window))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("holds 9 B, but the window 8 B");
        assertThatThrownBy(() -> origin.start(Access.put(window, word))).hasMessageContaining("belongs to rank 1");
        assertThatThrownBy(() -> window.slice(4, 8)).isInstanceOf(IndexOutOfBoundsException.class);
        cluster.close();
        assertThatThrownBy(() -> window.getLong(0)).hasMessageContaining("closed");
    }
}
