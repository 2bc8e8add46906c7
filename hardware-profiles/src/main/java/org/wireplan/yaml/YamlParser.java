package org.wireplan.yaml;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.wireplan.input.InputException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Turns YAML into nodes with Jackson's streaming parser, which starts fast and knows line numbers. */
public final class YamlParser {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_VALUES = 100_000;

    private static final YAMLFactory FACTORY = factory();

    private final YAMLParser parser;
    private final IntFunction<String> place;
    private int values;

    private YamlParser(YAMLParser parser, IntFunction<String> place) {
        this.parser = parser;
        this.place = place;
    }

    /** {@code place} names a line for an error. */
    public static YamlNode parse(String text, IntFunction<String> place) {
        checkLines(text, place);
        // Text copied from a web page has no-break spaces, which YAML would read as part of a key.
        try (YAMLParser parser = FACTORY.createParser(text.replace('\u00a0', ' '))) {
            return new YamlParser(parser, place).document();
        } catch (JsonProcessingException e) {
            throw syntaxError(e, place);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static YAMLFactory factory() {
        LoaderOptions options = new LoaderOptions();
        // TextFile has the limit on size.
        options.setCodePointLimit(Integer.MAX_VALUE);
        return YAMLFactory.builder()
                .loaderOptions(options)
                .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
                .build();
    }

    private static void checkLines(String text, IntFunction<String> place) {
        int line = 1;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            line += c == '\n' ? 1 : 0;
            if (c < ' ' && c != '\n' && c != '\t' && c != '\r') {
                throw new InputException("this is not YAML text: it holds a control character.").at(place.apply(line));
            }
        }
    }

    private static InputException syntaxError(JsonProcessingException e, IntFunction<String> place) {
        if (e.getCause() instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
            Mark start = marked.getContextMark();
            int line = marked.getProblemMark().getLine() + 1;
            String context = marked.getContext() == null || start == null || start.getLine() + 1 == line
                    ? ""
                    : " (" + marked.getContext() + " from line " + (start.getLine() + 1) + ")";
            return new InputException(
                            "this is not valid YAML: " + marked.getProblem().strip() + context + ".")
                    .at(place.apply(line));
        }
        int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr());
        String problem = e.getOriginalMessage().startsWith("Expected a field name")
                ? "a key must be plain text"
                : e.getOriginalMessage().lines().findFirst().orElse("");
        return new InputException("this is not valid YAML: " + problem + ".").at(place.apply(line));
    }

    private YamlNode document() throws IOException {
        if (parser.nextToken() == null) {
            return new YamlNode.Nothing(1, false);
        }
        YamlNode root = node(0);
        while (parser.nextToken() != null) {
            if (parser.currentToken() != JsonToken.VALUE_NULL) {
                throw problem("a second YAML document starts here. A file holds one.");
            }
        }
        return root;
    }

    private YamlNode node(int depth) throws IOException {
        int line = line();
        if (depth > MAX_DEPTH) {
            throw problem("the YAML is nested over the limit of " + MAX_DEPTH + " levels.");
        }
        if (++values > MAX_VALUES) {
            throw problem("the file has over 100,000 values, which is too many.");
        }
        if (parser.isCurrentAlias()) {
            throw problem("*" + parser.getText() + " is a YAML alias, which Wireplan does not follow."
                    + " Write the value out, or in a profile share it through extends.");
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            List<YamlNode.Entry> entries = new ArrayList<>();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                int nameLine = line();
                String name =
                        parser.currentName().strip().toLowerCase(Locale.ROOT).replace('-', '_');
                parser.nextToken();
                entries.add(new YamlNode.Entry(nameLine, name, node(depth + 1)));
            }
            return new YamlNode.Mapping(line, entries);
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<YamlNode> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(node(depth + 1));
            }
            return new YamlNode.Sequence(line, items);
        }
        return parser.currentToken() == JsonToken.VALUE_NULL
                ? new YamlNode.Nothing(line, !parser.getText().isEmpty())
                : new YamlNode.Scalar(line, parser.getText());
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }

    private InputException problem(String text) {
        return new InputException(text).at(place.apply(line()));
    }
}
