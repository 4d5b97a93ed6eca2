---- MODULE Fuzz ----
VARIABLES (* @type: Set(Str); *) v1
Init == v1 = {"A", "Ł", "Ɂ"}
Next == v1' = {"Ł", "Ɂ", "乁"}
Claim == ~(v1 = {"Ł", "Ɂ", "乁"})
====
