package org.wireplan.policy.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.wireplan.knob.Knob;
import org.wireplan.knob.KnobSetting;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.knob.Remedy.Scope;
import org.wireplan.words.Nearest;

/** The knobs of one library, in the order in which its package declares them. It is filled as that class is loaded. */
public final class KnobList {
    private final String library;
    private final UnaryOperator<String> spelling;
    private final String others;
    private final List<Knob<?>> knobs = new ArrayList<>();
    private final List<Knob<?>> unmodelled = new ArrayList<>();
    private final List<Remedy> remedies = new ArrayList<>();
    private final List<KnobList> beneath = new ArrayList<>();

    /**
     * @param spelling turns another name that the library accepts, in upper case, into the name that is listed
     * @param others a regular expression for real variables of the library that are not modelled, and are no typing slips
     */
    public KnobList(String library, UnaryOperator<String> spelling, String others) {
        this.library = library;
        this.spelling = spelling;
        this.others = others;
    }

    /** For a library that has no rules. */
    public KnobList(String library) {
        this(library, UnaryOperator.identity(), "");
    }

    /** Adds a knob that the library's rules read. */
    public <T> Knob<T> add(Knob<T> knob) {
        knobs.add(knob);
        return knob;
    }

    public List<Knob<?>> knobs() {
        return List.copyOf(knobs);
    }

    /** Adds a variable that Wireplan may advise, but that no rule reads. */
    public Knob<String> addUnmodelled(String name) {
        Knob<String> knob = Knob.of(name, Knob.Kind.VARIABLE, "", text -> text, "");
        unmodelled.add(knob);
        return knob;
    }

    /** As {@link #addUnmodelled}, and returns it as a remedy to be {@linkplain #advise(Remedy) advised}. */
    public Remedy remedy(String variable, Lever lever, String source, Scope... scope) {
        return Remedy.of(addUnmodelled(variable), lever, source, scope);
    }

    /** The likeliest remedy comes first. */
    public KnobList advise(Remedy remedy) {
        remedies.add(remedy);
        return this;
    }

    public KnobList advise(String variable, Lever lever, String applies, String source, Scope... scope) {
        return advise(remedy(variable, lever, source, scope).where(applies));
    }

    /** The library may hand transfers in this scope to another, whose knobs then act on them. */
    public KnobList over(KnobList other, String applies, Scope... scope) {
        beneath.add(other);
        Stream.concat(other.knobs.stream().filter(knob -> knob.kind() == Knob.Kind.VARIABLE), other.unmodelled.stream())
                .filter(knob -> !knobs.contains(knob) && !unmodelled.contains(knob))
                .forEach(unmodelled::add);
        other.remedies.forEach(remedy -> advise(remedy.where(applies, scope)));
        return this;
    }

    /** Its rules hand over to those of another library, so that one's variables and version are its knobs too. */
    public void include(KnobList other) {
        beneath.add(other);
        other.knobs.stream()
                .filter(knob -> knob.kind() == Knob.Kind.VARIABLE || knob.kind() == Knob.Kind.BUILD)
                .forEach(knobs::add);
    }

    public List<Knob<?>> unmodelled() {
        return List.copyOf(unmodelled);
    }

    public List<Remedy> remedies() {
        return List.copyOf(remedies);
    }

    public boolean runsOverOthers() {
        return !beneath.isEmpty();
    }

    String library() {
        return library;
    }

    /** Whether it starts as one of its variables does, up to the first underscore. */
    boolean isOwn(String name) {
        String start = spelled(name).replaceFirst("_.*", "_");
        return start.endsWith("_")
                && Stream.concat(knobs.stream(), unmodelled.stream())
                        .anyMatch(knob ->
                                knob.kind() == Knob.Kind.VARIABLE && knob.name().startsWith(start));
    }

    private boolean isReal(String name) {
        return spelled(name).matches(others) || beneath.stream().anyMatch(other -> other.isReal(name));
    }

    private String spelled(String name) {
        String listed = spelling.apply(name.toUpperCase(Locale.ROOT));
        for (KnobList other : beneath) {
            listed = other.spelled(listed);
        }
        return listed;
    }

    boolean isUnmodelled(String name) {
        return find(name, unmodelled).isPresent();
    }

    Optional<Knob<?>> find(String name) {
        return find(name, knobs);
    }

    private Optional<Knob<?>> find(String name, List<Knob<?>> among) {
        String wanted = spelled(name);
        return among.stream()
                .filter(knob -> knob.name().equalsIgnoreCase(wanted))
                .findFirst();
    }

    /**
     * The knob that was probably meant: one whose name lacks only its prefix, or else the nearest. A file holds a job's
     * own variables too, so there the likeness must be closer: {@code SIZE} and {@code PWD} are no slips.
     */
    Optional<String> meant(KnobSetting setting) {
        if (isReal(setting.name())) {
            return Optional.empty();
        }
        String typed = spelled(setting.name());
        List<String> names = knobs.stream()
                .map(Knob::name)
                .filter(name -> !mayBeTheJobsOwn(setting, name))
                .toList();
        return names.stream()
                .filter(name -> name.toUpperCase(Locale.ROOT).endsWith("_" + typed))
                .filter(name -> !setting.fromFile() || 2 * typed.length() > name.length())
                .findFirst()
                .or(() -> Nearest.to(typed, names));
    }

    /** A knob in lower case is no variable, so a file's {@code WINDOW} need not be the knob {@code window}. */
    static boolean mayBeTheJobsOwn(KnobSetting setting, String knob) {
        return setting.fromFile() && isUpperCase(setting.name()) && !isUpperCase(knob);
    }

    private static boolean isUpperCase(String name) {
        return name.equals(name.toUpperCase(Locale.ROOT));
    }
}
