package org.wireplan.protocol;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;

/** The operation is complete when a transfer that ends at the origin does. */
record OneSided(Recipe transfer) implements Recipe {
    private static final Milestone[] STORED = {Milestone.COMPLETE};
    private static final Milestone[] FETCHED = {Milestone.SOURCE_FREE, Milestone.COMPLETE};

    @Override
    public List<Way> ways(Request request) {
        List<Way> ways = transfer.ways(request);
        if (ways.isEmpty()) {
            return ways;
        }
        Milestone[] reached = request.source() == Role.ORIGIN ? STORED : FETCHED;
        List<Way> marked = new ArrayList<>(ways.size());
        // Pipelines that differ only in their cut go on sharing one body.
        Flow plainBody = null;
        Flow markedBody = null;
        for (Way way : ways) {
            if (way.flow() instanceof Pipeline pipeline) {
                if (markedBody == null || pipeline.body() != plainBody) {
                    plainBody = pipeline.body();
                    markedBody = plainBody.reaching(reached);
                }
                marked.add(new Way(pipeline.around(markedBody), way.fragmentBytes()));
            } else {
                marked.add(new Way(way.flow().reaching(reached), way.fragmentBytes()));
            }
        }
        return marked;
    }
}
