// Parses the command line and hands over to a command.
#include "cli/cli.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#define TAKES(option) (1U << (option))

static const struct option OPTIONS[OPTION_COUNT + 1] = {
    {"config", required_argument, NULL, OPTION_CONFIG},
    {"set", required_argument, NULL, OPTION_SET},
    {"checkers", required_argument, NULL, OPTION_CHECKERS},
    {"json", no_argument, NULL, OPTION_JSON},
    {"help", no_argument, NULL, OPTION_HELP},
    {"engine", required_argument, NULL, OPTION_ENGINE},
    {"time", required_argument, NULL, OPTION_TIME},
    {"runs", required_argument, NULL, OPTION_RUNS},
    {"jobs", required_argument, NULL, OPTION_JOBS},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"until-finding", no_argument, NULL, OPTION_UNTIL_FINDING},
    {"out", required_argument, NULL, OPTION_OUT},
    {"sizes", no_argument, NULL, OPTION_SIZES},
    {"terminal", required_argument, NULL, OPTION_TERMINAL},
    {"op", required_argument, NULL, OPTION_OP},
    {"donor", required_argument, NULL, OPTION_DONOR},
    {"max-length", required_argument, NULL, OPTION_MAX_LENGTH},
    {"junit", required_argument, NULL, OPTION_JUNIT},
    {"seeds-only", no_argument, NULL, OPTION_SEEDS_ONLY},
    {"count", required_argument, NULL, OPTION_NUMBER},
    {"cfg", required_argument, NULL, OPTION_CFG},
    {"test", required_argument, NULL, OPTION_TEST},
    {"reason", required_argument, NULL, OPTION_REASON},
    {"baseline", required_argument, NULL, OPTION_BASELINE},
    {"focus", required_argument, NULL, OPTION_FOCUS},
};

// These options are short for a setting.
static const char *const SETTING_PREFIXES[OPTION_COUNT] = {
    [OPTION_SET] = "", [OPTION_CHECKERS] = "checkers.use=", [OPTION_BASELINE] = "fuzzer.baseline="};

typedef struct {
    const char *name, *operands, *summary;
    Command *run;
    int min_operands, max_operands;
    unsigned options;
    const char *help, *example;
} CommandEntry;

#define BASELINE_HELP                                                                              \
    "  --baseline JAR    an older build: only what it does not show is a finding\n"
#define CFG_HELP "  --cfg FILE        the configuration of Spec.tla; by default Spec.cfg\n"

