"""Carriers that write memory as one type and read it as another."""

from .memory import BOX, FILL_LOCAL, NESTED, PLACE, READ_ITEM
from .parts import Carrier

TWINS = BOX + "struct Twin { $before T Same; $after };"
HEADERS = """struct Head { $before T Item; };
             struct Whole { $before T Own; $after long Extra; };"""
OFFSETS = BOX + "extern size_t Offsets[2];"
DEFINE_OFFSETS = "size_t Offsets[2] = {0, offsetof(Box, Item)};"
READ_SAME = "return Boxed->Same;"

CARRIERS = [
    Carrier(name="void-pointer", types=BOX, boxed="void *", blanks=PLACE,
            put="$place W Boxed = Place;", take="return ((Box *)Boxed)->Item;"),
    Carrier(name="first-member", boxed="Box *",
            types=BOX + "struct Whole { Box Head; T Own; };",
            put="auto *All = new Whole{.Own = Value}; W Boxed = &All->Head;",
            take="return ((Whole *)Boxed)->Own;"),
    Carrier(name="struct-as-its-first-field", boxed="void *",
            types="struct Lead { T Item; $after };",
            put="W Boxed = new Lead{Value};", take="return *(T *)Boxed;"),
    Carrier(name="common-header", types=HEADERS, boxed="Head *", breaks_aliasing=True,
            put="W Boxed = (W) new Whole{.Own = Value};", take=READ_ITEM),
    Carrier(name="common-header-written", types=HEADERS, boxed="void *", breaks_aliasing=True,
            put="W Boxed = $allocate(sizeof(Whole)); ((Head *)Boxed)->Item = Value;",
            take="return ((Whole *)Boxed)->Own;"),
    Carrier(name="fields-as-array", boxed="T *", breaks_aliasing=True,
            types="struct Three { T First, Second, Third; };",
            put="Three Local{}; Local.Third = Value; W Boxed = (W)&Local;",
            take="return Boxed[$at];", blanks={"at": ["2", "opaque(2)"]}),
    Carrier(name="array-as-fields", boxed="Three *", breaks_aliasing=True,
            types="struct Three { T First, Second, Third; };",
            put="T Local[3]{}; Local[1] = Value; W Boxed = (W)Local;",
            take="return Boxed->Second;"),
    Carrier(name="union-of-structs", boxed="Either",
            types=HEADERS + "union Either { Whole Long; Head Short; };",
            put="W Boxed{}; Boxed.Long.Own = Value;", take="return Boxed.Short.Item;"),
    Carrier(name="union-with-words", boxed="Words",
            blanks={"word": ["unsigned char", "uint32_t", "uint64_t", "double"]},
            types="""struct Words { $word At[sizeof(T) / sizeof($word)]; };
                     union Either { T Item; Words Raw; };""",
            put="Either Local; Local.Item = Value; W Boxed = Local.Raw;",
            take="Either Local; Local.Raw = Boxed; return Local.Item;"),
    Carrier(name="copy-to-other-struct", types=TWINS, boxed="Twin *", blanks=PLACE, take=READ_SAME,
            put="$place W Boxed = new Twin; $copy(Boxed, Place, $size(Box));"),
    Carrier(name="copy-to-untyped-memory", types=TWINS, boxed="void *", blanks=PLACE,
            put="$place W Boxed = $allocate(sizeof(Box)); $copy(Boxed, Place, $size(Box));",
            take="Twin Local; $copy(&Local, Boxed, $size(Twin)); return Local.Same;"),
    Carrier(name="copy-to-other-offset", boxed="Twin *", blanks=PLACE, take=READ_SAME,
            types=BOX + "struct Twin { long Extra[$count]; T Same; };",
            put="$place W Boxed = new Twin; $copy(&Boxed->Same, &Place->Item, $size(T));"),
    Carrier(name="copy-of-several-fields", boxed="Twin *", take=READ_SAME,
            types="""struct Run { $before T First; T Item; };
                     struct Twin { $after T Skipped; T Same; };""",
            put="""Run Local{.Item = Value}; W Boxed = new Twin;
                   $copy((char *)Boxed + offsetof(Twin, Skipped),
                         (char *)&Local + offsetof(Run, First), 2 * $size(T));"""),
    Carrier(name="copy-through-bytes", boxed="Bytes",
            types="struct Bytes { $before char At[sizeof(T) + 3]; };",
            put="W Boxed{}; $copy(Boxed.At + $index, &Value, $size(T));",
            take="T Item; $copy(&Item, Boxed.At + $index, sizeof Item); return Item;"),
    Carrier(name="bit-cast", types=TWINS, boxed="Twin", take="return Boxed.Same;",
            put=FILL_LOCAL + "W Boxed = __builtin_bit_cast(Twin, Local);"),
    Carrier(name="bytes-swapped", types=BOX, boxed="Box *", blanks=PLACE, take=READ_ITEM,
            put="""$place W Boxed = new Box{};
                   for (size_t I = 0; I < $size(Box); ++I) {
                     char &Left = ((char *)Place)[I], &Right = ((char *)Boxed)[I];
                     char Saved = Left; Left = Right; Right = Saved;
                   }"""),
    Carrier(name="container-of", boxed="Link *",
            types="struct Link { Link *Next; }; struct Host { $before $members $after };",
            blanks={"members": ["T Item; Link Node;", "Link Node; T Item;"],
                    "byte": ["char *", "uintptr_t"]},
            put="auto *Whole = new Host{}; Whole->Item = Value; W Boxed = &Whole->Node;",
            take="return ((Host *)(($byte)Boxed - offsetof(Host, Node)))->Item;"),
    Carrier(name="read-by-offset-table", types=OFFSETS, definitions=DEFINE_OFFSETS, blanks=PLACE,
            boxed="char *", put="$place W Boxed = (W)Place;",
            take="return *(T *)(Boxed + Offsets[1]);"),
    Carrier(name="written-by-offset-table", types=OFFSETS, definitions=DEFINE_OFFSETS,
            boxed="Box *", take=READ_ITEM,
            put="W Boxed = new Box{}; *(T *)((char *)Boxed + Offsets[1]) = Value;"),
    Carrier(name="constant-offset", types=NESTED, boxed="char *",
            put="W Boxed = (W) new Outer{.Inner = {.Item = Value}} + offsetof(Outer, Inner);",
            take="return *(T *)(Boxed + offsetof(Box, Item));"),
    Carrier(name="trailing-storage", boxed="Head *",
            types=BOX + "struct alignas(16) Head { $after size_t Size; };",
            put="""W Boxed = new ($allocate(sizeof(Head) + sizeof(Box))) Head{};
                   new (Boxed + 1) Box{.Item = Value};""",
            take="return ((Box *)(Boxed + 1))->Item;"),
    Carrier(name="flexible-array", boxed="Head *",
            types="struct Head { $before size_t Size; T Items[]; };",
            put="""W Boxed = (W)$allocate(sizeof(Head) + $count * sizeof(T));
                   Boxed->Items[$index] = Value;""", take="return Boxed->Items[$slot];"),
    Carrier(name="placement-in-member", boxed="Store *",
            types=BOX + "struct Store { $after alignas(Box) unsigned char Room[sizeof(Box)]; };",
            put="W Boxed = new Store; new (Boxed->Room) Box{.Item = Value};",
            take="Store Copy = *Boxed; return std::launder((Box *)Copy.Room)->Item;"),
]
