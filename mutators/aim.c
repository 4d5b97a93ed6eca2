#include "mutators/aim.h"

#include "codec/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { KEPT_PER_BLOCK = 8, PERCENT_FOR_CHANGED = 65, PERCENT_FOR_OTHERS = 30 };

struct Tally {
    uint32_t inputs;
    struct {
        uint32_t inputs, kept;
    } blocks[];
};

static size_t tally_size(const Aim *aim) {
    return sizeof(Tally) + (size_t)aim->block_count * sizeof aim->tally->blocks[0];
}

static void *share(Aim *aim, const char *name, size_t size, Error *error) {
    const char *path = path_join(&aim->arena, aim->folder, name);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    int cause = fd < 0 ? errno : posix_fallocate(fd, 0, (off_t)size);
    void *memory = cause ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (memory == MAP_FAILED)
        set_error(error, "cannot map %s: %s", path, write_failure(cause ? cause : errno));
    if (fd >= 0)
        close(fd);
    return memory == MAP_FAILED ? NULL : memory;
}

bool aim_open(Aim *aim, Error *error) {
    Bytes marks;
    *aim = (Aim){.folder = environment_value("TLAFUZZ_FOCUS")};
    if (!aim->folder)
        return true;
    if (!read_file(&aim->arena, path_join(&aim->arena, aim->folder, "marks"), INT32_MAX, &marks,
                   error))
        return false;
    size_t size = marks.size * sizeof *aim->counts;
    aim->marks = (const char *)marks.data;
    aim->block_count = (int)marks.size;
    if (!(aim->counts = share(aim, "counts", size, error)) ||
        !(aim->tally = share(aim, "tally", tally_size(aim), error)))
        return false;
    aim->counts_before = arena_copy(&aim->arena, aim->counts, size);
    aim->tries = arena_alloc(&aim->arena, size);
    return true;
}

void aim_close(Aim *aim) {
    if (aim->counts)
        munmap((void *)aim->counts, (size_t)aim->block_count * sizeof *aim->counts);
    if (aim->tally)
        munmap(aim->tally, tally_size(aim));
    arena_free(&aim->arena);
    arena_free(&aim->scratch);
}

static bool is_changed(const Aim *aim, int block) {
    return aim->marks[block] != '.';
}

// What most inputs reach anyway needs no help.
static bool is_rare(const Aim *aim, int block) {
    return aim->tally->blocks[block].inputs <= 1 + aim->tally->inputs / 4 * 3;
}

static const char *kept_file(Aim *aim, int block, uint32_t number) {
    return arena_format(&aim->scratch, "%s/%d.%u", aim->folder, block, number % KEPT_PER_BLOCK);
}

// Mutants of mutants would grow without end, so none replaces a much shorter input.
static bool keep(Aim *aim, int block, Bytes input, Error *error) {
    uint32_t *kept = &aim->tally->blocks[block].kept;
    const char *path =
        kept_file(aim, block, *kept < KEPT_PER_BLOCK ? *kept : (uint32_t)aim->last_input);
    Bytes old;
    Error absent;
    if (read_file(&aim->scratch, path, MAX_INPUT_SIZE, &old, &absent) &&
        input.size > old.size + old.size / 8)
        return true;
    *kept += *kept < KEPT_PER_BLOCK;
    return write_file(path, input, error); // the mutator never runs during an input
}

bool aim_note(Aim *aim, Bytes input, bool worth_keeping, Error *error) {
    if (aim->block_count == 0)
        return true;
    uint64_t hash = hash_bytes(0, input);
    int rarest[2] = {-1, -1};                      // among the unchanged blocks, and the changed
    aim->tally->inputs += hash != aim->last_input; // an engine repeats each input that it keeps
    aim->last_input = hash;
    for (int block = 0; block < aim->block_count; block++) {
        if (aim->counts[block] == aim->counts_before[block])
            continue;
        aim->counts_before[block] = aim->counts[block];
        int *best = &rarest[is_changed(aim, block)];
        uint32_t inputs = ++aim->tally->blocks[block].inputs;
        if (*best < 0 || inputs < aim->tally->blocks[*best].inputs)
            *best = block;
    }
    arena_reset(&aim->scratch);
    for (int i = 0; worth_keeping && i < LENGTH(rarest); i++)
        if (rarest[i] >= 0 && is_rare(aim, rarest[i]) && !keep(aim, rarest[i], input, error))
            return false;
    return true;
}

// Tries count too, or a block that only one run can reach, such as an initialiser's, would take
// all.
static int neediest(const Aim *aim, bool changed) {
    int best = -1;
    uint32_t least = UINT32_MAX;
    for (int block = 0; block < aim->block_count; block++) {
        uint32_t attention = aim->tally->blocks[block].inputs + aim->tries[block];
        if (aim->tally->blocks[block].kept > 0 && is_changed(aim, block) == changed &&
            is_rare(aim, block) && attention < least) {
            best = block;
            least = attention;
        }
    }
    return best;
}

Bytes aim_parent(Aim *aim, Random *random, Bytes engines_choice) {
    int block = -1;
    if (aim->block_count > 0 && random_below(random, 100) < PERCENT_FOR_CHANGED)
        block = neediest(aim, true);
    if (aim->block_count > 0 && block < 0 && random_below(random, 100) < PERCENT_FOR_OTHERS)
        block = neediest(aim, false);
    if (block < 0)
        return engines_choice;
    aim->tries[block]++;
    arena_reset(&aim->scratch);
    int number = random_below(random, (int)aim->tally->blocks[block].kept);
    Bytes parent;
    Error unread;
    return read_file(&aim->scratch, kept_file(aim, block, (uint32_t)number), MAX_INPUT_SIZE,
                     &parent, &unread)
               ? parent
               : engines_choice;
}
