// What `check` says of one input: for a person, as JSON and as JUnit.
#ifndef TLAFUZZ_CLI_CHECK_OUTPUT_H
#define TLAFUZZ_CLI_CHECK_OUTPUT_H

#include "examine/examine.h"

#include <cjson/cJSON.h>

// "holds", "violated", or why the reference has no verdict.
const char *reference_verdict(const Behaviour *expected);
void explain_trial(const Examiner *examiner, const Trial *trial, Text *text, cJSON *json);

// `failure` is a signature and `untold` a cause; each may be NULL.
void add_junit_case(Text *cases, const char *name, const Examiner *examiner, const Trial *trial,
                    const char *failure, const char *untold, const char *text);
char *junit_suite(Arena *arena, const Text *cases, int count, int failures, int errors);

#endif
