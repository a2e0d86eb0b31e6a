"""What is carried, how it is made and how it is called."""

from .parts import Payload

TARGET = "[[gnu::noinline]] int target(int X) { return X + $answer; }"
RUN = "[[gnu::noinline]] int run(int X) override { return X + $answer; }"
BASE = "struct Base { $before virtual int run(int) { return -1; } virtual ~Base() {} };"
OTHER = "struct Other { $after virtual int other(int) { return -2; } };"
# Each defines `Made *Object`.
MAKE = [
    "auto *Object = new Made;",
    "Made Local; auto *Object = &Local;",
    "static Made Kept; auto *Object = &Kept;",
    "thread_local Made Kept; auto *Object = &Kept;",
    "auto *Object = new ($allocate(sizeof(Made))) Made;",
    "auto *Object = new Made[$count] + $index;",
    "struct Host { $before Made Part; }; auto *Object = &(new Host)->Part;",
    "struct Host { $before Made Parts[$count]; } Local; auto *Object = &Local.Parts[$index];",
    "alignas(Made) unsigned char Room[sizeof(Made)]; auto *Object = new (Room) Made;",
]
# Each defines Made, a Base whose `run` gives the answer, and which is also an Other.
HIERARCHIES = [
    f"struct Made : Base, Other {{ {RUN} }};",
    f"struct Made : Other, Base {{ {RUN} }};",
    f"struct Made final : Other, virtual Base {{ {RUN} }};",
    f"struct Middle : Base {{ {RUN} }}; struct Made : Other, Middle {{}};",
    f"""struct Left : virtual Base, Other {{ long Own; }}; struct Right : virtual Base {{ {RUN} }};
        struct Made : Left, Right {{}};""",
]
CLASSES = BASE + OTHER + "$hierarchy "
OBJECTS = {"make": MAKE, "hierarchy": HIERARCHIES, "virtual": ["", "virtual"]}
MAKE_AND_DELIVER = "$make return deliver(Object);"

