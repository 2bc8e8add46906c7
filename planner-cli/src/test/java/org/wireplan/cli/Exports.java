package org.wireplan.cli;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    /** A line for each public type, and for each of its public members. */
    static SortedSet<String> signatures() throws IOException, URISyntaxException, ClassNotFoundException {
        Set<String> packages = packages();
        SortedSet<String> lines = new TreeSet<>();
        for (ModuleReference module : modules()) {
            for (String name : classNames(module)) {
                Class<?> type = Class.forName(name, false, Exports.class.getClassLoader());
                if (packages.contains(type.getPackageName()) && isVisible(type)) {
                    describe(type).forEach(line -> lines.add(type.getName().replace("org.wireplan.", "") + " " + line));
                }
            }
        }
        return lines;
    }

    private static Set<ModuleReference> modules() throws URISyntaxException {
        List<Path> places = new ArrayList<>();
        for (Class<?> type : ONE_OF_EACH_MODULE) {
            places.add(Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI()));
        }
        return ModuleFinder.of(places.toArray(Path[]::new)).findAll();
    }

    private static List<String> classNames(ModuleReference module) throws IOException {
        try (ModuleReader reader = module.open()) {
            return reader.list()
                    .filter(file -> file.endsWith(".class") && !file.endsWith("-info.class"))
                    .map(file -> file.replace(".class", "").replace('/', '.'))
                    .toList();
        }
    }

    private static boolean isVisible(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
    }

    private static List<String> describe(Class<?> type) {
        List<String> lines = new ArrayList<>(List.of(type.isInterface() ? "interface" : "class"));
        Stream.of(type.getInterfaces()).filter(Exports::isVisible).forEach(each -> lines.add("is " + name(each)));
        Stream.of(type.getConstructors()).forEach(each -> lines.add("new" + parameters(each)));
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isPublic(field.getModifiers())) {
                lines.add(field.getName() + (field.isEnumConstant() ? "" : ": " + name(field.getGenericType())));
            }
        }
        for (Method method : type.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers()) && !method.isSynthetic() && !comesWithJava(method)) {
                lines.add((Modifier.isStatic(method.getModifiers()) ? "static " : "") + method.getName()
                        + parameters(method) + ": " + name(method.getGenericReturnType()));
            }
        }
        return lines;
    }

    private static boolean comesWithJava(Method method) {
        return method.getName().matches("equals|hashCode|toString")
                || (method.getDeclaringClass().isEnum() && method.getName().matches("values|valueOf"));
    }

    private static String parameters(Executable member) {
        return Stream.of(member.getGenericParameterTypes())
                .map(Exports::name)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String name(Type type) {
        return type.getTypeName().replaceAll("\\b[a-z]+\\.", "");
    }
}
