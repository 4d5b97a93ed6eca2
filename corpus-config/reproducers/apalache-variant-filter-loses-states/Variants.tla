---- MODULE Variants ----
Variant(tag, payload) == [key \in {tag} |-> payload]
VariantTag(variant) == CHOOSE key \in DOMAIN variant : TRUE
VariantGetUnsafe(tag, variant) == variant[tag]
VariantGetOrElse(tag, variant, other) == IF DOMAIN variant = {tag} THEN variant[tag] ELSE other
VariantFilter(tag, variants) ==
  UNION {IF DOMAIN variant = {tag} THEN {variant[tag]} ELSE {} : variant \in variants}
====
