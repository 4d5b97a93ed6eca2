#include "runners/kind.h"

Answer *cut_short(Arena *arena, const Ending *ending) {
    bool late = ending->outcome == READ_TIMEOUT;
    Answer *answer = answer_new(arena, late ? RESULT_TIMEOUT : RESULT_NO_ANSWER, ending->output);
    answer->exit_status = ending->exit_status;
    answer->stalled = ending->stalled;
    answer->message = ending->stalled ? "it hardly ran: it was stopped, waiting or starved"
                      : late          ? "it was still running when its time was up"
                      : ending->outcome == READ_FLOOD ? "it printed too much"
                                                      : "it ended without an answer";
    return answer;
}
