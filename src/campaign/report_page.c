// The HTML report. It has no script, and all text from outside goes through text_markup.
#include "base/files.h"
#include "campaign/focus.h"
#include "campaign/history.h"
#include "campaign/notes.h"
#include "campaign/summary.h"
#include "campaign/walk_log.h"

#include <glib.h>
#include <math.h>

enum { CHART_WIDTH = 400, CHART_HEIGHT = 130, MAX_SHOWN_BYTES = 20000 };

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n<style>"
    ":root{color-scheme:light dark}body{font:15px/1.45 "
    "system-ui,sans-serif;max-width:68rem;margin:2rem auto;padding:0 1rem}"
    "h1,summary{overflow-wrap:anywhere}h2{margin-top:2rem;border-bottom:1px solid "
    "#8885}h3{font-size:1em;margin:.5rem 0}"
    ".grid{display:grid;grid-template-columns:repeat(auto-fill,minmax(19rem,1fr));gap:1rem "
    "2.5rem;align-items:start}"
    "table{border-collapse:collapse;width:100%}td{padding:.1rem .4rem .1rem "
    "0}td+td{text-align:right;font-variant-numeric:tabular-nums}"
    ".notes "
    "td+td{text-align:left}pre{overflow:auto;background:#8882;padding:.7rem}summary{cursor:pointer;"
    "padding:.2rem 0}"
    "svg{width:100%;overflow:visible}svg text{font-size:13px;fill:currentColor}rect{fill:#3b7dd8}"
    "path{fill:none;stroke:#3b7dd8;stroke-width:2}line{stroke:#888}</style>\n";

typedef struct {
    Text out;
    Database *database;
    Arena *arena;
    const char *base;
    const Summary *summary;
} Page;

static void element(Page *page, const char *tag, const char *text) {
    text_format(&page->out, "<%s>", tag);
    text_markup(&page->out, text);
    text_format(&page->out, "</%s>\n", tag);
}

// `path` is relative to the campaign.
static void add_link(Page *page, const char *path, const char *text) {
    char *target = g_uri_escape_string(path_join(page->arena, page->base, path), "/", false);
    text_format(&page->out, "<a href=\"%s\">", target);
    g_free(target);
    text_markup(&page->out, text);
    text_add(&page->out, "</a> ");
}

static void table_row(Page *page, const char *label, const char *value) {
    text_add(&page->out, "<tr>");
    element(page, "td", label);
    element(page, "td", value);
}

static void open_section(Page *page, const char *title) {
    element(page, "h2", title);
    text_add(&page->out, "<div class=grid>\n");
}

static void add_total(Page *page, const char *title, const char *name) {
    Rows rows = total_rows(page->database, page->arena, name);
    if (rows.count == 0)
        return;
    text_add(&page->out, "<div>");
    element(page, "h3", title);
    text_add(&page->out, "<table>");
    for (int i = 0; i < rows.count; i++)
        table_row(page, cell(rows, i, 0), cell(rows, i, 1));
    text_add(&page->out, "</table></div>\n");
}

static void open_chart(Page *page, const char *title, double top, const char *left,
                       const char *right) {
    text_add(&page->out, "<div>");
    element(page, "h3", title);
    text_format(&page->out,
                "<svg viewBox=\"-50 -10 %d %d\" role=img><line y1=%d x2=%d y2=%d /><line y2=%d />"
                "<text x=-5 y=5 text-anchor=end>%.0f</text><text x=-5 y=%d text-anchor=end>0</text>"
                "<text y=%d>%s</text><text x=%d y=%d text-anchor=end>%s</text>\n",
                CHART_WIDTH + 55, CHART_HEIGHT + 32, CHART_HEIGHT, CHART_WIDTH, CHART_HEIGHT,
                CHART_HEIGHT, top, CHART_HEIGHT, CHART_HEIGHT + 17, left, CHART_WIDTH,
                CHART_HEIGHT + 17, right);
}

static double column_max(Rows rows, int column) {
    double top = 1;
    for (int i = 0; i < rows.count; i++)
        top = fmax(top, cell_number(rows, i, column));
    return top;
}

