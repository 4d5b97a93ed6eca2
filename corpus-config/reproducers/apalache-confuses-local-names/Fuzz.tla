---- MODULE Fuzz ----
EXTENDS Integers, FiniteSets, Variants
VARIABLES (* @type: Int; *) step,
          (* @type: Set(Str); *) v1
A1 ==
  v1' \in {(LET (* @type: Int -> Set(Str); *) d0 == [y \in (UNION (LET (* @type: Str -> Set(Int); *) d1 == [z \in (v1 \ v1) |-> 2..4] IN {d1[z] : z \in (DOMAIN d1)})) |-> v1]
            IN IF (0 \in (DOMAIN d0))
               THEN d0[0]
               ELSE (LET (* @type: Seq(Set(Str)); *) d1 ==
                           [(LET (* @type: Int; *) d2 == IF VariantTag((LET (* @type: A(Int) | B(Int) | C(Int); *) d3 == Variant("C", 7) IN d3)) = "B" THEN VariantGetUnsafe("B", (LET (* @type: A(Int) | B(Int) | C(Int); *) d3 == Variant("C", 7) IN d3)) ELSE 2
                             IN [x3 \in ({0, step, step} \cup {d2}) |-> (LET (* @type: Seq(Set(Str)); *) d4 == <<v1, v1, v1, v1>> IN d4)][d2]) EXCEPT
                             ![(LET (* @type: Seq(Int); *) d2 == <<step, step, step, step, 1, step, 2>>
                                    (* @type: Int; *) d3 == CASE ((step % 3) = 0) -> step [] ((step % 3) = 1) -> step [] OTHER -> (CASE ((3 % 2) = 0) -> step [] OTHER -> step)
                                IN IF (d3 \in (DOMAIN d2)) THEN d2[d3] ELSE step)] = v1,
                             ![1] = (LET (* @type: Set(Set(Str)); *) d3 == {v1, {"2"}, @, @, {"3", "a", "a b", "2", "a b", "2"}}
                                     IN IF Cardinality({x4 \in d3 : TRUE}) = 1 THEN (CHOOSE x4 \in d3 : TRUE) ELSE @)]
                     IN IF (step \in (DOMAIN d1)) THEN d1[step] ELSE {"a", "3"})),
           {"4", "0", "1", "3", "a"}
           \cup (UNION {v1,
                        {"3", "1", "5", "B", "0", "4"},
                        {"a", "a b", "a b", "a"},
                        {"TRUE", "3", "1", "1", "3", "4", ""}, {"2", "0", "1"}, v1})}
Init == (step = 0) /\ (v1 = {"1", "2", "3"})
Next == (step < 1) /\ (step' = (step + 1)) /\ A1
Inv == (step >= 0) => FALSE
====
