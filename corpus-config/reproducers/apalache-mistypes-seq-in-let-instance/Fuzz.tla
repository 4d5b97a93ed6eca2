---- MODULE Fuzz ----
EXTENDS Apalache
VARIABLES (* @type: Int -> Set(Int); *) v1
Next == v1' \in {[v1 EXCEPT ![0] = (LET (* @type: (Set(Int), Set(Int)) => Set(Int); *) F1(y, z) == LET Inst == INSTANCE Part1 WITH hidden_ <- <<>> IN Inst!Moved_ IN ApaFoldSet(F1, {}, {}))]}
Init == v1 = [x \in (LET (* @type: Set(Int); *) d1 == {} IN d1) |-> {}]
====
