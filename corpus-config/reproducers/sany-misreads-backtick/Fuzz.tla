---- MODULE Fuzz ----
VARIABLE  step
Op2(x, y) == {[z \in {} |-> "`"], "'"}
Init == step = 2
Next == UNCHANGED step
====
