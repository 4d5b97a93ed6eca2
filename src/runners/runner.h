// Runs one checker, of whatever kind.
#ifndef TLAFUZZ_RUNNERS_RUNNER_H
#define TLAFUZZ_RUNNERS_RUNNER_H

#include "judge/profile.h"
#include "runners/locate.h"
#include "tla/print.h"

enum { EDGE_SLOTS = 1 << 17 };

typedef struct Runner Runner;

typedef enum {
    RESIDENT, // for speed. A checker that is no jar gets a fresh process all the same
    FRESH,    // an unmodified process, for proof
    STOCK,    // exactly the stock command; only `output` and `exit_status` count
} Jvm;

// Asks the checker for its version, which also shows that it works. NULL on failure.
Runner *runner_open(const Config *config, CheckerId id, const Location *location, Error *error);
void runner_close(Runner *runner);
const Profile *runner_profile(const Runner *runner);
const Location *runner_location(const Runner *runner);
const char *runner_key(const Runner *runner);   // the instance's name: "tlc"
const char *runner_title(const Runner *runner); // "TLC"
const char *runner_version(const Runner *runner);
const char *runner_checksum(const Runner *runner); // the SHA-256 of its jar or program
const char *runner_label(const Runner *runner);    // title, version and short checksum
int runner_timeout(const Runner *runner);          // seconds for one call

// Sets the byte in `edges` of each edge taken, unless that is NULL. The result is NULL only when
// the fault is ours or the machine's, such as a full disk.
Answer *runner_check(Runner *runner, Arena *arena, const Request *request, Jvm jvm, uint8_t *edges,
                     Error *error);

// Another main class of the checker's jar.
typedef struct {
    const char *main_class;
    const char *const *jvm_options, *const *arguments; // NULL-terminated; each may be NULL
    const ModelFile *files; // written to the empty folder in which it runs
    int file_count;
    double seconds;
} Tool;

typedef struct {
    int exit_status;
    const char *out, *err; // its stdout and its stderr
} ToolOutput;

// Whether its jar has SANY, as that of every TLC has.
bool runner_has_parser(const Runner *runner);
// False if it could not be run, or outstayed its time.
bool runner_run_tool(Runner *runner, Arena *arena, const Tool *tool, ToolOutput *output,
                     Error *error);

// Writes Fuzz.tla, Fuzz.cfg and all modules that they need. It removes nothing.
bool write_model_files(Arena *arena, const char *folder, const ModelText *text, Error *error);
// The same, after it has removed the folder's .tla files. For folders that are ours.
bool replace_model_files(Arena *arena, const char *folder, const ModelText *text, Error *error);
// The shell command that checks these files with none of our code.
char *stock_command(Arena *arena, const Runner *runner, const Request *request);

// These need no open runner. The profile is NULL if the section is wrong, and the rest may only be
// asked of a checker that has one.
const Profile *checker_profile(Arena *arena, const Checker *checker, Error *error);
char *checker_command(Arena *arena, const Checker *checker, const Request *request);
// The variable that stands for its jar in that command; NULL for a program.
const char *checker_variable(const Checker *checker);
// The model's files, less the stand-ins for libraries that the checker has.
ModelText checker_text(Arena *arena, const Checker *checker, const Model *model);
// "TLC" for the name "tlc"; any other than a built-in name stands as it is.
const char *checker_title(const char *name);

#endif
