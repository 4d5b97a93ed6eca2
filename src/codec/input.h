// Bytes to a model and a mode, and back, in every released format. docs/byte-format.md has the
// rules.
#ifndef TLAFUZZ_CODEC_INPUT_H
#define TLAFUZZ_CODEC_INPUT_H

#include "base/random.h"
#include "codec/mode.h"
#include "config/config.h"
#include "tla/model.h"

enum {
    MAX_BODY_SIZE = 8192,     // generator bytes past this are ignored
    MAX_INPUT_SIZE = 1 << 20, // a stored model may be this long
    SECTION_COUNT = 13,
    MAX_FORMS = 224,
};

typedef struct Node Node;

// What follows the body.
typedef struct {
    Bytes rewrites;
    Mode mode;
} Tail;

typedef struct {
    Generator generator; // its own values, if it has a header
    bool has_header, stored;
    Bytes bytes;               // all of it
    const Model *base, *model; // before and after the rewrites
    Bytes rewrites;
    uint32_t rewritten; // a bit for each kind that was applied
    Mode mode;
    bool features[FEATURE_COUNT];
    int steps; // the bound on its step counter, or 0

    // Of generator bytes.
    Bytes body;
    Bytes sections[SECTION_COUNT]; // data is NULL for one that the input does not reach
    Node *root;
    unsigned favoured;
    bool opaque_strings;
} Input;

// Total: any bytes give a model. Bytes without a sound header are format 1, and are read with the
// values of `headerless`, whatever its format_version. The result refers to `bytes`.
Input *decode(Arena *arena, const Generator *headerless, Bytes bytes);
bool input_has_header(Bytes bytes);
// What is left of an input whose header or stored model an engine has broken. Engines pass over it.
bool input_is_damaged(Bytes bytes);
// The format version of a sound header, even if it is later than ours; else 1. What reads files
// refuses a later one.
int input_version(Bytes bytes);

// A new input of the generator's format and values, with up to `max_body` random bytes.
Bytes input_random(Arena *arena, const Generator *generator, Random *random, int max_body);
// The same with that feature, unless its share is 0. FEATURE_COUNT asks for none.
Bytes input_random_with(Arena *arena, const Generator *generator, Random *random, int max_body,
                        Feature feature);
// The simplest input of that format: what zero bytes mean.
Bytes input_simplest(Arena *arena, const Generator *generator);
// The same model and mode, without the bytes that nothing reads.
Bytes input_tidy(Arena *arena, const Input *input);
// A model as an input of the newest format. The data is NULL if it is past MAX_INPUT_SIZE.
Bytes input_store(Arena *arena, const Model *model, Mode mode);
// The same, with rewrites to apply to the model.
Bytes input_store_with(Arena *arena, const Model *base, Tail tail);
// The same body with another tail. The data is NULL in format 1, which has none.
Bytes input_with_tail(Arena *arena, const Input *input, Tail tail);
Tail input_tail(const Input *input);
// An input of the generator's format with the same model and mode: generator bytes if its values
// can express that, or else a stored model. The data is NULL if neither can.
Bytes input_rebase(Arena *arena, const Input *input, const Generator *generator);

// The forms of every version. A form's id is its index and never changes; Expr.form is the id plus
// one.
int form_count(void);
const char *form_name(int id);

#endif
