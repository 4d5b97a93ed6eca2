// Lets TLC run folds and variants where Apalache is not installed. Apalache knows these operators
// by module and name and ignores the bodies, so the files may lie beside a module for both.
#include "tla/print.h"

static const char APALACHE[] =
    "---- MODULE Apalache ----\n"
    "LOCAL INSTANCE Naturals\n"
    "RECURSIVE ApaFoldSet(_, _, _)\n"
    "ApaFoldSet(Combine(_, _), start, set) ==\n"
    "  IF \\E member \\in set : TRUE\n"
    "  THEN CHOOSE result \\in {ApaFoldSet(Combine, sofar, set \\ {picked}) :\n"
    "         <<picked, sofar>> \\in {<<m, Combine(start, m)>> : m \\in {CHOOSE n \\in set : "
    "TRUE}}}\n"
    "       : TRUE\n"
    "  ELSE start\n"
    "ApaFoldSeqLeft(Combine(_, _), start, sequence) ==\n"
    "  LET last == CHOOSE n \\in {0} \\cup DOMAIN sequence : n + 1 \\notin DOMAIN sequence\n"
    "      upto[n \\in 0..last] ==\n"
    "        IF n = 0 THEN start\n"
    "        ELSE CHOOSE r \\in {Combine(sofar, sequence[n]) : sofar \\in {upto[n - 1]}} : TRUE\n"
    "  IN upto[last]\n"
    "MkSeq(length, Element(_)) == [index \\in 1..length |-> Element(index)]\n"
    "FunAsSeq(function, length, capacity) == [index \\in 1..length |-> function[index]]\n"
    "Repeat(Step(_, _), times, start) == ApaFoldSeqLeft(Step, start, [n \\in 1..times |-> n])\n"
    "Guess(set) == CHOOSE member \\in set : TRUE\n"
    "Gen(size) == {}\n"
    "variable := value == variable = value\n"
    "SetAsFun(pairs) ==\n"
    "  [key \\in {pair[1] : pair \\in pairs} |-> (CHOOSE pair \\in pairs : pair[1] = key)[2]]\n"
    "====\n";

static const char VARIANTS[] =
    "---- MODULE Variants ----\n"
    "Variant(tag, payload) == [key \\in {tag} |-> payload]\n"
    "VariantTag(variant) == CHOOSE key \\in DOMAIN variant : TRUE\n"
    "VariantGetUnsafe(tag, variant) == variant[tag]\n"
    "VariantGetOrElse(tag, variant, other) == IF DOMAIN variant = {tag} THEN variant[tag] ELSE "
    "other\n"
    "VariantFilter(tag, variants) ==\n"
    "  UNION {IF DOMAIN variant = {tag} THEN {variant[tag]} ELSE {} : variant \\in variants}\n"
    "====\n";

const char *library_source(Library library) {
    if (library == IN_APALACHE)
        return APALACHE;
    return library == IN_VARIANTS ? VARIANTS : NULL;
}
