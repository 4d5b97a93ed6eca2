// What the unit tests share.
#ifndef TLAFUZZ_TESTS_SUPPORT_H
#define TLAFUZZ_TESTS_SUPPORT_H

#include "codec/codec.h"
#include "tla/print.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#undef fail // cmocka has its own
#include <cmocka.h>

// Reset between the cases of a property test, and freed at exit.
extern Arena *const arena;

#define assert_contains(text, part) assert_non_null(strstr(text, part))
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        int failed = cmocka_run_group_tests(tests, NULL, NULL);                                    \
        clean_up();                                                                                \
        return failed > 0;                                                                         \
    }
#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE cmocka_unit_test

Generator sized(int base, int spread, int atoms);
// Every feature in a third of the modules, but for rewrites, which have tests of their own.
Generator varied(void);
// The same values in that format.
Generator in_format(int version, Generator generator);
// A random input with a body of up to `max_body` bytes.
Input *any_input(const Generator *generator, Random *random, int max_body);
// The same, without rewrites and in the plain mode.
Input *any_body(const Generator *generator, Random *random, int max_body);
// The input that has these generator bytes.
Input *with_body(const Generator *generator, Bytes body);
// The root module's text and cfg.
char *text_of(const Input *input);
// A new, empty folder, removed at exit.
const char *temporary_folder(void);
// A file under tests/.
Bytes test_file(const char *name);
// `usual`, times TLAFUZZ_TEST_SCALE if that is set.
int scaled(int usual);
void clean_up(void);

#endif