static const CommandEntry COMMANDS[] = {
    {"doctor", "", "say which checkers and engines were found, and which known defects are live",
     doctor_command, 0, 0, 0, "", "doctor --json"},
    {"init", "DIR", "make a campaign folder", init_command, 1, 1, TAKES(OPTION_SEEDS_ONLY),
     "  --seeds-only      write only the seeds, straight into DIR\n",
     "init campaign --set generator.collection_base_size=6"},
    {"run", "DIR", "fuzz; makes or resumes the campaign in DIR", run_command, 1, 1,
     TAKES(OPTION_ENGINE) | TAKES(OPTION_TIME) | TAKES(OPTION_RUNS) | TAKES(OPTION_JOBS) |
         TAKES(OPTION_SEED) | TAKES(OPTION_UNTIL_FINDING) | TAKES(OPTION_BASELINE) |
         TAKES(OPTION_FOCUS),
     "  --engine NAME     afl (the default), libfuzzer or random\n"
     "  --time SECONDS    stop after this long; without a limit, Ctrl-C stops it\n"
     "  --runs N          stop after N more modules\n"
     "  --until-finding   stop at the first new finding\n"
     "  --jobs N          processes; by default one per checker, or one in all for random\n"
     "  --seed N          seed of the engine's choices\n" BASELINE_HELP
     "  --focus CLASS,... aim at these classes or packages; 'changed' for those that differ from\n"
     "                    the baseline's\n",
     "run campaign --time 600 --jobs 4"},
    {"show", "INPUT", "print an input's module", show_command, 0, 1,
     TAKES(OPTION_OUT) | TAKES(OPTION_SIZES) | TAKES(OPTION_TERMINAL),
     "  --out DIR         write Fuzz.tla, Fuzz.cfg and all else that a stock checker needs\n"
     "  --sizes           list the input's size fields\n"
     "  --terminal TYPE   in place of INPUT, print the terminal of a type\n",
     "show --terminal 'Set(Seq(Int))'"},
    {"check", "INPUT...", "run the checkers on Spec.tla, inputs, findings or a corpus, and explain",
     check_command, 1, INT32_MAX,
     TAKES(OPTION_JUNIT) | TAKES(OPTION_CFG) | TAKES(OPTION_OUT) | TAKES(OPTION_BASELINE),
     "  --junit FILE      also write the results as JUnit XML\n"
     "  --out DIR         write a folder for each finding there\n" CFG_HELP BASELINE_HELP,
     "check campaign --checkers tlc --junit results.xml"},
    {"mutate", "INPUT -o OUT", "apply one mutation", mutate_command, 1, 1,
     TAKES(OPTION_OUT) | TAKES(OPTION_OP) | TAKES(OPTION_SEED) | TAKES(OPTION_DONOR) |
         TAKES(OPTION_MAX_LENGTH),
     "  --op NAME         resize, replace, wrap, hoist, swap, scalar, add, drop, splice, choice or "
     "declare\n"
     "  --seed N          the same seed gives the same result\n"
     "  --donor INPUT     where a splice takes its subtree from\n"
     "  --max-length N    the most bytes that the result may have\n",
     "mutate seeds/seed-03 -o mutant --op resize --seed 7"},
    {"shrink", "INPUT -o OUT", "reduce an input to a file, or Spec.tla to a finding's folder",
     shrink_command, 1, 1,
     TAKES(OPTION_OUT) | TAKES(OPTION_CFG) | TAKES(OPTION_TEST) | TAKES(OPTION_TIME),
     "  --test COMMAND    keep whatever makes this exit 0 in a folder with Fuzz.tla and Fuzz.cfg\n"
     "  --time SECONDS    stop after this long; Ctrl-C also leaves the best so far\n" CFG_HELP,
     "shrink Spec.tla -o small"},
    {"generate", "DIR", "write random inputs", generate_command, 1, 1,
     TAKES(OPTION_NUMBER) | TAKES(OPTION_SEED),
     "  --count N         how many\n"
     "  --seed N          the same seed gives the same inputs\n",
     "generate inputs --count 1000 --seed 1"},
    {"import", "DIR PATH...", "add specifications, or folders of them, to a campaign's seeds",
     import_command, 2, INT32_MAX, TAKES(OPTION_CFG), CFG_HELP, "import campaign specifications"},
    {"export", "DIR OUT", "write a campaign as a test suite that needs no tlafuzz", export_command,
     2, 2, 0, "", "export campaign suite"},
    {"known", "DIR ID", "mark a campaign's finding as known", known_command, 2, 2,
     TAKES(OPTION_REASON), "  --reason TEXT     what the bug is, or where it is reported\n",
     "known campaign tlc-abcdefgh --reason 'reported upstream'"},
    {"rebase", "DIR NEWDIR", "re-encode a corpus for other [generator] values", rebase_command, 2,
     2, 0, "", "rebase campaign wider --set generator.collection_base_size=4"},
    {"report", "DIR", "summarise a campaign, and write DIR/report.html", report_command, 1, 1,
     TAKES(OPTION_OUT), "  --out FILE        write the page there instead\n", "report campaign"},
    {"compare", "DIR...", "set campaigns side by side", compare_command, 1, INT32_MAX, 0, "",
     "compare base0 base3 base6"},
};

static const char COMMON_HELP[] =
    "  --config FILE     read settings from an INI file\n"
    "  --set SECTION.KEY=VALUE\n"
    "                    override one setting\n"
    "  --checkers LIST   such as tlc or tlc,apalache; by default all that are found\n"
    "  --json            print the result as JSON\n";

