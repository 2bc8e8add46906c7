package org.wireplan.cli;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.wireplan.executor.Executor;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.profile.Profiles;
import org.wireplan.validate.Validator;

/** What the library's modules export to everyone. */
final class Exports {
    private static final List<Class<?>> ONE_OF_EACH_MODULE =
            List.of(Profiles.class, Operation.class, Planner.class, Executor.class, Library.class, Validator.class);

    private Exports() {}

    static Set<String> packages() throws URISyntaxException {
        return modules().stream()
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .collect(Collectors.toSet());
    }

    private static Set<ModuleReference> modules() throws URISyntaxException {
        List<Path> places = new ArrayList<>();
        for (Class<?> type : ONE_OF_EACH_MODULE) {
            places.add(Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI()));
        }
        return ModuleFinder.of(places.toArray(Path[]::new)).findAll();
    }
}
