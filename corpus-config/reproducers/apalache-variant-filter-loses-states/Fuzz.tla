---- MODULE Fuzz ----
EXTENDS Integers, Variants
VARIABLES (* @type: Int; *) step,
          (* @type: Set(Bool); *) v1
A1 == UNCHANGED v1
Init == (step = 0) /\ (v1 = VariantFilter("C", {(LET (* @type: A(Set(Str)) | B(Int) | C(Bool); *) d1 == Variant("C", FALSE) IN d1), Variant("B", 1)}))
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 1) => FALSE
====
