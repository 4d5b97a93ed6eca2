---- MODULE Apalache ----
LOCAL INSTANCE Naturals
RECURSIVE ApaFoldSet(_, _, _)
ApaFoldSet(Combine(_, _), start, set) ==
  IF \E member \in set : TRUE
  THEN CHOOSE result \in {ApaFoldSet(Combine, sofar, set \ {picked}) :
         <<picked, sofar>> \in {<<m, Combine(start, m)>> : m \in {CHOOSE n \in set : TRUE}}}
       : TRUE
  ELSE start
ApaFoldSeqLeft(Combine(_, _), start, sequence) ==
  LET last == CHOOSE n \in {0} \cup DOMAIN sequence : n + 1 \notin DOMAIN sequence
      upto[n \in 0..last] ==
        IF n = 0 THEN start
        ELSE CHOOSE r \in {Combine(sofar, sequence[n]) : sofar \in {upto[n - 1]}} : TRUE
  IN upto[last]
MkSeq(length, Element(_)) == [index \in 1..length |-> Element(index)]
SetAsFun(pairs) ==
  [key \in {pair[1] : pair \in pairs} |-> (CHOOSE pair \in pairs : pair[1] = key)[2]]
====
