package org.wireplan.policy.rule;

import static org.wireplan.policy.rule.Syntax.oneOf;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.wireplan.input.InputException;

/** A choice among a library's components: those named, or after {@code ^} all but those. An empty text allows all. */
public record Components(List<String> names, boolean excludes) {
    public Components {
        names = List.copyOf(names);
    }

    /** One that is asked for must be among {@code known}, as the library stops otherwise. Any may be left out. */
    public static Function<String, Components> among(String... known) {
        Function<String, String> name = oneOf(known);
        return text -> {
            boolean excludes = text.isEmpty() || text.startsWith("^");
            List<String> names = text.isEmpty()
                    ? List.of()
                    : Syntax.items(text.substring(excludes ? 1 : 0).toLowerCase(Locale.ROOT));
            if (names.stream().anyMatch(each -> each.contains("^"))) {
                throw new InputException(
                        "\"" + text + "\" has a ^ that is not at its start, where it stands for the whole list.");
            }
            return new Components(excludes ? names : names.stream().map(name).toList(), excludes);
        };
    }

    public boolean allows(String component) {
        return excludes != names.contains(component);
    }

    public boolean asksFor(String component) {
        return !excludes && names.contains(component);
    }
}
