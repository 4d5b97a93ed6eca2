---- MODULE Fuzz ----
EXTENDS TLC
VARIABLES (* @type: Seq(Str); *) v1
Init == v1 \in {TLCEval(<<"0">>)}
Next == v1' \in {[v1 EXCEPT ![1] = "0"]}
====
