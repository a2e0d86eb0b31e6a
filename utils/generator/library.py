"""Carriers that use the C++ standard library."""

from .parts import Carrier


def held(name: str, header: str, holder: str, fill: str, read: str) -> Carrier:
    """Puts the value in `holder Local`, and reads it from a copy or move of that, `Copy`."""
    return Carrier(name=name, headers=(header,), boxed=f"{holder} *",
                   put=f"{holder} Local; {fill}; W Boxed = &Local;",
                   take=f"auto Copy = std::move(*Boxed); return {read};")


CARRIERS = [
    held("vector", "vector", "std::vector<T>",
         "Local.push_back(Value); Local.insert(Local.begin(), 9, T{})", "Copy.back()"),
    held("deque", "deque", "std::deque<T>", "Local.resize(70); Local.push_front(Value)", "Copy[0]"),
    held("list", "list", "std::list<T>",
         "Local.push_back(Value); Local.emplace_back(); Local.reverse()", "Copy.back()"),
    held("map", "map", "std::map<int, T>",
         "Local[1]; Local[2]; Local[3] = Value; Local.erase(1)", "std::next(Copy.begin())->second"),
    held("unordered-map", "unordered_map", "std::unordered_map<int, T>",
         "Local.emplace(1, Value); Local.rehash(50)", "Copy.at(1)"),
    held("optional", "optional", "std::optional<T>", "Local = Value", "*Copy"),
    held("tuple", "tuple", "std::tuple<int, T, char>", "Local = {1, Value, 2}",
         "std::get<1>(Copy)"),
    held("variant", "variant", "std::variant<char, T>", "Local.emplace<1>(Value)",
         "std::get<1>(Copy)"),
    held("any", "any", "std::any", "Local = Value", "std::any_cast<T>(Copy)"),
    held("function", "functional", "std::function<T()>", "Local = [Value] { return Value; }",
         "Copy()"),
    held("unique-pointer", "memory", "std::unique_ptr<T>", "Local = std::make_unique<T>(Value)",
         "*Copy"),
    held("shared-pointer", "memory", "std::shared_ptr<void>", "Local = std::make_shared<T>(Value)",
         "*std::static_pointer_cast<T>(Copy)"),
    held("future", "future", "std::future<T>",
         "Local = std::async(std::launch::async, [Value] { return Value; })", "Copy.get()"),
    Carrier(name="deleter", headers=("memory",),
            put="W Boxed; std::shared_ptr<T>(&Value, [&Boxed](T *Item) { Boxed = *Item; });"),
    Carrier(name="string", headers=("string",), boxed="std::string *",
            put='std::string Local = "x"; Local.append((char *)&Value, sizeof Value);'
                "W Boxed = &Local;",
            take="T Item; Boxed->copy((char *)&Item, sizeof Item, 1); return Item;"),
    Carrier(name="algorithms", headers=("algorithm",),
            types="struct Keyed { int Key; T Item; };",
            put="""Keyed Rows[] = {{3, Value}, {1}, {2}}, Sorted[3];
                   std::stable_sort(Rows, Rows + 3, [](auto A, auto B) { return A.Key < B.Key; });
                   std::copy(Rows, Rows + 3, Sorted); W Boxed = Sorted[2].Item;"""),
    Carrier(name="thread", headers=("thread",),
            put="W Boxed; std::thread([](T Item, T *Out) { *Out = Item; }, Value, &Boxed).join();"),
    Carrier(name="exception-pointer", headers=("exception",), boxed="std::exception_ptr *",
            types="struct Error { T Item; };",
            put="auto Local = std::make_exception_ptr(Error{Value}); W Boxed = &Local;",
            take="try { std::rethrow_exception(*Boxed); } catch (Error &E) { return E.Item; }"),
    Carrier(name="coroutine", headers=("coroutine",), boxed="void *",
            types="""struct Promise;
                struct Task : std::coroutine_handle<Promise> { using promise_type = Promise; };
                struct Promise {
                  T Item;
                  Task get_return_object() { return {Task::from_promise(*this)}; }
                  std::suspend_always initial_suspend() { return {}; }
                  std::suspend_always final_suspend() noexcept { return {}; }
                  void return_value(T Given) { Item = Given; }
                  void unhandled_exception() {}
                };
                Task later(T);""",
            definitions="Task later(T Item) { co_return Item; }",
            put="W Boxed = later(Value).address();",
            take="""auto Handle = Task::from_address(Boxed); Handle.resume();
                    T Item = Handle.promise().Item; Handle.destroy(); return Item;"""),
]
