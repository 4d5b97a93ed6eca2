---- MODULE Fuzz ----
EXTENDS TLC
VARIABLES (* @type: Bool; *) done0
Init == (done0 = TRUE) /\ (([x \in {0} |-> (LET (* @type: <<Int, Str>>; *) d1 == <<3, "ab">> IN d1)] @@ [x \in (LET (* @type: Set(Int); *) d2 == {} IN d2) |-> (LET (* @type: <<Int, Str>>; *) d3 == <<0, "a">> IN d3)])[0] = <<0, "ab">>)
Next == UNCHANGED done0
====
