package org.wireplan.protocol;

import java.util.List;
import org.wireplan.profile.Gpu;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Mover;

/** Another recipe, with the CPU copying GPU memory through a mapping: no launch, but a low bandwidth. */
record Mapped(Recipe recipe) implements Recipe {
    @Override
    public List<Way> ways(Request request) {
        Gpu gpu = request.machine().gpu();
        if (request.need(gpu == null ? null : gpu.mapping(), "gpu.mapping") == null) {
            return List.of();
        }
        List<Way> ways = recipe.ways(request.mapped());
        request.appliesIf(ways.isEmpty() || usesMapping(ways.get(0)), "none of its copies touches GPU memory");
        return request.isRefused() ? List.of() : ways;
    }

    private static boolean usesMapping(Way way) {
        return way.flow().steps().stream()
                .anyMatch(step -> step.action() instanceof Action.Copy copy && copy.mover() == Mover.MAPPING);
    }
}
