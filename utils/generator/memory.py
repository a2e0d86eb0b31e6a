"""Carriers that keep a value in memory, and use it with the type it was stored with."""

from .parts import Carrier

BOX = "struct Box { $before T Item; $after };"
NESTED = BOX + "struct Outer { $after Box Inner; $before };"
ROW = "struct Row { $before T Items[$count]; $after };"
FILL_LOCAL = "Box Local{}; Local.Item = Value;"
# Each defines `Box *Place`, with the value in it.
PLACE = {"place": [
    FILL_LOCAL + "Box *Place = &Local;",
    "Box *Place = new Box{}; Place->Item = Value;",
    "Box *Place = (Box *)$allocate(sizeof(Box)); Place->Item = Value;",
    "Box *Place = new ($allocate(sizeof(Box))) Box{.Item = Value};",
    "static Box Kept; Kept.Item = Value; Box *Place = &Kept;",
]}
READ_ITEM = "return Boxed->Item;"

# Also boxes a value for a carrier that needs a pointer.
ADDRESS = Carrier(name="address", boxed="T *", put="W Boxed = &Value;", take="return *Boxed;")

CARRIERS = [
    ADDRESS,
    Carrier(name="struct-by-value", types=BOX, boxed="Box",
            put="W Boxed{}; Boxed.Item = Value;", take="return Boxed.Item;"),
    Carrier(name="field", types=BOX, boxed="Box *", blanks=PLACE,
            put="$place W Boxed = Place;", take=READ_ITEM),
    Carrier(name="field-read-by-address", types=BOX, boxed="T *", blanks=PLACE,
            put="$place W Boxed = &Place->Item;", take="return *Boxed;"),
    Carrier(name="field-written-by-address", boxed="Box *", take=READ_ITEM,
            types=BOX + "void set(T &To, T From);",
            definitions="void set(T &To, T From) { To = From; }",
            put="Box Local{}; set(Local.Item, Value); W Boxed = &Local;"),
    Carrier(name="nested-read-from-inside", types=NESTED, boxed="Box *", take=READ_ITEM,
            put="Outer Local{}; Local.Inner.Item = Value; W Boxed = &Local.Inner;"),
    Carrier(name="nested-assigned-whole", types=NESTED, boxed="Outer *", blanks=PLACE,
            put="$place W Boxed = new Outer{}; Boxed->Inner = *Place;",
            take="Outer Copy = *Boxed; return Copy.Inner.Item;"),
    Carrier(name="array-member", types=ROW, boxed="Row",
            put="W Boxed{}; Boxed.Items[$index] = Value;", take="return Boxed.Items[$slot];"),
    Carrier(name="array-walked", types=ROW, boxed="Row *",
            put="W Boxed = new Row{}; Boxed->Items[$slot] = Value;",
            take="T *At = Boxed->Items; for (size_t N = $index; N; --N) ++At; return *At;"),
    Carrier(name="array-from-its-end", types=BOX, boxed="Box *",
            put="Box Local[$count]{}; Local[$slot].Item = Value; W Boxed = Local + $count;",
            take="return (Boxed - ($count - $index))->Item;"),
    Carrier(name="array-filled", types=BOX, boxed="Box *",
            put="""size_t Size = opaque(40); W Boxed = new Box[Size];
                   for (size_t I = 0; I < Size; ++I) Boxed[I].Item = Value;""",
            take="return Boxed[30 + $index].Item;"),
    Carrier(name="matrix", types=ROW, boxed="Row *",
            put="W Boxed = new Row[$count]{}; Boxed[$index].Items[2] = Value;",
            take="return Boxed[$slot].Items[opaque(2)];"),
    Carrier(name="array-shifted", boxed="T *",
            put="W Boxed = new T[$count]{Value}; memmove(Boxed + 1, Boxed, 2 * $size(T));",
            take="return Boxed[1];"),
    Carrier(name="stack-allocation", types=BOX, boxed="Box *",
            put="""W Boxed = (W)__builtin_alloca(opaque($count) * sizeof(Box));
                   Boxed[$index].Item = Value;""", take="return Boxed[$slot].Item;"),
    Carrier(name="realloc", types=BOX, boxed="Box *",
            put="W Boxed = (W)malloc(sizeof(Box)); Boxed->Item = Value;",
            take="return ((W)realloc(Boxed, 100 * $size(Box)))->Item;"),
    Carrier(name="posix-memalign", types=BOX, boxed="Box *", take=READ_ITEM,
            put="""void *Memory; if (posix_memalign(&Memory, 64, sizeof(Box))) abort();
                   W Boxed = (W)Memory; Boxed->Item = Value;"""),
    Carrier(name="free-list", boxed="Box *", take=READ_ITEM,
            types=BOX + "struct Free { Free *Next; }; inline Free *Spare;",
            put="""Spare = new ($allocate(sizeof(Box))) Free{Spare};
                   void *Cell = Spare; Spare = Spare->Next;
                   W Boxed = new (Cell) Box{.Item = Value};"""),
    Carrier(name="linked-list", boxed="Node *",
            types="struct Node { $before Node *Next; T Item; };",
            put="""W Boxed = new Node{.Item = Value};
                   for (size_t N = $index; N; --N) Boxed = new Node{.Next = Boxed};""",
            take="while (Boxed->Next) Boxed = Boxed->Next; return Boxed->Item;"),
    Carrier(name="packed", boxed="Packed",
            types="struct [[gnu::packed]] Packed { char Odd; T Item; $after };",
            put="W Boxed{}; Boxed.Item = Value;", take="return Boxed.Item;"),
    Carrier(name="tagged-union", boxed="Tagged",
            types="struct Tagged { int Kind; union { $before double Real; T Item; }; };",
            put="W Boxed{}; Boxed.Item = Value;", take="return Boxed.Item;"),
    Carrier(name="global", boxed="int", blanks={"storage": ["", "thread_local"]},
            types=BOX + "extern $storage Box Global;", definitions="$storage Box Global;",
            put="Global.Item = Value; W Boxed = 0;", take="return Global.Item;"),
    Carrier(name="global-found-by-initialiser", boxed="Index *",
            types=NESTED + """struct Index { $before T *Slots[2]; };
                              extern Outer Globals[$count]; extern Index Root;""",
            definitions="""Outer Globals[$count];
                           Index Root = {.Slots = {nullptr, &Globals[$slot].Inner.Item}};""",
            put="Globals[$index].Inner.Item = Value; W Boxed = &Root;",
            take="return *Boxed->Slots[1];"),
    Carrier(name="data-member-pointer", boxed="Box *", blanks=PLACE,
            types=BOX + "extern T Box::*Member;", definitions="T Box::*Member = &Box::Item;",
            put="$place W Boxed = Place;", take="return Boxed->*Member;"),
    Carrier(name="written-by-member-pointer", boxed="Box *", take=READ_ITEM,
            types=BOX + "inline T Box::*Member = &Box::Item;",
            put="W Boxed = new Box{}; Boxed->*Member = Value;"),
    Carrier(name="atomic", needs_pointer=True, boxed="T *",
            blanks={"store": [
                "__atomic_store_n(Boxed, Value, __ATOMIC_RELEASE);",
                "T Old{}; __atomic_compare_exchange_n(Boxed, &Old, Value, false, 5, 5);"],
                "load": ["return __atomic_exchange_n(Boxed, T{}, __ATOMIC_SEQ_CST);",
                         "T Old{}; __atomic_compare_exchange_n(Boxed, &Old, T{}, false, 5, 5);"
                         "return Old;"]},
            put="W Boxed = new T{}; $store", take="$load"),
]
