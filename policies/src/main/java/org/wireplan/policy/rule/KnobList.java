package org.wireplan.policy.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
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
    private boolean runsOverOthers;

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

    /** The likeliest remedy comes first. */
    public KnobList advise(Remedy remedy) {
        remedies.add(remedy);
        return this;
    }

    public KnobList advise(String variable, Lever lever, String applies, String source, Scope... scope) {
        return advise(Remedy.of(addUnmodelled(variable), lever, source, scope).where(applies));
    }

    /** The library may hand transfers in this scope to another, whose knobs then act on them. */
    public KnobList over(KnobList beneath, String applies, Scope... scope) {
        runsOverOthers = true;
        unmodelled.addAll(beneath.knobs.stream()
                .filter(knob -> knob.kind() == Knob.Kind.VARIABLE)
                .toList());
        unmodelled.addAll(beneath.unmodelled);
        beneath.remedies.forEach(remedy -> advise(remedy.where(applies, scope)));
        return this;
    }

    public List<Knob<?>> unmodelled() {
        return List.copyOf(unmodelled);
    }

    public List<Remedy> remedies() {
        return List.copyOf(remedies);
    }

    public boolean runsOverOthers() {
        return runsOverOthers;
    }

    String library() {
        return library;
    }

    boolean isUnmodelled(String name) {
        return find(name, unmodelled).isPresent();
    }

    Optional<Knob<?>> find(String name) {
        return find(name, knobs);
    }

    private Optional<Knob<?>> find(String name, List<Knob<?>> among) {
        String wanted = spelling.apply(name.toUpperCase(Locale.ROOT));
        return among.stream()
                .filter(knob -> knob.name().equalsIgnoreCase(wanted))
                .findFirst();
    }

    /**
     * The knob that was probably meant: one whose name lacks only its prefix, or else the nearest. A file holds a job's
     * own variables too, so there the likeness must be closer: {@code SIZE} and {@code PWD} are no slips.
     */
    Optional<String> meant(KnobSetting setting) {
        if (setting.name().matches(others)) {
            return Optional.empty();
        }
        String typed = spelling.apply(setting.name().toUpperCase(Locale.ROOT));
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