// `points` has seconds since the start, and a count that only grows.
static void add_timeline(Page *page, const char *title, Rows points, double seconds) {
    double top = column_max(points, 1);
    open_chart(page, title, top, "start",
               seconds < 600 ? arena_format(page->arena, "%.0f s", seconds)
                             : arena_format(page->arena, "%.0f min", seconds / 60));
    text_format(&page->out, "<path d=\"M0 %d", CHART_HEIGHT);
    for (int i = 0; i < points.count; i++)
        text_format(&page->out, "H%.1fV%.1f",
                    fmin(fmax(cell_number(points, i, 0) / seconds, 0), 1) * CHART_WIDTH,
                    (1 - cell_number(points, i, 1) / top) * CHART_HEIGHT);
    text_format(&page->out, "H%d\"/></svg></div>\n", CHART_WIDTH);
}

static void add_timelines(Page *page) {
    Rows span = database_query(page->database, page->arena,
                               "SELECT min(time), max(time) - min(time) FROM (SELECT time FROM "
                               "progress UNION ALL SELECT time FROM findings)",
                               NULL);
    const char *start = cell(span, 0, 0);
    double seconds = fmax(cell_number(span, 0, 1), 1);
    open_section(page, "Over time");
    for (int i = 0; i < page->summary->checker_count; i++) {
        const CheckerSummary *checker = &page->summary->checkers[i];
        Rows edges =
            database_query(page->database, page->arena,
                           "SELECT time - ?, edges FROM progress WHERE checker = ? ORDER BY time",
                           start, checker->name, NULL);
        if (checker->edges > 0)
            add_timeline(page,
                         arena_format(page->arena, "Edges of %s", checker_title(checker->name)),
                         edges, seconds);
    }
    add_timeline(page, "Findings",
                 database_query(page->database, page->arena,
                                "SELECT time - ?, row_number() OVER (ORDER BY time) FROM findings",
                                start, NULL),
                 seconds);
    text_add(&page->out, "</div>\n");
}

static void add_histogram(Page *page, const char *metric) {
    enum { LINEAR_BARS = 65, LAST_LINEAR_BITS = 6 };
    Rows rows = database_query(
        page->database, page->arena,
        "SELECT bucket + 0 AS value, count FROM totals WHERE name = ? ORDER BY value", metric,
        NULL);
    if (rows.count == 0)
        return;
    // Past 64, each bar is a power of two.
    double top = column_max(rows, 1), last = column_max(rows, 0);
    double width =
        CHART_WIDTH /
        (1 + (last < LINEAR_BARS ? last : LINEAR_BARS - 1 + log2(last) - LAST_LINEAR_BITS));
    open_chart(page, metric, top, "0",
               arena_format(page->arena, "%.0f%s", last,
                            last < LINEAR_BARS ? "" : "+ (doubling past 64)"));
    for (int i = 0; i < rows.count; i++) {
        double value = cell_number(rows, i, 0), count = cell_number(rows, i, 1),
               height = fmax(count / top * CHART_HEIGHT, 1);
        double bar = value < LINEAR_BARS ? value : LINEAR_BARS - 1 + log2(value) - LAST_LINEAR_BITS;
        text_format(
            &page->out,
            "<rect x=%.1f y=%.1f width=%.1f height=%.1f><title>%.0f: %.0f modules</title></rect>\n",
            bar * width, CHART_HEIGHT - height, width * 0.85, height, value, count);
    }
    text_add(&page->out, "</svg></div>\n");
}

static void add_builds(Page *page) {
    Rows builds = history_builds(page->database, page->arena);
    for (int i = 0; i < builds.count; i++)
        element(page, "div",
                arena_format(page->arena, "%s%s %s",
                             cell_number(builds, i, BUILD_IS_BASELINE) != 0 ? "Baseline: " : "",
                             checker_title(cell(builds, i, BUILD_CHECKER)),
                             build_label(page->arena, builds, i)));
}

static void add_finding(Page *page, const char *folder, Rows findings, int row, const char *state) {
    static const char *const files[] = {"README.md", "Fuzz.tla", "Fuzz.cfg", "output.txt"};
    Arena *arena = page->arena;
    const char *own = path_join(arena, "findings", cell(findings, row, FINDING_ID));
    Bytes readme;
    Error unread;
    text_add(&page->out, "<details><summary>");
    element(page, "b", cell(findings, row, FINDING_TITLE));
    element(page, "code", cell(findings, row, FINDING_SIGNATURE));
    text_markup(&page->out,
                arena_format(arena, "%s; %s hits; ", state, cell(findings, row, FINDING_HITS)));
    add_link(page, arena_format(arena, "%s/", own), own);
    text_add(&page->out, "</summary>");
    for (int i = 0; i < LENGTH(files); i++)
        add_link(page, path_join(arena, own, files[i]), files[i]);
    element(page, "pre",
            read_file(arena, arena_format(arena, "%s/%s/README.md", folder, own), MAX_SHOWN_BYTES,
                      &readme, &unread)
                ? (const char *)readme.data
                : unread.message);
    text_add(&page->out, "</details>\n");
}

