---- MODULE Fuzz ----
EXTENDS Variants
VARIABLES (* @type: Bool; *) r9
Init == r9 = FALSE
Next == r9' = ([x \in (LET (* @type: Set(Int); *) d1 == {} IN d1) |-> (LET (* @type: A(Int) | B(Int); *) d2 == Variant("A", 0) IN d2)] \in [{1} -> {Variant("A", 0)}])
====
