package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report in a real browser. Skipped where there is none. */
class ReportPageTest {
    private static final String HOSTILE = "</script><b>x";

    /** For each plot, how many of its pixels are painted in strong colour: its curves, not its grid. */
    private static final String PAINTED = """
            [...document.querySelectorAll('#curves canvas')].map(canvas => canvas.getContext('2d')
                .getImageData(0, 60, canvas.width, canvas.height - 120).data
                .filter((red, i, all) => i % 4 == 0 && all[i + 3] > 200 && Math.abs(red - all[i + 2]) > 60).length)""";

    @TempDir
    static Path folder;

    private static Chromium browser;
    private static Path page;

    @BeforeAll
    static void writeAPage() throws IOException {
        Optional<Path> program = Chromium.find();
        if (program.isEmpty()) {
            return;
        }
        Path profile = Files.writeString(
                folder.resolve("hostile.yaml"),
                "{format: 1, name: '" + HOSTILE + "', description: '<!--<script>$1 /*data*/', extends: textbook}");
        page = folder.resolve("report.html");
        Path log = Files.writeString(
                folder.resolve("osu.log"),
                "# OSU MPI Bandwidth Test v7.0\n# Size Bandwidth (MB/s)\n8 40\n65536 9000\n");
        Cli.piping(
                        "size,count\n8,1\n",
                        "report --op put,atomic --policy mpich --set 2:link.latency=2us --workload - -o",
                        page,
                        profile,
                        "textbook",
                        "-m",
                        log)
                .succeeded();
        browser = new Chromium(program.get(), folder);
    }

    @BeforeEach
    void needsChromium() {
        assumeTrue(browser != null, "Chromium is not on the PATH");
    }

    @AfterAll
    static void closeTheBrowser() throws IOException {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void aCollectiveHasOnePlotAndATableOverRanks() throws IOException {
        Path collective = folder.resolve("collective.html");
        Path log = Path.of(System.getProperty("wireplan.root"), "samples/measurements/ob1-allreduce.csv");
        Cli.run(
                        "report shm textbook --op allreduce --ranks 2 --ranks-per-node 2 --policy open-mpi -o",
                        collective,
                        "-m",
                        log)
                .succeeded();
        browser.open(collective, 1280, "light");

        assertThat(browser.value(PAINTED))
                .singleElement()
                .satisfies(pixels -> assertThat(pixels.asInt()).isGreaterThan(200));
        assertThat(browser.text("#ranks")).contains("by size and ranks", "recursive_doubling");
        assertThat(browser.text("#evidence")).contains("every byte arrived intact", "Over 24 measured points");
        assertThat(browser.text("#breakdown")).contains("allreduce of 4 KiB", "Most worth improving");
        browser.click("#curves .u-over", 0.01);
        assertThat(browser.text("#gaps")).contains("at the page's own size");
        assertThat(browser.console()).isEmpty();
    }

    @Test
    void itDrawsItsPlotsAndAnswersClicksWithNoRequestAndNoError() throws IOException {
        browser.open(page, 1280, "light");
        assertThat(browser.value(PAINTED))
                .hasSize(2)
                .allSatisfy(pixels -> assertThat(pixels.asInt()).isGreaterThan(200));
        assertThat(browser.text("#breakdown")).contains("put of 4 KiB", "zcopy/write takes");
        assertThat(browser.text("#library")).contains("What mpich chooses", "longer than the fastest");
        assertThat(browser.text("#evidence")).contains("every byte arrived intact", "Over 2 measured points");
        assertThat(browser.text("#workload")).contains("A step takes", "with mpich's choices");
        assertThat(browser.value("document.querySelector('main').firstChild.id").asText())
                .isEqualTo("workload");
        assertThat(browser.text("#gaps")).contains("100% of the gap is link.latency");

        browser.click("#curves .u-over", 0.01);
        assertThat(browser.text("#breakdown")).contains("put of 8 B", "inject/write takes");
        assertThat(browser.text("#tip")).contains("inject/write", "µs");
        browser.click("#scale button:last-child", 0.5);
        assertThat(browser.text("#curves")).contains("over that of the choice");
        browser.click("#operation button:last-child", 0.5);
        assertThat(browser.text("#breakdown")).contains("atomic of 8 B");

        assertThat(browser.requests()).containsExactly(page.toUri().toString());
        assertThat(browser.console()).isEmpty();
    }

    @Test
    void aHostileNameIsTextOnADarkAndNarrowScreen() throws IOException {
        browser.open(page, 360, "dark");
        assertThat(browser.text("h1")).contains(HOSTILE);
        assertThat(browser.text("header")).contains("<!--<script>$1 /*data*/");
        assertThat(browser.value("document.querySelectorAll('b').length").asInt())
                .isZero();
        assertThat(browser.value("document.documentElement.scrollWidth").asInt())
                .isLessThanOrEqualTo(360);
        assertThat(browser.value("getComputedStyle(document.body).backgroundColor")
                        .asText())
                .isEqualTo("rgb(20, 23, 28)");
        assertThat(browser.console()).isEmpty();
    }

    @Test
    void aRequestOrAnErrorWouldBeNoticed() throws IOException {
        browser.open(
                Files.writeString(folder.resolve("bad.html"), "<img src=gone.png><script>gone()</script>"),
                360,
                "light");
        assertThat(browser.requests()).anyMatch(url -> url.endsWith("gone.png"));
        assertThat(browser.console()).anyMatch(event -> event.toString().contains("gone is not defined"));
    }
}
