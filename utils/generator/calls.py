"""Carriers that pass a value through calls, the C library included."""

from .memory import BOX
from .parts import Carrier

KEYED = """struct Keyed { $before int Key; T Item; };
           inline T Seen; int compare(const void *, const void *);"""
COMPARE = """int compare(const void *Left, const void *Right) {
               auto *A = (const Keyed *)Left, *B = (const Keyed *)Right;
               if (A->Key == 2) Seen = A->Item;
               if (B->Key == 2) Seen = B->Item;
               return A->Key - B->Key;
             }"""
KEYS = "Keyed Rows[] = {{.Key = 2, .Item = Value}, {.Key = 1}};"

CARRIERS = [
    Carrier(name="varargs", types="T pick(int Skip, ...);",
            definitions="""T pick(int Skip, ...) {
                             va_list List; va_start(List, Skip);
                             while (Skip--) va_arg(List, long);
                             T Item = va_arg(List, T); va_end(List); return Item;
                           }""",
            blanks={"skipped": ["0", "2, 1l, 2l", "7, 1l, 2l, 3l, 4l, 5l, 6l, 7l"]},
            put="W Boxed = pick($skipped, Value);"),
    Carrier(name="va-list-handed-on", types=BOX + "T pick(int, ...); T read(va_list);",
            definitions="""$noinline T read(va_list List) { return va_arg(List, Box).Item; }
                           T pick(int Last, ...) {
                             va_list List, Copy; va_start(List, Last); va_copy(Copy, List);
                             T Item = read(Copy); va_end(Copy); va_end(List); return Item;
                           }""",
            put="W Boxed = pick(0, Box{.Item = Value});"),
    Carrier(name="pair-in-registers", boxed="Pair", take="return Boxed.Item;",
            blanks={"members": ["T Item; double Other;", "int Other; T Item;", "T Other, Item;"]},
            types="struct Pair { $members }; Pair make(T);",
            definitions="$noinline Pair make(T Item) { return {.Item = Item}; }",
            put="W Boxed = make(Value);"),
    Carrier(name="large-struct-by-value", boxed="Large", take="return Boxed.Item;",
            types="struct Large { long Pad[$count]; T Item; }; Large echo(Large);",
            definitions="$noinline Large echo(Large Given) { return Given; }",
            put="W Boxed = echo({.Item = Value});"),
    Carrier(name="call-through-pointer", types="extern T (*Echo)(int, T);",
            definitions="static T echo(int, T Item) { return Item; } T (*Echo)(int, T) = echo;",
            put="W Boxed = Echo(0, Value);"),
    Carrier(name="callback-with-context", types="void give(void (*)(void *, T), void *, T);",
            definitions="void give(void (*To)(void *, T), void *Data, T Item) { To(Data, Item); }",
            put="W Boxed; give([](void *Out, T Item) { *(T *)Out = Item; }, &Boxed, Value);"),
    Carrier(name="recursion", types="T rotate(T, T, T, size_t);",
            definitions="""T rotate(T A, T B, T C, size_t Turns) {
                             return Turns ? rotate(B, C, A, Turns - 1) : A;
                           }""",
            put="W Boxed = rotate(T{}, T{}, Value, opaque(2));"),
    Carrier(name="choice", put="T None{}; W Boxed = opaque(1) ? Value : None;"),
    Carrier(name="longjmp", headers=("setjmp.h",),
            types="inline jmp_buf Point; inline T Saved; void leave(T);",
            definitions="void leave(T Item) { Saved = Item; longjmp(Point, 1); }",
            put="if (!setjmp(Point)) leave(Value); W Boxed = Saved;"),
    Carrier(name="qsort", types=KEYED, definitions=COMPARE,
            blanks={"result": ["Seen", "Rows[1].Item"]},
            put=KEYS + "qsort(Rows, 2, sizeof(Keyed), compare); W Boxed = $result;"),
    Carrier(name="bsearch", types=KEYED, definitions=COMPARE, boxed="Keyed *",
            put=KEYS + """Keyed Wanted{.Key = 2};
                          W Boxed = (W)bsearch(&Wanted, Rows, 1, sizeof(Keyed), compare);""",
            take="return Boxed->Item;"),
    Carrier(name="memchr", boxed="char *",
            types="struct Marked { char Mark; T Item; };",
            put="Marked Local{'x', Value}; W Boxed = (W)memchr(&Local, 'x', opaque(1));",
            take="return ((Marked *)Boxed)->Item;"),
    Carrier(name="pthread", headers=("pthread.h",), boxed="void *",
            types=BOX + "void *work(void *);",
            definitions="void *work(void *Given) { return new Box{.Item = *(T *)Given}; }",
            put="""pthread_t Thread; W Boxed;
                   if (pthread_create(&Thread, nullptr, work, &Value)) abort();
                   pthread_join(Thread, &Boxed);""",
            take="return ((Box *)Boxed)->Item;"),
    Carrier(name="pthread-key", headers=("pthread.h",), boxed="pthread_key_t",
            put="""W Boxed; if (pthread_key_create(&Boxed, nullptr)) abort();
                   pthread_setspecific(Boxed, &Value);""",
            take="return *(T *)pthread_getspecific(Boxed);"),
    Carrier(name="pipe", headers=("unistd.h",), boxed="int", needs_pointer=True,
            put="""int Ends[2];
                   if (pipe(Ends) || write(Ends[1], &Value, sizeof Value) < 0) abort();
                   W Boxed = Ends[0];""",
            take="T Item; if (read(Boxed, &Item, sizeof Item) < 0) abort(); return Item;"),
    Carrier(name="printed", headers=("stdio.h",), boxed="char *", needs_pointer=True,
            put='char Text[32]; snprintf(Text, sizeof Text, "%p", (void *)Value); W Boxed = Text;',
            take='void *Item; sscanf(Boxed, "%p", &Item); return (T)Item;'),
]
