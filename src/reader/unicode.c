// Older parsers know only ASCII. Its spellings are longer, and the column of a bullet has a
// meaning, so each bullet and each line's first token moves to the same multiple of its column.
#include "reader/sources.h"

#include <glib.h>
#include <string.h>

enum { STRETCH = 14 }; // the longest spelling, with a space on each side

static const char *const SPELLINGS[][2] = {
    {"∧", "/\\"},
    {"∨", "\\/"},
    {"≜", "=="},
    {"←", "<-"},
    {"→", "->"},
    {"↦", "|->"},
    {"⟨", "<<"},
    {"〈", "<<"},
    {"⟩", ">>"},
    {"〉", ">>"},
    {"∷", "::"},
    {"∀∀", "\\AA"},
    {"∃∃", "\\EE"},
    {"∀", "\\A"},
    {"∃", "\\E"},
    {"□", "[]"},
    {"◇", "<>"},
    {"⋄", "<>"},
    {"¬", "~"},
    {"⇒", "=>"},
    {"⇸", "-+->"},
    {"≡", "<=>"},
    {"⇔", "<=>"},
    {"↝", "~>"},
    {"⇝", "~>"},
    {"≠", "#"},
    {"≤", "<="},
    {"≥", ">="},
    {"∈", "\\in"},
    {"∉", "\\notin"},
    {"⊆", "\\subseteq"},
    {"⊂", "\\subset"},
    {"⊇", "\\supseteq"},
    {"⊃", "\\supset"},
    {"∩", "\\cap"},
    {"∪", "\\cup"},
    {"×", "\\X"},
    {"÷", "\\div"},
    {"∘", "\\o"},
    {"‥", ".."},
    {"…", "..."},
    {"ℕ", "Nat"},
    {"ℤ", "Int"},
    {"ℝ", "Real"},
    {"≔", ":="},
    {"⩴", "::="},
    {"⊢", "|-"},
    {"⊨", "|="},
    {"⊣", "-|"},
    {"⫤", "=|"},
    {"≈", "\\approx"},
    {"≍", "\\asymp"},
    {"≅", "\\cong"},
    {"≐", "\\doteq"},
    {"≫", "\\gg"},
    {"≪", "\\ll"},
    {"≺", "\\prec"},
    {"≻", "\\succ"},
    {"⪯", "\\preceq"},
    {"⪰", "\\succeq"},
    {"∝", "\\propto"},
    {"∼", "\\sim"},
    {"≃", "\\simeq"},
    {"⊏", "\\sqsubset"},
    {"⊐", "\\sqsupset"},
    {"⊑", "\\sqsubseteq"},
    {"⊒", "\\sqsupseteq"},
    {"⊕", "\\oplus"},
    {"⊖", "\\ominus"},
    {"⊙", "\\odot"},
    {"⊘", "\\oslash"},
    {"⊗", "\\otimes"},
    {"◯", "\\bigcirc"},
    {"●", "\\bullet"},
    {"⋆", "\\star"},
    {"⊓", "\\sqcap"},
    {"⊔", "\\sqcup"},
    {"⊎", "\\uplus"},
    {"≀", "\\wr"},
    {"⋅", "\\cdot"},
    {"‖", "||"},
    {"‼", "!!"},
    {"⁇", "??"},
    {"⁺", "^+"},
};

static int symbol_at(const char *at) {
    for (int i = 0; (*at & 0x80) && i < LENGTH(SPELLINGS); i++)
        if (starts_with(at, SPELLINGS[i][0]))
            return i;
    return -1;
}

const char *ascii_operators(Arena *arena, const char *code) {
    Text out = text_new(arena);
    long column = 0, out_column = 0;
    bool quoted = false, first = true, needed = false;
    for (const char *at = code; *at;) {
        int symbol = quoted ? -1 : symbol_at(at);
        bool bullet = !quoted && (starts_with(at, "/\\") || starts_with(at, "\\/"));
        bool pair = bullet || (quoted && at[0] == '\\' && at[1]);
        const char *next =
            symbol >= 0 ? at + strlen(SPELLINGS[symbol][0]) : g_utf8_next_char(pair ? at + 1 : at);
        const char *token = arena_string(arena, at, (size_t)(next - at));
        if (bullet || symbol == 0 || symbol == 1 || (first && !g_ascii_isspace(*at))) {
            for (; out_column < column * STRETCH; out_column++)
                text_char(&out, ' ');
            first = false;
        } else if (symbol >= 0) {
            text_char(&out, ' ');
            out_column++;
        }
        column += g_utf8_strlen(token, -1);
        if (symbol >= 0) // the subscript of <<A>>_v must touch it
            token = arena_format(arena, "%s%s", SPELLINGS[symbol][1], *next == '_' ? "" : " ");
        text_add(&out, token);
        out_column += g_utf8_strlen(token, -1);
        needed |= symbol >= 0;
        quoted ^= *at == '"';
        if (*at == '\n') {
            column = out_column = 0;
            first = true;
            quoted = false;
        }
        at = next;
    }
    return needed ? out.chars : code;
}