static void add_findings(Page *page, const char *folder) {
    Rows findings = page->summary->findings, set_aside = page->summary->set_aside;
    element(page, "h2", arena_format(page->arena, "Findings (%d)", findings.count));
    for (int i = 0; i < findings.count; i++)
        add_finding(page, folder, findings, i, cell(findings, i, FINDING_STANDING));
    if (set_aside.count > 0)
        element(page, "h2", arena_format(page->arena, "Set aside (%d)", set_aside.count));
    for (int i = 0; i < set_aside.count; i++)
        add_finding(page, folder, set_aside, i, set_aside_reason(page->summary, i));
}

static void add_notes(Page *page) {
    for (NoteKind kind = 0; kind < NOTE_KINDS; kind++) {
        Rows notes = note_rows(page->database, page->arena, kind);
        if (notes.count == 0)
            continue;
        element(page, "h2", note_kind_meaning(kind));
        text_add(&page->out, "<table class=notes>");
        for (int i = 0; i < notes.count; i++) {
            table_row(page, cell(notes, i, NOTE_COUNT),
                      checker_title(cell(notes, i, NOTE_CHECKER)));
            element(page, "td", cell(notes, i, NOTE_NAME));
            element(page, "td", cell(notes, i, NOTE_TEXT));
            text_add(&page->out, "<td>");
            add_link(page, cell(notes, i, NOTE_EXAMPLE), "example");
        }
        text_add(&page->out, "</table>\n");
    }
}

static void add_exploration(Page *page) {
    Figure figures[FIGURE_COUNT];
    exploration_figures(page->database, page->arena, figures);
    open_section(page, "Exploration");
    text_add(&page->out, "<table>");
    for (int i = 0; i < FIGURE_COUNT; i++)
        table_row(page, figures[i].label, figure_text(page->arena, figures[i]));
    text_add(&page->out, "</table>\n");
    for (int i = 0; i < METRIC_COUNT; i++)
        add_histogram(page, METRIC_NAMES[i]);
    text_add(&page->out, "</div>\n");
    Rows unreached = database_query(page->database, page->arena,
                                    "SELECT group_concat(name, ', ') FROM forms WHERE name NOT IN "
                                    "(SELECT bucket FROM totals WHERE name = 'form')",
                                    NULL);
    element(page, "h2", "Forms never reached");
    element(page, "p",
            *cell(unreached, 0, 0) ? cell(unreached, 0, 0) : "None: every form was evaluated.");
}

char *report_page(Database *database, Arena *arena, const char *folder, const char *base,
                  const Config *config, const Summary *summary) {
    Page page = {text_new(arena), database, arena, base, summary};
    const char *title = arena_format(arena, "tlafuzz: %s", folder);
    text_add(&page.out, HEAD);
    element(&page, "title", title);
    element(&page, "h1", title);
    element(&page, "p",
            arena_format(arena, "%.0f modules. %s", summary->inputs,
                         generator_summary(arena, &config->generator)));
    add_builds(&page);
    add_findings(&page, folder);
    focus_add_html(&page.out, folder);
    add_notes(&page);
    if (*walk_log_text(database, arena)) {
        element(&page, "h2", "The walk");
        element(&page, "pre", walk_log_text(database, arena));
    }
    add_timelines(&page);
    open_section(&page, "Results");
    for (int i = 0; i < summary->checker_count; i++)
        add_total(&page, checker_title(summary->checkers[i].name), summary->checkers[i].name);
    add_total(&page, "Pairs: TLC / Apalache", "pair");
    add_total(&page, "Reference", "inputs");
    add_total(&page, "Features", "feature");
    add_total(&page, "Rewrites", "rewrite");
    add_total(&page, "Manners of running", "manner");
    add_total(&page, "Known defects met", "known");
    text_add(&page.out, "</div>\n");
    add_exploration(&page);
    text_add(&page.out, "</html>\n");
    return page.out.chars;
}
