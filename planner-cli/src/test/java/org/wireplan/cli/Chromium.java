package org.wireplan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Headless Chromium, driven by the DevTools protocol over a pipe: JSON messages, each ended by a zero byte. */
final class Chromium implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final long LONGEST_LIFE_SECONDS = 300;

    private final Process process;
    private final List<JsonNode> events = new ArrayList<>();
    private String session;
    private int lastId;

    Chromium(Path program, Path scratch) throws IOException {
        // Chromium reads descriptor 3 and writes descriptor 4, which only a shell can hand it.
        List<String> command = new ArrayList<>(List.of(
                "sh",
                "-c",
                "exec \"$@\" 3<&0 4>&1 </dev/null >&2",
                "sh",
                program.toString(),
                "--headless",
                "--remote-debugging-pipe",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + scratch.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        process.onExit()
                .orTimeout(LONGEST_LIFE_SECONDS, TimeUnit.SECONDS)
                .exceptionally(late -> kill())
                .isDone();
        String target = call("Target.createTarget", Map.of("url", "about:blank"))
                .path("targetId")
                .asText();
        session = call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                .path("sessionId")
                .asText();
        for (String domain : List.of("Page", "Network", "Runtime", "Log")) {
            call(domain + ".enable", Map.of());
        }
    }

    static Optional<Path> find() {
        return Stream.of("chromium", "chromium-browser", "google-chrome")
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    void open(Path page, int width, String scheme) throws IOException {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        events.clear();
        call("Page.navigate", Map.of("url", page.toUri().toString()));
        while (events("Page.loadEventFired").isEmpty()) {
            events.add(read());
        }
    }

    /** The value of an expression, once the page has been drawn. */
    JsonNode value(String expression) throws IOException {
        String drawn = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))";
        JsonNode answer = call(
                "Runtime.evaluate",
                Map.of(
                        "expression",
                        drawn + ".then(() => " + expression + ")",
                        "awaitPromise",
                        true,
                        "returnByValue",
                        true));
        assertThat(answer.has("exceptionDetails")).as(answer.toString()).isFalse();
        return answer.path("result").path("value");
    }

    String text(String selector) throws IOException {
        return value("document.querySelector('" + selector + "').innerText")
                .asText()
                .replace('\u00a0', ' ');
    }

    /** Moves the mouse to a point halfway down an element and this fraction across it, and clicks. */
    void click(String selector, double across) throws IOException {
        value("document.querySelector('" + selector + "').scrollIntoView({block: 'center'})");
        // Scrolling hides the tip, so it must be over before the mouse moves.
        call(
                "Runtime.evaluate",
                Map.of(
                        "expression",
                        "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))",
                        "awaitPromise",
                        true));
        JsonNode box = value("document.querySelector('" + selector + "').getBoundingClientRect().toJSON()");
        double x = box.path("left").asDouble() + across * box.path("width").asDouble();
        double y = box.path("top").asDouble() + box.path("height").asDouble() / 2;
        call("Input.dispatchMouseEvent", Map.of("type", "mouseMoved", "x", x, "y", y));
        for (String type : List.of("mousePressed", "mouseReleased")) {
            call("Input.dispatchMouseEvent", Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
        }
    }

    /** The address of everything asked for since the page was opened, itself included. */
    List<String> requests() {
        return events("Network.requestWillBeSent").stream()
                .map(event -> event.at("/params/request/url").asText())
                .filter(url -> !url.startsWith("data:"))
                .toList();
    }

    /** All that the console would show. */
    List<JsonNode> console() {
        return events("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded");
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }

    private Process kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        return process.destroyForcibly();
    }

    private List<JsonNode> events(String... methods) {
        return events.stream()
                .filter(event -> List.of(methods).contains(event.path("method").asText()))
                .toList();
    }

    private JsonNode call(String method, Map<String, Object> parameters) throws IOException {
        Map<String, Object> message = new HashMap<>(Map.of("id", ++lastId, "method", method, "params", parameters));
        if (session != null) {
            message.put("sessionId", session);
        }
        process.getOutputStream().write((JSON.writeValueAsString(message) + "\0").getBytes(UTF_8));
        process.getOutputStream().flush();
        JsonNode reply = read();
        for (; reply.path("id").asInt() != lastId; reply = read()) {
            events.add(reply);
        }
        assertThat(reply.has("error")).as(method + ": " + reply).isFalse();
        return reply.path("result");
    }

    private JsonNode read() throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        for (int next = process.getInputStream().read();
                next != 0;
                next = process.getInputStream().read()) {
            if (next < 0) {
                throw new IOException("Chromium ended before it answered.");
            }
            message.write(next);
        }
        return JSON.readTree(message.toByteArray());
    }
}
