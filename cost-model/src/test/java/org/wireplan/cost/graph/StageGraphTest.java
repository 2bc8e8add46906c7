package org.wireplan.cost.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.wireplan.cost.RoundMachine.PACK_AND_WRITE;
import static org.wireplan.cost.RoundMachine.WRITE;
import static org.wireplan.cost.RoundMachine.durations;
import static org.wireplan.cost.RoundMachine.put;

import org.junit.jupiter.api.Test;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.schedule.Cut;

class StageGraphTest {
    @Test
    void aWriteIsPostedFetchedSentAcknowledgedAndPolled() {
        StageGraph graph = StageBuilder.stage(WRITE, Extent.contiguous(Line.of(2000)), durations(put(2000)));

        assertThat(graph.stages())
                .extracting(Stage::work, stage -> stage.at(2000))
                .containsExactly(
                        tuple(CostKind.POST, 100.0),
                        tuple(CostKind.GAP, 0.0),
                        tuple(CostKind.FETCH, 300.0),
                        tuple(CostKind.WIRE, 200.0),
                        tuple(CostKind.LATENCY, 1000.0),
                        tuple(CostKind.WIRE, 0.0),
                        tuple(CostKind.LATENCY, 1000.0),
                        tuple(CostKind.POLL, 50.0));
    }

    @Test
    void theCpuIssuesAFragmentInOnePieceAndComesBackToPoll() {
        Occupancy occupancy =
                StageBuilder.stage(PACK_AND_WRITE, Extent.contiguous(Line.of(2000)), durations(put(2000))).occupancy;

        assertThat(occupancy.front().at(2000)).isEqualTo(400 + 100);
        assertThat(occupancy.back().at(2000)).isEqualTo(50);
    }

    @Test
    void everyPacketBringsItsHeader() {
        assertThat(durations(put(2500), "link.packet_header=30B").wireBytes(Line.of(2500)))
                .isEqualTo(Line.of(2500 + 3 * 30));
    }

    @Test
    void aCutMakesFullFragmentsAndAShortLastOne() {
        Fragments.Run run =
                (Fragments.Run) Fragments.of(Stretch.payload(put(3500)), Cut.bytes(1000), new ValidRange(3500));

        assertThat(run.fullCount()).isEqualTo(Line.of(3));
        assertThat(run.last().bytes().at(3500)).isEqualTo(500);
    }

    @Test
    void aShortQueueNarrowsTheWindow() {
        StageGraph graph = StageBuilder.stage(WRITE, Extent.contiguous(Line.of(8)), durations(put(8)));

        assertThat(PipelineWindow.of(16, graph, 4).size()).isEqualTo(4);
        assertThat(PipelineWindow.of(2, graph, 4).size()).isEqualTo(2);
    }
}
