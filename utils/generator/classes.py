"""Carriers that use C++ classes, exceptions and lambdas."""

from .memory import BOX, READ_ITEM
from .parts import Carrier

VIRTUAL = {"virtual": ["", "virtual"]}
FAMILY = BOX + """struct Root { $after virtual ~Root() {} };
                  struct Made : Root, $virtual Box { T Own; };"""
GETTER = "struct Getter { $before virtual T get() { return {}; } };"
SIDE = "struct Side { $after virtual void side() {} };"
HOLDER = GETTER + SIDE + """struct Holder : Side, $virtual Getter {
                              T Item; Holder(T Item) : Item(Item) {} T get() override;
                            };"""
DEFINE_GET = "T Holder::get() { return Item; }"
FAIL = "void fail(T);"

CARRIERS = [
    Carrier(name="base-field", types=FAMILY, blanks=VIRTUAL, boxed="Box *", take=READ_ITEM,
            put="auto *Whole = new Made; Whole->Item = Value; W Boxed = Whole;"),
    Carrier(name="base-sliced", types=FAMILY, blanks=VIRTUAL, boxed="Made *",
            put="Made Local{}; Local.Item = Value; W Boxed = new Made(Local);",
            take="Box Slice = *Boxed; return Slice.Item;"),
    Carrier(name="static-cast-down", types=FAMILY, blanks={"virtual": [""]}, boxed="Box *",
            put="Made Local; Local.Own = Value; W Boxed = &Local;",
            take="return static_cast<Made *>(Boxed)->Own;"),
    Carrier(name="dynamic-cast", types=FAMILY, boxed="Root *",
            blanks=VIRTUAL | {"to": ["Made", "Box"]},
            put="auto *Whole = new Made; Whole->Item = Value; W Boxed = Whole;",
            take="return dynamic_cast<$to &>(*Boxed).Item;"),
    Carrier(name="base-in-tail-padding", boxed="Padded *", take=READ_ITEM,
            types="""struct Padded { Padded() {} T Item; char Last; };
                     struct Made : Padded { char Next; };""",
            put="Made First; First.Item = Value; W Boxed = new Made; *Boxed = First;"),
    Carrier(name="virtual-getter", types=HOLDER, definitions=DEFINE_GET, blanks=VIRTUAL,
            boxed="Getter *", put="W Boxed = new Holder(Value);", take="return Boxed->get();"),
    Carrier(name="member-function-pointer", blanks=VIRTUAL, boxed="Getter *",
            types=HOLDER + "extern T (Getter::*Method)();",
            definitions=DEFINE_GET + "T (Getter::*Method)() = &Getter::get;",
            put="Holder Local(Value); W Boxed = &Local;", take="return (Boxed->*Method)();"),
    Carrier(name="call-in-constructor", blanks=VIRTUAL,
            types=GETTER + SIDE + """T ask(Getter &);
                struct Middle : $virtual Getter {
                  T Item, Got; Middle(T Item) : Item(Item) { Got = ask(*this); }
                  T get() override { return Item; }
                };
                struct Made : Side, Middle {
                  using Middle::Middle; T get() override { return {}; }
                };""",
            definitions="T ask(Getter &From) { return From.get(); }",
            put="W Boxed = Made(Value).Got;"),
    Carrier(name="call-in-destructor", blanks=VIRTUAL,
            types=GETTER + SIDE + """T ask(Getter &);
                struct Middle : $virtual Getter {
                  T Item, *Out; virtual ~Middle() { *Out = ask(*this); }
                  T get() override { return Item; }
                };
                struct Made : Side, Middle { T get() override { return {}; } };""",
            definitions="T ask(Getter &From) { return From.get(); }",
            put="""W Boxed; Middle *Object = new Made;
                   Object->Item = Value; Object->Out = &Boxed; delete Object;"""),
    Carrier(name="array-destructors",
            types="struct Cell { T Item{}, *Out{}; ~Cell() { if (Out) *Out = Item; } };",
            put="""W Boxed; auto *Cells = new Cell[opaque($count)];
                   Cells[$index].Item = Value; Cells[$slot].Out = &Boxed; delete[] Cells;"""),
    Carrier(name="thrown-value", types=FAIL, definitions="void fail(T Item) { throw Item; }",
            put="W Boxed{}; try { fail(Value); } catch (T Caught) { Boxed = Caught; }"),
    Carrier(name="caught-as-base", types=FAMILY + FAIL,
            blanks=VIRTUAL | {"caught": ["Box", "const Box &"]},
            definitions="""void fail(T Item) {
                             Made Error{}; Error.Item = Item;
                             try { throw Error; } catch (...) { throw; }
                           }""",
            put="W Boxed{}; try { fail(Value); } catch ($caught Error) { Boxed = Error.Item; }"),
    Carrier(name="thrown-pointer", types=FAMILY + FAIL, blanks=VIRTUAL, boxed="Box *",
            definitions="void fail(T Item) { auto *E = new Made; E->Item = Item; throw E; }",
            put="W Boxed{}; try { fail(Value); } catch (Box *Error) { Boxed = Error; }",
            take=READ_ITEM),
    Carrier(name="unwinding", types="struct Guard { T Item, &Out; ~Guard() { Out = Item; } };",
            put="W Boxed{}; try { Guard Local{Value, Boxed}; throw 1; } catch (int) {}"),
    Carrier(name="lambda", blanks={"capture": ["=", "&"]},
            put="""size_t Other = opaque(1);
                   auto Get = [$capture] { return Other ? Value : T{}; };
                   auto Copy = Get; W Boxed = Copy();"""),
    Carrier(name="lambda-erased", boxed="Erased",
            types="struct Erased { void *Closure; T (*Call)(void *); };",
            put="""auto Get = [Value] { return Value; };
                   W Boxed{&Get, [](void *Self) { return (*(decltype(Get) *)Self)(); }};""",
            take="return Boxed.Call(Boxed.Closure);"),
]