static void print_overview(FILE *out) {
    fputs("usage: tlafuzz COMMAND [OPTIONS]\n\nFuzzes the TLA+ model checkers TLC and Apalache, "
          "and any other.\n\n",
          out);
    for (int i = 0; i < LENGTH(COMMANDS); i++)
        fprintf(out, "  %-8s %-13s %s\n", COMMANDS[i].name, COMMANDS[i].operands,
                COMMANDS[i].summary);
    fputs(
        "\n`tlafuzz COMMAND --help` has its options and an example; --version has the version.\n"
        "Exit status: 0 nothing found, 1 a finding, 2 wrong usage or set-up, or could not tell.\n",
        out);
}

static bool parse_arguments(const CommandEntry *command, int argc, char **argv,
                            Arguments *arguments, Error *error) {
    Overrides *overrides = &arguments->overrides;
    opterr = 0;
    for (int option; (option = getopt_long(argc, argv, ":ho:", OPTIONS, NULL)) != -1;) {
        option = option == 'o' ? OPTION_OUT : option == 'h' ? OPTION_HELP : option;
        if (option == ':')
            return fail(error, "%s needs a value", argv[optind - 1]);
        if (option >= OPTION_COUNT || (option > OPTION_HELP && !(command->options & TAKES(option))))
            return fail(error, "%s has no option %s; see `tlafuzz %s --help`", command->name,
                        option < OPTION_COUNT
                            ? arena_format(arguments->arena, "--%s", OPTIONS[option].name)
                            : argv[optind - 1],
                        command->name);
        arguments->values[option] = optarg ? optarg : "";
        arguments->names[option] = OPTIONS[option].name;
        if (option == OPTION_BASELINE && !*arguments->values[option])
            return fail(error, "--baseline needs a jar, and its value is empty");
        if (SETTING_PREFIXES[option])
            PUSH(arguments->arena, overrides->settings, overrides->setting_count,
                 arena_format(arguments->arena, "%s%s", SETTING_PREFIXES[option], optarg));
    }
    overrides->file = arguments->values[OPTION_CONFIG] ? arguments->values[OPTION_CONFIG]
                                                       : environment_value("TLA_FUZZ_CONFIG");
    arguments->operands = argv + optind;
    arguments->operand_count = argc - optind;
    return arguments->values[OPTION_HELP] ||
           (arguments->operand_count >= command->min_operands &&
            arguments->operand_count <= command->max_operands) ||
           fail(error, "usage: tlafuzz %s %s [OPTIONS]", command->name, command->operands);
}

static int dispatch(Arena *arena, int argc, char **argv, Error *error) {
    for (int i = 0; i < LENGTH(COMMANDS); i++) {
        const CommandEntry *command = &COMMANDS[i];
        Arguments arguments = {.arena = arena};
        if (!same_string(command->name, argv[0]))
            continue;
        if (!parse_arguments(command, argc, argv, &arguments, error))
            return EXIT_USAGE;
        if (!arguments.values[OPTION_HELP])
            return command->run(&arguments, error);
        printf("usage: tlafuzz %s %s [OPTIONS]\n\nWhat it does: %s.\n\n%s%s\nExample: tlafuzz %s\n",
               command->name, command->operands, command->summary, command->help, COMMON_HELP,
               command->example);
        return EXIT_CLEAN;
    }
    fail(error, "there is no command '%s'; see `tlafuzz --help`", argv[0]);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    if (argc < 2 || same_string(argv[1], "--help") || same_string(argv[1], "-h") ||
        same_string(argv[1], "help")) {
        print_overview(argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_USAGE : EXIT_CLEAN;
    }
    if (same_string(argv[1], "--version")) {
        printf("tlafuzz %s (format version %d)\n", TLAFUZZ_VERSION, FORMAT_VERSION);
        return EXIT_CLEAN;
    }
    Arena arena = {0};
    Error error = {""};
    signal(SIGXFSZ, SIG_IGN); // a write past `ulimit -f` is an error, not our end
    int status = dispatch(&arena, argc - 1, argv + 1, &error);
    if (fflush(stdout) != 0 && status != EXIT_USAGE) {
        fail(&error, "cannot write the result to stdout");
        status = EXIT_USAGE;
    }
    if (status == EXIT_USAGE)
        fprintf(stderr, "tlafuzz: %s\n", error.message);
    arena_free(&arena);
    return status;
}
