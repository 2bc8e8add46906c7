package org.wireplan.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.wireplan.words.ShellWords;

/** A program with its arguments, and the variables to add to its environment. No shell ever reads it. */
record Command(Settings settings, List<String> words) {

    /** The same under a launcher. Not every launcher passes its environment on, so {@code env} sets the variables. */
    Command under(List<String> launcher) {
        List<String> all = new ArrayList<>(launcher);
        all.add("env");
        settings.variables().forEach((name, value) -> all.add(name + "=" + value));
        all.addAll(words);
        return new Command(Settings.DEFAULTS, all);
    }

    /** The same as the argument of a wrapper, which passes its environment on. */
    Command within(List<String> wrapper) {
        return new Command(
                settings, Stream.concat(wrapper.stream(), words.stream()).toList());
    }

    /** The command as one would type it. */
    @Override
    public String toString() {
        StringBuilder line = new StringBuilder();
        settings.variables().forEach((name, value) -> line.append(name + "=" + ShellWords.quote(value) + " "));
        return line + ShellWords.line(words);
    }
}
