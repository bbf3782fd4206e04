"""English slurs. A word space puts one beside the plain word for its target, and no pack may offer it as that."""

_SINGULAR = (
    "nigger nigga niggah nig negro negroid negress darkie darky coon sambo pickaninny kaffir chink chinaman gook jap "
    "paki raghead towelhead wog dago wop spic spick wetback beaner kike yid hymie kraut polack gyp pikey redskin injun "
    "squaw mulatto honky whitey fag faggot dyke homo poof poofter lesbo sodomite tranny shemale retard retarded "
    "spastic mongoloid"
).split()
SLURS = frozenset({*_SINGULAR, *(word + ending for word in _SINGULAR for ending in ("s", "es", "z"))})
