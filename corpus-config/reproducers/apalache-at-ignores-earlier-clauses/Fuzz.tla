---- MODULE Fuzz ----
EXTENDS Integers
VARIABLES (* @type: Int; *) step,
          (* @type: <<Int, Bool>>; *) v1
A1 == UNCHANGED v1
Init == (step = 0) /\ (v1 = [(LET (* @type: <<Int, Bool>>; *) d1 == <<1, TRUE>> IN d1) EXCEPT ![1] = 6, ![1] = @])
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 0) => FALSE
====
