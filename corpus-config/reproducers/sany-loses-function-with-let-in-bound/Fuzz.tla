---- MODULE Fuzz ----
VARIABLES (* @type: Set(Int -> Int); *) v1
(* @type: ((Int) => Set(Int), Int) => Set(Int); *) Apply(F1(_), x) == F1(0)
Init == v1 = {}
Next == v1' = {[[x \in (LET (* @type: Set(Int); *) d1 == {} IN d1) |-> 0] EXCEPT ![(CHOOSE x \in (LET F2[x \in Apply(LAMBDA x : LET (* @type: (Int) => Set(Int); *) F3(y) == {2} IN F3(x), 2)] == {1} IN F2[2]) : TRUE)] = 1]}
====
