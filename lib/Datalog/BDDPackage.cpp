//===- BDDPackage.cpp - BuDDy, with ownership and errors ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// BuDDy reports an error through a hook, and would then compute on with wrong
/// nodes. So the hook jumps back to call(), over nothing but BuDDy's C frames.
/// An operation that outgrows the caches is left in the same way and begun
/// again, because BuDDy resizes them only between operations.
///
/// The interface is that of BuDDy 2.4. `bdd.h` is not included, because in C++
/// it replaces these functions by wrappers that would need the library at link
/// time.
//===----------------------------------------------------------------------===//

#include "BDDPackage.h"
#include "llvm/Support/DynamicLibrary.h"
#include <atomic>

using namespace llvm;

namespace pta::datalog {
namespace {

enum Operator { And = 0, Or = 2 };
enum ErrorCode { OutOfMemory = -1, OutOfNodes = -17, OutOfSteps = -100 };

/// BuDDy doubles sizes that are `int`.
constexpr uint64_t MostNodes = (1 << 30) - 1;
/// Operations recurse once for each level.
constexpr unsigned MostLevels = 20000;
/// Tables grow as needed, so a hint is not worth a machine's whole memory.
constexpr uint64_t MostHintedNodes = 1 << 24, MostHintedCache = 1 << 22;
constexpr uint64_t FewestNodes = 1000;
constexpr uint64_t FirstNodes = 1 << 19;
/// A lookup that misses the processor's cache costs more than most hits save.
constexpr int NodesPerCacheEntry = 32;
/// The table grows when a collection frees no more than this percentage.
constexpr int MinFreePercent = 40;

struct Library {
  int (*Init)(int, int);
  void (*Done)();
  int (*SetVarNum)(int);
  int (*SetMaxNodeNum)(int);
  int (*SetMaxIncrease)(int);
  int (*SetMinFreeNodes)(int);
  int (*SetCacheRatio)(int);
  void *(*ErrorHook)(void (*)(int));
  void *(*CollectionHook)(void (*)(int, void *));
  const char *(*ErrString)(int);
  int (*AddRef)(int);
  int (*DelRef)(int);
  int (*Var)(int);
  int (*Low)(int);
  int (*High)(int);
  int (*IthVar)(int);
  int (*MakeNode)(int, int, int);
  int (*Ite)(int, int, int);
  int (*Apply)(int, int, int);
  int (*AppEx)(int, int, int, int);
  void *(*NewPair)();
  int (*SetPair)(void *, int, int);
  int (*Replace)(int, void *);
  int (*VecCompose)(int, void *);
  long *Produced;
  int **RefStack;
  char **Nodes;
};

// These stand for BuDDy's own global state. Only the running package sets them.
Library BuDDy;
std::atomic<Package *> Running;

Error load() {
#ifdef PTA_BUDDY_LIBRARY
  if (BuDDy.Init)
    return Error::success();
  std::string Cause;
  auto File =
      sys::DynamicLibrary::getPermanentLibrary(PTA_BUDDY_LIBRARY, &Cause);
  Library L;
  auto Find = [&]<typename T>(T &Into, const char *Name) {
    if (Cause.empty() &&
        !(Into = reinterpret_cast<T>(File.getAddressOfSymbol(Name))))
      Cause = std::string(PTA_BUDDY_LIBRARY " has no ") + Name;
  };
  Find(L.Init, "bdd_init");
  Find(L.Done, "bdd_done");
  Find(L.SetVarNum, "bdd_setvarnum");
  Find(L.SetMaxNodeNum, "bdd_setmaxnodenum");
  Find(L.SetMaxIncrease, "bdd_setmaxincrease");
  Find(L.SetMinFreeNodes, "bdd_setminfreenodes");
  Find(L.SetCacheRatio, "bdd_setcacheratio");
  Find(L.ErrorHook, "bdd_error_hook");
  Find(L.CollectionHook, "bdd_gbc_hook");
  Find(L.ErrString, "bdd_errstring");
  Find(L.AddRef, "bdd_addref");
  Find(L.DelRef, "bdd_delref");
  Find(L.Var, "bdd_var");
  Find(L.Low, "bdd_low");
  Find(L.High, "bdd_high");
  Find(L.IthVar, "bdd_ithvar");
  Find(L.MakeNode, "bdd_makenode");
  Find(L.Ite, "bdd_ite");
  Find(L.Apply, "bdd_apply");
  Find(L.AppEx, "bdd_appex");
  Find(L.NewPair, "bdd_newpair");
  Find(L.SetPair, "bdd_setpair");
  Find(L.Replace, "bdd_replace");
  Find(L.VecCompose, "bdd_veccompose");
  Find(L.Produced, "bddproduced");
  Find(L.RefStack, "bddrefstack");
  Find(L.Nodes, "bddnodes");
  if (!Cause.empty())
    return createStringError("the BDD engine cannot load BuDDy (" + Cause +
                             "): install the package libbdd-dev");
  BuDDy = L;
  return Error::success();
#else
  return createStringError("this build has no BDD engine: install the package "
                           "libbdd-dev and build PTA again");
#endif
}

} // namespace

BDD::BDD(int Node) : Node(Node) {
  if (Node > 1)
    BuDDy.AddRef(Node);
}

BDD::~BDD() {
  if (Node > 1)
    BuDDy.DelRef(Node);
}

template <typename Result, typename... Parameters>
Result Package::call(Result (*Function)(Parameters...),
                     Parameters... Arguments) {
  if (Failure)
    return {};
  std::jmp_buf Here;
  if (setjmp(Here)) {
    call(BuDDy.SetCacheRatio, NodesPerCacheEntry);
    if (Failure)
      return {};
  }
  Escape = &Here;
  Result Answer = Function(Arguments...);
  Escape = nullptr;
  return Answer;
}

void Package::onError(int Code) {
  Package &Self = *Running;
  if (!Self.Failure)
    Self.Failure = Code;
  Self.interrupt();
}

void Package::interrupt() {
  if (Escape)
    std::longjmp(*std::exchange(Escape, nullptr), 1);
}

void Package::onCollection(int IsBefore, void *Statistics) {
  Package &Self = *Running;
  const BDDOptions &Opts = Self.Opts;
  if (uint64_t(*BuDDy.Produced) > Opts.MaxSteps)
    return onError(OutOfSteps);
  // A table that is nearly full and cannot grow would be collected endlessly.
  const int *Counts = static_cast<const int *>(Statistics);
  uint64_t Nodes = Counts[0], Free = Counts[1];
  if (!IsBefore && Nodes - Free > std::min(Opts.MaxNodes, MostNodes) * 9 / 10)
    return onError(OutOfNodes);
  if (!IsBefore && Nodes >= Self.TooLargeForCaches) {
    Self.TooLargeForCaches = 3 * Nodes;
    Self.interrupt();
  }
}

Expected<std::unique_ptr<Package>>
Package::start(unsigned Levels, const BDDHints &Hints, const BDDOptions &Opts) {
  std::unique_ptr<Package> Self(new Package(Opts));
  if (Package *None = nullptr;
      !Running.compare_exchange_strong(None, Self.get()))
    return createStringError("only one BDD engine can run at a time");
  if (Error Problem = load())
    return Problem;

  if (Levels > MostLevels)
    return createStringError("the program needs " + Twine(Levels) +
                             " BDD variables, and the limit is " +
                             Twine(MostLevels));

  // BuDDy's stack of intermediate results has two entries for each variable,
  // and a renaming can need four. The collector reads entries that are reserved
  // but not yet written: so it must not run while the variables are made, and
  // the stack must then be cleared.
  int Variables = 2 * Levels + 2;
  uint64_t Fewest = FewestNodes + 2 * Variables;
  // Half the limit leaves BuDDy room to round up to a prime.
  uint64_t Limit = std::clamp(Opts.MaxNodes, 2 * Fewest, MostNodes);
  uint64_t Nodes =
      std::clamp(std::min(Hints.Nodes.value_or(FirstNodes), MostHintedNodes),
                 Fewest, Limit / 2);
  uint64_t Cache =
      std::max(std::min({Hints.Cache.value_or(0), MostHintedCache, Limit}),
               Nodes / NodesPerCacheEntry);
  Self->TooLargeForCaches = 3 * Cache * NodesPerCacheEntry;
  if (BuDDy.Init(Nodes, Cache) < 0)
    return createStringError("no memory for " + Twine(Nodes) + " BDD nodes");
  BuDDy.ErrorHook(onError);
  BuDDy.CollectionHook(onCollection);
  // First, because bdd_done frees the last run's tables again without it.
  Self->call(BuDDy.SetVarNum, Variables);
  if (!Self->Failure)
    std::fill_n(*BuDDy.RefStack, 2 * Variables, 0);
  BuDDy.SetMaxNodeNum(Limit);
  BuDDy.SetMaxIncrease(MostNodes);
  BuDDy.SetMinFreeNodes(MinFreePercent);
  if (Cache == Nodes / NodesPerCacheEntry)
    Self->call(BuDDy.SetCacheRatio, NodesPerCacheEntry);
  return Self;
}

Package::~Package() {
  if (Running != this)
    return;
  if (BuDDy.Init && *BuDDy.Nodes)
    BuDDy.Done();
  Running = nullptr;
}

Error Package::status() const {
  switch (Failure) {
  case 0:
    return Error::success();
  case OutOfNodes:
    return createStringError("the BDDs need more than " +
                             Twine(std::min(Opts.MaxNodes, MostNodes)) +
                             " nodes");
  case OutOfSteps:
    return createStringError("the BDDs need more than " + Twine(Opts.MaxSteps) +
                             " steps");
  default:
    return createStringError(Twine("BuDDy failed: ") +
                             BuDDy.ErrString(Failure));
  }
}

bool Package::isExhausted() const {
  return is_contained({OutOfMemory, OutOfNodes, OutOfSteps}, Failure);
}

BDD Package::branch(int Level, const BDD &Low, const BDD &High) {
  if (Failure)
    return BDD();
  auto IsBelow = [&](int Id) { return Id <= 1 || BuDDy.Var(Id) > Level; };
  if (IsBelow(Low.Node) && IsBelow(High.Node))
    return BDD(call(BuDDy.MakeNode, Level, Low.Node, High.Node));
  return BDD(call(BuDDy.Ite, BuDDy.IthVar(Level), High.Node, Low.Node));
}

BDD Package::choose(const BDD &If, const BDD &Then, const BDD &Else) {
  return BDD(call(BuDDy.Ite, If.Node, Then.Node, Else.Node));
}

BDD Package::intersect(const BDD &A, const BDD &B) {
  return BDD(call(BuDDy.Apply, A.Node, B.Node, int(And)));
}

BDD Package::unite(const BDD &A, const BDD &B) {
  return BDD(call(BuDDy.Apply, A.Node, B.Node, int(Or)));
}

BDD Package::join(const BDD &A, const BDD &B, const BDD &Dropped) {
  return BDD(call(BuDDy.AppEx, A.Node, B.Node, int(And), Dropped.Node));
}

Package::Renaming
Package::makeRenaming(MutableArrayRef<std::pair<int, int>> Moves) {
  void *Pairs = call(BuDDy.NewPair);
  for (auto [From, To] : Moves)
    if (From != To)
      call(BuDDy.SetPair, Pairs, From, To);
  sort(Moves);
  return {Pairs, is_sorted(Moves, less_second())};
}

BDD Package::rename(const BDD &Of, Renaming By) {
  // bdd_replace repairs the order with no cache, in exponential time at worst.
  return BDD(call(By.KeepsOrder ? BuDDy.Replace : BuDDy.VecCompose, Of.Node,
                  By.Pairs));
}

Package::Node Package::node(int Id) const {
  return {BuDDy.Var(Id), BuDDy.Low(Id), BuDDy.High(Id)};
}

} // namespace pta::datalog
