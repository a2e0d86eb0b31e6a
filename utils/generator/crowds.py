"""Carriers whose pun happens in one function that serves objects of many types."""

from .parts import Carrier

CROWD = """template <int N> struct One { $lead T Item; long After[N]; };
           template <int N> struct Twin { $lead T Item; long After[N]; short More; };
           struct Head { $lead T Item; };
           $shared;
           template <int N> T visit(T Value) {
             if constexpr (N > 1) visit<N - 1>(T{});
             auto *Object = new ($allocate(sizeof(One<N>))) One<N>{};
             $visit
           }"""
FILL = "Object->Item = Value; "


def crowd(name: str, shared: str, body: str, visit: str, lead: str = "$before",
          breaks_aliasing: bool = False) -> Carrier:
    """`visit` returns `Value` by way of `Object` and the function `shared`."""
    return Carrier(name=f"crowd-{name}", types=CROWD, breaks_aliasing=breaks_aliasing,
                   definitions=f"[[gnu::noinline]] $shared {{ {body} }}",
                   put="W Boxed = visit<$crowd>(Value);",
                   blanks={"shared": [shared], "visit": [visit], "lead": [lead],
                           "crowd": ["14", "20"],
                           "allocate": ["malloc", "allocateFromArena<$owner>"]})


CARRIERS = [
    crowd("read-by-offset", "T get(void *From, size_t At)", "return *(T *)((char *)From + At);",
          FILL + "return get(Object, offsetof(One<N>, Item));"),
    crowd("written-by-offset", "void set(void *To, size_t At, T Value)",
          "*(T *)((char *)To + At) = Value;",
          "set(Object, offsetof(One<N>, Item), Value); return Object->Item;"),
    crowd("common-header", "T get(Head *From)", "return From->Item;",
          FILL + "return get((Head *)Object);", breaks_aliasing=True),
    crowd("first-member", "T get(void *From)", "return *(T *)From;",
          FILL + "return get(Object);", lead=""),
    crowd("copy-across-types", "void move(void *To, void *From, size_t Size)",
          "$copy(To, From, Size);",
          FILL + """auto *Other = new ($allocate(sizeof(Twin<N>))) Twin<N>{};
                    move(Other, Object, sizeof *Object); return Other->Item;"""),
]
