---- MODULE Fuzz ----
EXTENDS Sequences, TLC
VARIABLES (* @type: Int; *) step,
          (* @type: Set(Bool); *) v1
Init == (step = 0) /\ (v1 = {})
Next == (step' = 1) /\ (\E <<x, y>> \in {(LET (* @type: <<Str, PROC>>; *) d1 == <<"2", "p2_OF_PROC">> IN d1), (2 :> "p4_OF_PROC") @@ <<"4">>} : UNCHANGED <<v1>>)
Prop == [](~(SubSeq((LET (* @type: Seq(Int); *) d1 == <<0>> IN d1), 1, step) # <<>>))
====
