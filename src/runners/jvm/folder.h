// Each JVM works in a folder of its own, where links give the jars fixed names. So no path of the
// user's ever appears in a class path, whatever characters it has.
#ifndef TLAFUZZ_RUNNERS_JVM_FOLDER_H
#define TLAFUZZ_RUNNERS_JVM_FOLDER_H

#include "runners/jvm/driver.h"

// Empties the folder, and sets it up with checker.jar and worker.jar.
bool jvm_furnish(const Runner *runner, Arena *arena, const char *folder, Error *error);
// The start of a command for a JVM that works there.
Words jvm_command(const Runner *runner, Arena *arena, const char *folder);
// False, with the cause and the way out, if the output is that of a JVM that could not start.
bool jvm_started(const Runner *runner, const char *output, Error *error);
// NULL if the file is absent or too long.
const char *jvm_result(Arena *arena, const char *folder, const char *name);
// `own`, and then what the user has added.
const char *jvm_class_path(Arena *arena, const Checker *checker, const char *own);

#endif