PAYLOADS = [
    Payload(
        name="function", types="using T = int (*)(int);", definitions="$target",
        blanks={"target": [TARGET, f"namespace {{ {TARGET} }}",
                           "constexpr auto target = [](int X) { return X + $answer; };"]},
        start="return deliver(target);", use="return Value(0);"),
    Payload(
        name="function-of-own-type", types="struct Tag; using T = int (*)(Tag *, int);",
        definitions="[[gnu::noinline]] int target(Tag *, int X) { return X + $answer; }",
        start="return deliver(target);", use="return Value(nullptr, 0);"),
    Payload(
        name="function-cast-and-back", types="using T = $erased;", definitions=TARGET,
        blanks={"erased": ["void *", "void (*)()", "double (*)(double, char *)"]},
        start="return deliver((T)target);", use="return ((int (*)(int))Value)(0);"),
    Payload(
        name="initialised-table",
        types="struct Table { $before int (*Call)(int); $after }; using T = Table *;",
        definitions=TARGET + "Table Tables[$count] = {{.Call = target}, {}, {.Call = target}};",
        start="return deliver(&Tables[$at]);", use="return Value->Call(0);",
        blanks={"at": ["0", "2", "opaque(2)"]}),
    Payload(
        name="initialised-union",
        types="""struct Entry { $before union { char Small; int (*Call)(int); long Wide[3]; } As; };
                 using T = Entry *;""",
        definitions=TARGET + "Entry Entries[] = {{.As = {.Small = 1}}, {.As = {.Call = target}}};",
        start="return deliver(Entries);", use="return Value[1].As.Call(0);"),
    Payload(
        name="initialised-integer", types="using T = uintptr_t *;",
        definitions=TARGET + "uintptr_t Words[] = {7, (uintptr_t)target + 1};",
        start="return deliver(Words);", use="return ((int (*)(int))(Value[1] - 1))(0);"),
    Payload(
        name="constant-copied", is_pointer=False,
        types="struct T { $before int (*Calls[2])(int); $after };", definitions=TARGET,
        start="T Local = {.Calls = {nullptr, target}}; return deliver(Local);",
        use="return Value.Calls[1](0);"),
    Payload(
        name="object", types=CLASSES + "using T = Base *;", blanks=OBJECTS,
        start=MAKE_AND_DELIVER, use="return Value->run(0);"),
    Payload(
        name="global-object", types=CLASSES + "using T = Base *; extern T First;", blanks=OBJECTS,
        definitions="Made Global; T First = &Global;",
        start="return deliver(First);", use="return Value->run(0);"),
    Payload(
        name="object-cast-across", types=CLASSES + "using T = Other *;", blanks=OBJECTS,
        start=MAKE_AND_DELIVER, use="return dynamic_cast<Base *>(Value)->run(0);"),
    Payload(
        name="object-cast-to-whole", types=CLASSES + "using T = Other *;", blanks=OBJECTS,
        start=MAKE_AND_DELIVER,
        use="Base *Part = (Made *)dynamic_cast<void *>(Value); return Part->run(0);"),
    Payload(
        name="object-through-member-pointer", blanks=OBJECTS,
        types=CLASSES + "using T = Made *; extern int (Made::*Method)(int);",
        definitions="int (Made::*Method)(int) = static_cast<int (Other::*)(int)>(&Other::other);",
        start=MAKE_AND_DELIVER,
        use="""int (Base::*volatile Run)(int) = &Base::run;
               return (Value->*Method)(0) + 2 + (Value->*Run)(0);"""),
    Payload(
        name="object-deleted", blanks=OBJECTS,
        types=BASE + OTHER + """inline int Result; using T = Base *;
            struct Made : Other, $virtual Base { ~Made() override { Result = $answer; } };""",
        start="return deliver(new Made);", use="delete Value; return Result;"),
    Payload(
        name="object-replaced-in-place",
        types=CLASSES + "struct Old : Base {}; using T = Base *;", blanks=OBJECTS,
        start="""void *Room = $allocate(sizeof(Made) + sizeof(Old));
                 Base *First = new (Room) Old; First->run(0); First->~Base();
                 return deliver(new (Room) Made);""",
        use="return Value->run(0);"),
    Payload(
        name="covariant-result", blanks=OBJECTS,
        types=CLASSES + """struct Source { virtual Base *get() = 0; }; using T = Source *;
            struct Holder : Source { Made *Kept; Made *get() override { return Kept; } };""",
        start="$make Holder Owner; Owner.Kept = Object; return deliver(&Owner);",
        use="return Value->get()->run(0);"),
    Payload(
        name="object-under-construction",
        types=BASE + OTHER + f"""using T = Base *; inline int Result;
            struct Middle : $virtual Base {{ Middle(); ~Middle(); {RUN} }};
            struct Made : Other, Middle {{ int run(int) override {{ return -3; }} }};""",
        blanks=OBJECTS | {"during": [
            "Middle::Middle() { Result = deliver(this); } Middle::~Middle() {}",
            "Middle::Middle() {} Middle::~Middle() { Result = deliver(this); }"]},
        definitions="$during", start="{ Made Local; } return Result;",
        use="return Value->run(0);"),
    Payload(
        name="member-function-pointer", is_pointer=False, blanks=OBJECTS,
        types=OTHER + """struct Part { $before $virtual int call(int X); };
            struct Made : Other, Part {}; using T = int (Made::*)(int);""",
        definitions="[[gnu::noinline]] int Part::call(int X) { return X + $answer; }",
        start="return deliver(&Part::call);", use="$make return (Object->*Value)(0);"),
    Payload(
        name="data-member-pointer", is_pointer=False, definitions=TARGET,
        types="""struct Table { $before int (*Unused)(int); int (*Call)(int); $after };
                 inline Table Global; using T = int (*Table::*)(int);""",
        start="Global.Call = target; return deliver(&Table::Call);",
        use="return (Global.*Value)(0);"),
    Payload(
        name="std-function", headers=("functional",), definitions=TARGET,
        types="using T = std::function<int(int)> *;",
        blanks={"callable": ["target", "std::bind(target, std::placeholders::_1)",
                             "[Call = &target](int X) { return Call(X); }"]},
        start="std::function<int(int)> Local = $callable; return deliver(&Local);",
        use="auto Copy = *Value; return Copy(0);"),
    Payload(
        name="shared-object", headers=("memory",),
        types=CLASSES + "using T = std::shared_ptr<Base> *;",
        blanks=OBJECTS | {"share": ["std::make_shared<Made>()", "std::make_unique<Made>()"]},
        start="std::shared_ptr<Base> Owner = $share; return deliver(&Owner);",
        use="return std::weak_ptr<Base>(*Value).lock()->run(0);"),
]
